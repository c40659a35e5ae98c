package dev.vigil.analysis;

import dev.vigil.ir.Function;
import dev.vigil.report.Assertion;
import dev.vigil.report.Exploration;
import dev.vigil.report.Finding;
import dev.vigil.report.Invariant;
import dev.vigil.report.PointerShape;
import dev.vigil.report.Property;
import dev.vigil.report.Verdict;
import dev.vigil.source.Problem;

/** Takes what a {@link DeepAnalysis} finds, in any order. */
public interface Results {
  /** Says that all up to the next call is on account of this function, and can be kept as its. */
  default void turnTo(Function function) {}

  /** Says that what is found of that function depends on another's body, or a global's value. */
  default void restOn(String symbol) {}

  void add(Finding finding);

  /** Give a bug's findings first. */
  void add(Verdict verdict);

  void add(Assertion assertion);

  void add(Invariant invariant);

  void add(Property property);

  void add(PointerShape shape);

  void add(Exploration exploration);

  /** A limit or some advice. */
  void problem(Problem problem);

  /** A mistake in a spec, formula or grammar. It fails a command-line run. */
  void error(Problem error);
}
