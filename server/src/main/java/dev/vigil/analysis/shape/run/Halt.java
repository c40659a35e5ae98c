package dev.vigil.analysis.shape.run;

/** Ends a step that cannot be taken: at a fault, or at something that is not modelled. */
final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** That of the fault; empty if there is none. */
  final String rule;

  final String text;

  private Halt(String rule, String text) {
    super(text, null, false, false);
    this.rule = rule;
    this.text = text;
  }

  static Halt fault(String rule, String message) {
    return new Halt(rule, message);
  }

  static Halt unmodelled(String what) {
    return new Halt("", what + " is not modelled");
  }
}
