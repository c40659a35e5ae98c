package dev.vigil.workspace.link;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The names that a C file seems to define for others, from its bare text, at a hundredth of the
 * cost of a parse. A name too many costs a parse. One that only a macro spells is missed.
 *
 * @param weak those among them whose definition has a word such as {@code __weak}
 */
public record Outline(Set<String> defined, Set<String> weak) {
  private static final Set<String> NOT_DEFINITIONS = Set.of("extern", "typedef");

  public static Outline of(String text) {
    Reader reader = new Reader();
    Lexer.scan(text, reader);
    return new Outline(Set.copyOf(reader.defined), Set.copyOf(reader.weak));
  }

  /** Each identifier outside comments, literals and directives. */
  public static void mentions(String text, Consumer<String> visitor) {
    Lexer.scan(
        text,
        new Lexer.Tokens() {
          @Override
          public void word(String source, int start, int end) {
            visitor.accept(source.substring(start, end));
          }

          @Override
          public void mark(char mark, int offset, boolean startsLine) {}
        });
  }

  /** Follows the declarations at file scope. */
  private static final class Reader implements Lexer.Tokens {
    final Set<String> defined = new HashSet<>();
    final Set<String> weak = new HashSet<>();

    /** Those of the declaration so far that stand before a parenthesis. */
    private final List<String> called = new ArrayList<>();

    private final List<String> words = new ArrayList<>();

    /**
     * What stood before a parenthesis in the last declarations, if they may be old-style
     * parameters.
     */
    private final List<String> oldStyle = new ArrayList<>();

    private int braces;
    private int parentheses;
    private boolean afterWord;
    private boolean afterList;
    private boolean inInitializer;

    @Override
    public void word(String source, int start, int end) {
      if (braces == 0 && !inInitializer) {
        words.add(source.substring(start, end));
        if (afterList && parentheses == 0) {
          oldStyle.addAll(called);
        }
      }
      afterWord = true;
      afterList = false;
    }

    @Override
    public void mark(char mark, int offset, boolean startsLine) {
      if (mark == '}') {
        // The arms of an #if may each open a brace that is closed once.
        braces = startsLine ? 0 : Math.max(0, braces - 1);
      } else if (braces > 0) {
        braces += mark == '{' ? 1 : 0;
      } else {
        atFileScope(mark);
      }
      afterWord = false;
      afterList = mark == ')' && braces == 0;
    }

    private void atFileScope(char mark) {
      boolean follows = afterWord && !inInitializer && !words.isEmpty();
      switch (mark) {
        case '(' -> {
          parentheses++;
          if (follows) {
            called.add(words.getLast());
          }
        }
        case ')' -> parentheses = Math.max(0, parentheses - 1);
        case '{' -> open();
        case '=', '[', ',', ';' -> {
          if (follows && parentheses == 0 && words.stream().noneMatch(NOT_DEFINITIONS::contains)) {
            define(List.of(words.getLast()));
          }
          inInitializer = mark == '=' || (inInitializer && (mark != ',' || parentheses > 0));
          if (mark == ';') {
            reset();
          }
        }
        default -> {}
      }
    }

    private void open() {
      braces++;
      if (!inInitializer && (words.isEmpty() || afterList)) {
        define(words.isEmpty() ? oldStyle : called);
        oldStyle.clear();
        reset();
      }
    }

    private void define(List<String> names) {
      if (!words.contains("static")) {
        defined.addAll(names);
        if (words.stream().anyMatch(word -> word.matches("(?i)(\\w*_)?weak_*"))) {
          weak.addAll(names);
        }
      }
    }

    private void reset() {
      words.clear();
      called.clear();
      parentheses = 0;
      inInitializer = false;
    }
  }
}
