package dev.vigil.analysis.shape;

import dev.vigil.analysis.Results;
import dev.vigil.report.Assertion;
import dev.vigil.report.Exploration;
import dev.vigil.report.Finding;
import dev.vigil.report.Invariant;
import dev.vigil.report.PointerShape;
import dev.vigil.report.Property;
import dev.vigil.report.Verdict;
import dev.vigil.source.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Results that are kept, to be given again. */
final class Recording implements Results {
  private final List<Consumer<Results>> items = new ArrayList<>();

  void replay(Results results) {
    items.forEach(item -> item.accept(results));
  }

  @Override
  public void add(Finding finding) {
    items.add(results -> results.add(finding));
  }

  @Override
  public void add(Verdict verdict) {
    items.add(results -> results.add(verdict));
  }

  @Override
  public void add(Assertion assertion) {
    items.add(results -> results.add(assertion));
  }

  @Override
  public void add(Invariant invariant) {
    items.add(results -> results.add(invariant));
  }

  @Override
  public void add(Property property) {
    items.add(results -> results.add(property));
  }

  @Override
  public void add(PointerShape shape) {
    items.add(results -> results.add(shape));
  }

  @Override
  public void add(Exploration exploration) {
    items.add(results -> results.add(exploration));
  }

  @Override
  public void problem(Problem problem) {
    items.add(results -> results.problem(problem));
  }

  @Override
  public void error(Problem error) {
    items.add(results -> results.error(error));
  }
}
