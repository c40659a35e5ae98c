package dev.vigil.triage.ci;

import dev.vigil.report.Display;

/** What the writer and the reader of SARIF agree on. Stored logs hold these names. */
final class Sarif {
  static final String TOOL = "Vigil";
  static final String ROOT = "SRCROOT";
  static final String FINGERPRINT = "vigil/v1";
  static final String PATH_HASH = "pathHash";
  static final String END_HASH = "endHash";
  static final String SKIPPED = "skipped";

  private Sarif() {}

  /** In a message, braces make a placeholder and {@code [a](b)} makes a link. */
  static String escape(String text) {
    String plain = Display.harmless(text).replace("{", "{{").replace("}", "}}");
    return plain.contains("](") ? plain.replaceAll("[\\[\\]\\\\]", "\\\\$0") : plain;
  }

  static String unescape(String message) {
    String plain = message.replace("{{", "{").replace("}}", "}");
    return plain.contains("\\](") ? plain.replaceAll("\\\\(.)", "$1") : plain;
  }
}
