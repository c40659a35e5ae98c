package dev.vigil.analysis.shape;

import dev.vigil.analysis.shape.run.Job;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.source.Location;
import dev.vigil.spec.Contracts;
import java.util.List;

/**
 * What is asked of one function.
 *
 * @param location the function's name, in the file that asks
 * @param assumptions those behind the start heaps, in words
 * @param steps how many states one space may run
 */
record Question(
    Model model,
    Job job,
    List<Contracts.Formula> formulas,
    Location location,
    List<String> assumptions,
    int steps) {
  String function() {
    return model.entry.function.name();
  }
}
