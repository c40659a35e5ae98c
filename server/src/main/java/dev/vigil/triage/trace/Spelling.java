package dev.vigil.triage.trace;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;

/** How users write the constants of an enum: {@code model functions} for MODEL_FUNCTIONS. */
public final class Spelling {
  private Spelling() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /**
   * Takes any letter case, and hyphens or underscores for blanks.
   *
   * @throws IllegalArgumentException naming the choices
   */
  public static <E extends Enum<E>> E parse(Class<E> type, String text) {
    String wanted = text.strip().toLowerCase(Locale.ROOT).replace('_', ' ').replace('-', ' ');
    for (E constant : type.getEnumConstants()) {
      if (of(constant).equals(wanted)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(
        Arrays.stream(type.getEnumConstants())
            .map(constant -> "'" + of(constant) + "'")
            .collect(joining(", ", "'" + text + "' is not one of ", "")));
  }
}
