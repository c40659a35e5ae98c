package dev.vigil.report;

import dev.vigil.source.Location;
import java.util.List;

/**
 * What holds each time that a loop reaches its head.
 *
 * @param location from the loop's keyword, or at least its line, to the end of its body
 * @param text in source syntax
 * @param variables the source names of those that the loop changes
 * @param assumptions such as that signed integers do not overflow
 * @param comment a whole ACSL or JML comment to put above the loop, not indented, with LF between
 *     its lines; empty if it is already written or cannot be
 */
public record Invariant(
    Location location,
    String function,
    String text,
    List<String> variables,
    List<String> assumptions,
    String comment) {
  Invariant at(Location place) {
    return new Invariant(place, function, text, variables, assumptions, comment);
  }
}
