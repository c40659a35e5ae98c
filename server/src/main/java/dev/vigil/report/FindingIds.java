package dev.vigil.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Gives the findings of one file or function, taken in source order, ids that hold no position. */
public final class FindingIds {
  private final Map<String, Integer> occurrences = new HashMap<>();

  /**
   * The id of the next finding.
   *
   * @param subject what is at fault, such as {@code dev->lock}; it must hold no line number
   */
  public String next(String file, String function, String rule, String subject) {
    String what =
        String.join("\n", String.valueOf(Path.of(file).getFileName()), function, rule, subject);
    String unique = what + "\n" + occurrences.merge(what, 1, Integer::sum);
    return UUID.nameUUIDFromBytes(unique.getBytes(UTF_8)).toString().replace("-", "").substring(16);
  }
}
