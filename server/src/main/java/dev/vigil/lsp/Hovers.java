package dev.vigil.lsp;

import dev.vigil.report.Assertion;
import dev.vigil.report.Invariant;
import dev.vigil.report.Property;
import dev.vigil.report.Verdict;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Hover;

/** What is known of the function, formula, assertion, loop or variable under the pointer. */
final class Hovers {
  private static final Set<String> LOOP_KEYWORDS = Set.of("for", "while", "do");

  private final View view;
  private final Location word;
  private final String name;
  private final Note note = new Note();

  private Hovers(View view, int start, int end) {
    this.view = view;
    this.word = view.text().location(start, end);
    this.name = view.text().text().substring(start, end);
  }

  static Optional<Hover> at(View view, int offset, boolean markdown) {
    String text = view.text().text();
    int start = offset;
    int end = offset;
    while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
      start--;
    }
    while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    Hovers hovers = new Hovers(view, start, end);
    hovers.function();
    hovers.assertion();
    hovers.loop();
    if (!text.startsWith(".", start - 1) && !text.startsWith("->", start - 2)) {
      hovers.pointer();
    }
    return hovers.note.isEmpty()
        ? Optional.empty()
        : Optional.of(new Hover(hovers.note.markup(markdown), view.range(hovers.word)));
  }

  private void function() {
    Set<String> named = new HashSet<>();
    for (Verdict verdict : view.conclusions().verdicts()) {
      if (verdict.location().contains(word)) {
        named.add(verdict.function());
        note.heading(heading(verdict.kind()), verdict.reason())
            .list("Requires", verdict.preconditions())
            .list("Assuming", verdict.assumptions());
      }
    }
    for (Property property : view.conclusions().properties()) {
      if (property.location().contains(word) || named.contains(property.function())) {
        note.heading(
                "Property " + property.status().label(), property.formula(), property.summary())
            .list("Assuming", property.assumptions());
      }
    }
  }

  private static String heading(Verdict.Kind kind) {
    return switch (kind) {
      case SAFE -> "Safe: no check can fail";
      case SAFE_IF -> "Safe if its preconditions hold";
      case SAFE_UP_TO_BOUND -> "Safe up to a bound on loops and recursion";
      case BUG -> "Has a bug";
      case UNKNOWN -> "Safety is unknown";
    };
  }

  /** Its range may be that of the condition alone, and users point at the keyword. */
  private void assertion() {
    boolean isKeyword =
        name.toLowerCase(Locale.ROOT).contains("assert") || name.equals("invariant");
    for (Assertion assertion : view.conclusions().assertions()) {
      Location place = assertion.location();
      if (place.contains(word) || (isKeyword && view.holds(place) && place.line() == word.line())) {
        note.heading("Assertion " + assertion.status().label(), assertion.reason())
            .list("Assuming", assertion.assumptions());
      }
    }
  }

  private void loop() {
    List<Invariant> invariants = view.conclusions().invariants();
    Comparator<Invariant> nesting = Comparator.comparing(Invariant::location);
    Optional<Invariant> startingHere =
        invariants.stream().filter(it -> it.location().start().equals(word.start())).findFirst();
    startingHere
        .or(() -> invariants.stream().filter(this::isMeant).max(nesting))
        .ifPresent(invariant -> note.add(note(invariant)));
  }

  private boolean isMeant(Invariant invariant) {
    Location loop = invariant.location();
    if (!view.holds(loop) || name.isEmpty()) {
      return false;
    }
    if (LOOP_KEYWORDS.contains(name)) {
      return loop.line() == word.line() || (name.equals("while") && loop.endLine() == word.line());
    }
    Pattern path = Pattern.compile("(.*\\W)?" + Pattern.quote(name));
    return (loop.line() == word.line() || loop.contains(word))
        && invariant.variables().stream().anyMatch(path.asMatchPredicate());
  }

  static Note note(Invariant invariant) {
    return new Note()
        .heading("Loop invariant", invariant.text())
        .list("Assuming", invariant.assumptions());
  }

  private void pointer() {
    view.conclusions().shapes().stream()
        .filter(shape -> shape.variable().equals(name) && shape.location().contains(word))
        .min(Comparator.comparingInt(shape -> length(shape.location())))
        .ifPresent(shape -> note.heading("Shape", name + " is " + shape.text()));
  }

  private int length(Location range) {
    SourceText text = view.text();
    return text.offset(range.endLine(), range.endColumn())
        - text.offset(range.line(), range.column());
  }
}
