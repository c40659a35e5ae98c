package dev.vigil.smt.integer;

import dev.vigil.source.MalformedText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A piece of SMT-LIB text: a symbol, or a list.
 *
 * @param symbol without the bars that may quote it; null for a list
 */
public record SExpression(@Nullable String symbol, List<SExpression> items, int line) {

  public static List<SExpression> parse(String text) {
    Deque<SExpression> open = new ArrayDeque<>(List.of(list(new ArrayList<>(), 1)));
    int line = 1;
    for (int at = 0; at < text.length(); ) {
      char first = text.charAt(at);
      int end = endOfToken(text, at, line);
      if (first == '(') {
        SExpression list = list(new ArrayList<>(), line);
        open.getFirst().items.add(list);
        open.addFirst(list);
      } else if (first == ')') {
        open.removeFirst();
        if (open.isEmpty()) {
          throw new MalformedText(line, "this ')' closes nothing");
        }
      } else if (first != ';' && !Character.isWhitespace(first)) {
        String symbol = first == '|' ? text.substring(at + 1, end - 1) : text.substring(at, end);
        open.getFirst().items.add(new SExpression(symbol, List.of(), line));
      }
      for (; at < end; at++) {
        line += text.charAt(at) == '\n' ? 1 : 0;
      }
    }
    if (open.size() > 1) {
      throw new MalformedText(open.getFirst().line, "this '(' is never closed");
    }
    return open.getFirst().items;
  }

  private static int endOfToken(String text, int start, int line) {
    char first = text.charAt(start);
    if (first == '|' || first == '"') {
      int close = text.indexOf(first, start + 1);
      if (close < 0) {
        throw new MalformedText(line, "this " + first + " is never closed");
      }
      return close + 1;
    }
    String stops = first == ';' ? "\r\n" : " \t\r\n\f();\"|";
    int end = start + 1;
    if (first == ';' || stops.indexOf(first) < 0) {
      while (end < text.length() && stops.indexOf(text.charAt(end)) < 0) {
        end++;
      }
    }
    return end;
  }

  public static SExpression list(List<SExpression> items, int line) {
    return new SExpression(null, items, line);
  }

  /** The function alone if there are no arguments. */
  public static SExpression apply(String function, List<SExpression> arguments) {
    int line = arguments.isEmpty() ? 1 : arguments.getFirst().line;
    List<SExpression> items = new ArrayList<>(List.of(new SExpression(function, List.of(), line)));
    items.addAll(arguments);
    return arguments.isEmpty() ? items.getFirst() : list(items, line);
  }

  public boolean isSymbol() {
    return symbol != null;
  }

  /** The symbol that this must be. */
  public String name() {
    if (symbol == null) {
      throw malformed("expected a name");
    }
    return symbol;
  }

  /** The symbol that this is or starts with; empty if there is none. */
  public String head() {
    String head = symbol != null || items.isEmpty() ? symbol : items.getFirst().symbol;
    return head == null ? "" : head;
  }

  public SExpression item(int index) {
    if (index >= items.size()) {
      throw malformed(
          head().isEmpty() ? "this list is too short" : "'" + head() + "' lacks a part");
    }
    return items.get(index);
  }

  /** All that follows the head. */
  public List<SExpression> arguments() {
    return items.isEmpty() ? items : items.subList(1, items.size());
  }

  public MalformedText malformed(String message) {
    return new MalformedText(line, message);
  }

  @Override
  public String toString() {
    if (symbol == null) {
      return items.stream().map(SExpression::toString).collect(Collectors.joining(" ", "(", ")"));
    }
    return symbol.matches("[\\d\":#][\\s\\S]*") ? symbol : SmtLib.symbol(symbol);
  }
}
