package dev.vigil.spec;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How a precondition or a postcondition stands to what its function really needs or does. */
public enum Soundness {
  PRECISE,
  /** Demands at least what is needed, or allows every real outcome: good for claims of safety. */
  OVERAPPROX,
  /** Demands at most what is needed, or allows only real outcomes: good for claims of bugs. */
  UNDERAPPROX,
  INDEFINITE;

  public static Optional<Soundness> named(String word) {
    return Arrays.stream(values()).filter(tag -> tag.word().equalsIgnoreCase(word)).findFirst();
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether a spec with that tag is good enough at this level. */
  public boolean admits(Soundness tag) {
    return tag == PRECISE || tag == this || this == INDEFINITE;
  }

  /** The best tag that holds for both. */
  public Soundness join(Soundness other) {
    return admits(other) ? this : other.admits(this) ? other : INDEFINITE;
  }
}
