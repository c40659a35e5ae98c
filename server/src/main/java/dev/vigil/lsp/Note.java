package dev.vigil.lsp;

import dev.vigil.report.Display;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/**
 * The text of a hover. Only headings, which are Vigil's own words, are Markdown. All else stands in
 * fences that it cannot close, so names and strings from the user's code stay text.
 */
final class Note {
  private static final Pattern BACKTICKS = Pattern.compile("`{3,}");

  private record Section(String heading, List<String> lines) {}

  private final List<Section> sections = new ArrayList<>();

  Note heading(String heading, String... lines) {
    sections.add(new Section(heading, Stream.of(lines).filter(line -> !line.isEmpty()).toList()));
    return this;
  }

  /** Left out if there are no lines. */
  Note list(String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      sections.add(new Section(heading, lines));
    }
    return this;
  }

  Note add(Note other) {
    sections.addAll(other.sections);
    return this;
  }

  boolean isEmpty() {
    return sections.isEmpty();
  }

  MarkupContent markup(boolean markdown) {
    return new MarkupContent(
        markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT,
        sections.stream()
            .map(section -> markdown ? markdown(section) : plain(section))
            .collect(Collectors.joining("\n\n")));
  }

  private static String plain(Section section) {
    return section.heading()
        + lines(section).map(line -> "\n  " + line).collect(Collectors.joining());
  }

  private static String markdown(Section section) {
    String heading = "**" + section.heading() + "**";
    if (section.lines().isEmpty()) {
      return heading;
    }
    String text = lines(section).collect(Collectors.joining("\n"));
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(2);
    String fence = "`".repeat(longest + 1);
    return heading + "\n" + fence + "text\n" + text + "\n" + fence;
  }

  private static Stream<String> lines(Section section) {
    return section.lines().stream().flatMap(String::lines).map(Display::harmless);
  }
}
