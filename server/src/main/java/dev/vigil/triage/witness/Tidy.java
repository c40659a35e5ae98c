package dev.vigil.triage.witness;

import dev.vigil.triage.trace.Edge;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Evens out the ways in which verifiers write the same operation. */
final class Tidy {
  private static final int DESCRIPTION_LENGTH = 128;
  private static final Pattern LINE_BREAK = Pattern.compile("[ \t]*+\n[ \t]*+");
  private static final Pattern BLANKS = Pattern.compile("[ \t]+");
  private static final List<String> COMPARISONS =
      List.of(" == ", " != ", " <= ", " >= ", " < ", " > ");
  private static final List<String> OPPOSITES =
      List.of(" != ", " == ", " > ", " < ", " >= ", " <= ");

  private Tidy() {}

  static String description(String text) {
    return text.codePointCount(0, text.length()) > DESCRIPTION_LENGTH
        ? text.substring(0, text.offsetByCodePoints(0, DESCRIPTION_LENGTH)) + "..."
        : text;
  }

  static String text(String written, boolean condition) {
    String text = written.contains("\n") ? LINE_BREAK.matcher(written).replaceAll(" ") : written;
    if (condition) {
      text = withoutBrackets(text);
    }
    if (text.contains("  ") || text.contains("\t")) {
      text = BLANKS.matcher(text).replaceAll(" ");
    }
    if (text.endsWith(" ;")) {
      text = text.substring(0, text.length() - 2) + ";";
    }
    if (text.startsWith("!(") && text.endsWith(")")) {
      text = withOppositeComparison(text);
    }
    return text.startsWith("return (") && text.endsWith(");")
        ? "return " + text.substring("return (".length(), text.length() - 2) + ";"
        : text;
  }

  private static String withoutBrackets(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && "[]".indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    while (start < end && "[]".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return text.substring(start, end);
  }

  private static String withOppositeComparison(String negation) {
    String inner = negation.substring(2, negation.length() - 1);
    for (int i = 0; i < COMPARISONS.size(); i++) {
      String operator = COMPARISONS.get(i);
      int at = inner.lastIndexOf(operator, inner.length() - operator.length() - 1);
      if (at > 0) {
        return inner.substring(0, at) + OPPOSITES.get(i) + inner.substring(at + operator.length());
      }
    }
    return negation;
  }

  /** Drops edges that say nothing, and the cases that a switch passed over. */
  static List<Edge> edges(List<Edge> edges) {
    List<Edge> kept = new ArrayList<>();
    String switched = "";
    for (Edge edge : edges.reversed()) {
      String text = edge.text();
      int operator =
          edge.branch() == null ? -1 : Math.max(text.lastIndexOf(" =="), text.lastIndexOf(" !="));
      String variable = text.substring(0, Math.max(operator, 0));
      boolean unequal = text.startsWith(" !=", operator);
      if (unequal && !variable.isEmpty() && variable.equals(switched)) {
        continue;
      }
      switched = unequal ? "" : variable;
      if (!text.isEmpty() && !text.equals("1") && !text.equals("\"\"")) {
        kept.add(edge);
      }
    }
    return new ArrayList<>(kept.reversed());
  }
}
