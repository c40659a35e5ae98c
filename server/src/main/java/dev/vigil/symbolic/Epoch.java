package dev.vigil.symbolic;

/**
 * A time at which memory took on values that the run does not know.
 *
 * @param cause completes "after ..."; empty for the entry
 */
public record Epoch(int id, Unknown.Source source, String cause) {
  static final Epoch ENTRY = new Epoch(0, Unknown.Source.ENVIRONMENT, "");
}
