package dev.vigil.triage.mark;

import static java.util.stream.Collectors.joining;

import dev.vigil.triage.trace.Element;
import dev.vigil.triage.trace.Element.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** Converted traces as marks write and compare them. */
final class Elements {
  /** The line that starts another thread. */
  static final String THREAD = "thread";

  private static final Pattern GENERATED_SUFFIX = Pattern.compile("_\\d+$");

  private Elements() {}

  static List<String> write(List<Element> elements) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < elements.size(); i++) {
      Element element = elements.get(i);
      if (i > 0 && !elements.get(i - 1).thread().equals(element.thread())) {
        lines.add(THREAD);
      }
      lines.add(element.kind().label() + " " + element.text());
    }
    return lines;
  }

  /**
   * @throws IllegalArgumentException if the line is no element
   */
  static Element parse(String line, int thread) {
    String[] words = line.stripLeading().split(" ", 2);
    for (Kind kind : Kind.values()) {
      if (words.length == 2 && kind.label().equals(words[0])) {
        return new Element(kind, words[1], Integer.toString(thread));
      }
    }
    throw new IllegalArgumentException(
        Arrays.stream(Kind.values())
            .map(Kind::label)
            .collect(
                joining(", ", "'" + line + "' is no element: write one of ", " and its text")));
  }

  /**
   * What CVV compares: every change of thread starts a new one, open calls are closed, a return
   * that ends no call is dropped, and generated names lose their number.
   */
  static List<Element> comparable(List<Element> elements) {
    List<Element> result = new ArrayList<>();
    Deque<String> open = new ArrayDeque<>();
    String thread = "0";
    for (int i = 0; i < elements.size(); i++) {
      Element element = elements.get(i);
      if (element.kind() == Kind.CALL) {
        open.push(withoutSuffix(element.text()));
        result.add(new Element(Kind.CALL, open.getFirst(), thread));
      } else if (element.kind() != Kind.RETURN) {
        result.add(other(element, thread));
      } else if (withoutSuffix(element.text()).equals(open.peek())) {
        result.add(new Element(Kind.RETURN, open.pop(), thread));
      }
      if (i + 1 == elements.size() || !elements.get(i + 1).thread().equals(element.thread())) {
        while (!open.isEmpty()) {
          result.add(new Element(Kind.RETURN, open.pop(), thread));
        }
        thread = Integer.toString(i + 1);
      }
    }
    return result;
  }

  private static String withoutSuffix(String function) {
    return GENERATED_SUFFIX.matcher(function).replaceFirst("");
  }

  /** CVV stores a false condition in parentheses, and a true {@code !x} as a false {@code x}. */
  private static Element other(Element element, String thread) {
    boolean negated = element.kind() == Kind.ASSUME && element.text().startsWith("!");
    if (!negated && element.kind() != Kind.ASSUME_FALSE) {
      return new Element(element.kind(), element.text().strip(), thread);
    }
    String text = element.text().substring(negated ? 1 : 0).strip();
    while (text.startsWith("(") && text.endsWith(")")) {
      text = text.substring(1, text.length() - 1);
    }
    return new Element(Kind.ASSUME_FALSE, text, thread);
  }
}
