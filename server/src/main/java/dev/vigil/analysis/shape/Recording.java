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
import org.jspecify.annotations.Nullable;

/** Passes results on, and keeps them to be given again. */
final class Recording implements Results {
  private final List<Consumer<Results>> items = new ArrayList<>();

  private @Nullable Results listener;

  Recording(Results listener) {
    this.listener = listener;
  }

  /** Lets go of the listener, which holds a whole analysis of a file. */
  Recording finished() {
    listener = null;
    return this;
  }

  private void keep(Consumer<Results> item) {
    items.add(item);
    if (listener != null) {
      item.accept(listener);
    }
  }

  void replay(Results results) {
    items.forEach(item -> item.accept(results));
  }

  @Override
  public void add(Finding finding) {
    keep(results -> results.add(finding));
  }

  @Override
  public void add(Verdict verdict) {
    keep(results -> results.add(verdict));
  }

  @Override
  public void add(Assertion assertion) {
    keep(results -> results.add(assertion));
  }

  @Override
  public void add(Invariant invariant) {
    keep(results -> results.add(invariant));
  }

  @Override
  public void add(Property property) {
    keep(results -> results.add(property));
  }

  @Override
  public void add(PointerShape shape) {
    keep(results -> results.add(shape));
  }

  @Override
  public void add(Exploration exploration) {
    keep(results -> results.add(exploration));
  }

  @Override
  public void problem(Problem problem) {
    keep(results -> results.problem(problem));
  }

  @Override
  public void error(Problem error) {
    keep(results -> results.error(error));
  }
}
