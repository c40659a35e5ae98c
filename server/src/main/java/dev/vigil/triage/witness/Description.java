package dev.vigil.triage.witness;

import dev.vigil.triage.trace.Edge;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code note} or {@code warning} of a GraphML edge. It may turn out to be neither.
 *
 * @param order sorts the descriptions of one edge, whatever their order in the file
 */
record Description(Edge.@Nullable Note note, @Nullable String warning, String order) {
  private static final Pattern LEVELLED =
      Pattern.compile("level=\"(\\d)\" hide=\"(false|true)\" value=\"(.+)\"");

  static Description parse(boolean isNote, String written) {
    Matcher levelled = LEVELLED.matcher(written);
    if (!levelled.find()) {
      String text = Tidy.description(written);
      return new Description(isNote ? new Edge.Note(text) : null, isNote ? null : text, text);
    }
    int level = Integer.parseInt(levelled.group(1));
    String text = Tidy.description(levelled.group(3));
    return level == 0
        ? new Description(null, text, text)
        : new Description(
            isNote ? new Edge.Note(text, level) : null,
            null,
            "{" + level + levelled.group(2) + text);
  }

  static String write(Edge.Note note) {
    return note.level() == 1
        ? note.text()
        : "level=\"" + note.level() + "\" hide=\"false\" value=\"" + note.text() + "\"";
  }
}
