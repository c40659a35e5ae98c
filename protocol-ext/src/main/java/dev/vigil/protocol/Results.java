package dev.vigil.protocol;

import java.util.List;
import org.eclipse.lsp4j.Range;

/**
 * What has been proved of one version of a document. Verdicts are spelt as in the command line's
 * JSON, and all texts are plain.
 */
public record Results(
    int version,
    List<Function> functions,
    List<Assertion> assertions,
    List<Invariant> invariants,
    List<Property> properties) {
  public record Function(
      Range range,
      String name,
      String verdict,
      List<String> preconditions,
      List<String> assumptions,
      String reason) {}

  public record Assertion(
      Range range, String function, String verdict, List<String> assumptions, String reason) {}

  /** The variables are those that the loop changes. */
  public record Invariant(
      Range range,
      String function,
      String text,
      List<String> variables,
      List<String> assumptions) {}

  public record Property(
      Range range,
      String function,
      String formula,
      String verdict,
      boolean confirmed,
      int states,
      List<String> assumptions,
      String reason) {}
}
