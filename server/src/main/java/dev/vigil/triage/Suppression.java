package dev.vigil.triage;

import dev.vigil.source.FileKind;
import dev.vigil.source.Lexemes;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A comment such as {@code // vigil-ignore double-lock: the mutex is recursive}.
 *
 * @param line the one that it is about: its own if that has code, or else the next that has
 * @param reason empty if the comment is not well formed, and it then suppresses nothing
 */
public record Suppression(Location location, int line, List<String> rules, String reason) {
  private static final String KEYWORD = "vigil-ignore";

  private static final Pattern COMMENT =
      Pattern.compile("(?s)[\\s*/]*+" + KEYWORD + "(?![\\w-])([^:]*+):?(.*)");

  public static boolean mayBeIn(SourceText source) {
    return source.text().contains(KEYWORD);
  }

  static List<Suppression> in(SourceText source) {
    List<Suppression> found = new ArrayList<>();
    if (!mayBeIn(source)) {
      return found;
    }
    int placed = 0;
    int endOfCode = -1;
    String code = source.text();
    for (int start = 0, end; start < code.length(); start = end) {
      end = Lexemes.end(code, start);
      if (Character.isWhitespace(code.charAt(start))) {
        continue;
      }
      if (!Lexemes.isComment(code, start)) {
        for (; placed < found.size(); placed++) {
          found.set(placed, found.get(placed).orAbout(source.lineAt(start)));
        }
        endOfCode = end;
        continue;
      }
      Matcher comment =
          COMMENT.matcher(code).region(start + 2, Lexemes.endOfRemark(code, start, end));
      if (comment.matches()) {
        Location location = source.location(start, end);
        boolean trailing = endOfCode >= 0 && source.lineAt(endOfCode) == location.line();
        found.add(parse(comment, location, trailing ? location.line() : 0));
      }
    }
    return found;
  }

  private static Suppression parse(Matcher comment, Location location, int line) {
    List<String> rules =
        Pattern.compile("[\\s,]+").splitAsStream(comment.group(1).strip()).distinct().toList();
    String reason = comment.group(2).replaceAll("\\s*\\R[\\s*]*", " ").strip();
    return new Suppression(location, line, rules, comment.group(1).isBlank() ? "" : reason);
  }

  private Suppression orAbout(int nextLine) {
    return line != 0 ? this : new Suppression(location, nextLine, rules, reason);
  }

  /** Text to put into a file. */
  public record Insertion(Location at, String text) {}

  /** Writes a comment on a line above a step, or right before the step where no line can go. */
  public static Insertion insertion(SourceText source, Location step, String rule, String reason) {
    String text = KEYWORD + " " + rule + ": " + reason;
    int start = source.offset(step.line(), 1);
    boolean continued =
        (step.line() > 1 && source.line(step.line() - 1).endsWith("\\"))
            || isInsideLexeme(source.text(), start);
    if (continued) {
      return new Insertion(step.start(), "/* " + text + " */ ");
    }

    boolean isJava = FileKind.of(Path.of(step.file())) == FileKind.JAVA;
    return new Insertion(
        Location.at(step.file(), step.line(), 1),
        source.indent(step.line())
            + (isJava ? "// " + text : "/* " + text + " */")
            + SourceText.lineEnd(source.text()));
  }

  private static boolean isInsideLexeme(String code, int offset) {
    int at = 0;
    while (at < offset) {
      at = Lexemes.end(code, at);
    }
    return at > offset;
  }

  boolean suppresses(String rule, Location step) {
    return !reason.isEmpty()
        && rules.contains(rule)
        && (line == step.line() || line == step.endLine());
  }
}
