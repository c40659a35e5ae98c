package dev.vigil.report;

import dev.vigil.source.Location;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One fault, placed where it happens in the function that is to blame.
 *
 * @param id survives moving and re-indenting code; unique within a file; see {@link FindingIds}
 * @param trace the path to the fault, in execution order; the last step is the fault itself
 * @param inputs concrete ones that lead there, each such as "n = 3"; empty if none are known
 * @param doubtful whether it may be spurious, and so is no more than a warning
 */
public record Finding(
    String id,
    String rule,
    Location location,
    String function,
    String message,
    List<Step> trace,
    List<String> inputs,
    boolean doubtful) {
  public static final Comparator<Finding> ORDER =
      Comparator.comparing(Finding::location)
          .thenComparing(Finding::rule)
          .thenComparing(Finding::id);

  /** One step of the path, {@code depth} calls below the finding's function. */
  public record Step(Location location, String message, int depth) {}

  public Finding(
      String id,
      String rule,
      Location location,
      String function,
      String message,
      List<Step> trace) {
    this(id, rule, location, function, message, trace, List.of(), false);
  }

  public Finding withId(String id) {
    return new Finding(id, rule, location, function, message, trace, inputs, doubtful);
  }

  public Finding withInputs(List<String> inputs) {
    return new Finding(id, rule, location, function, message, trace, inputs, doubtful);
  }

  public Finding moved(UnaryOperator<Location> move) {
    List<Step> steps =
        trace.stream()
            .map(step -> new Step(move.apply(step.location()), step.message(), step.depth()))
            .toList();
    return new Finding(id, rule, move.apply(location), function, message, steps, inputs, doubtful);
  }
}
