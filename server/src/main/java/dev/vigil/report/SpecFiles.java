package dev.vigil.report;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds generated specs to the text of a spec file. What the user wrote there stays as it is. */
public final class SpecFiles {
  private static final String HEADER = "vigil-spec 1";

  private SpecFiles() {}

  /**
   * Adds those whose functions have none there yet.
   *
   * @param text of a UC-Crux JSON file; blank for a new one
   * @throws IOException if it is malformed
   */
  public static String withJson(Path file, String text, List<Offers.Spec> specs)
      throws IOException {
    String old = text.isBlank() ? "{\n}\n" : text;
    JsonFile json = JsonFile.parse(file, old);
    if (!json.problems().isEmpty()) {
      Problem first = json.problems().getFirst();
      throw new IOException(file + ":" + first.location().line() + ": " + first.message());
    }
    if (!json.root().isObject()) {
      throw new IOException(file + ":1: specs must be one JSON object");
    }
    Set<String> names = new HashSet<>();
    json.root().properties().forEach(member -> names.add(member.getKey()));
    String lineEnd = SourceText.lineEnd(old);
    int end = old.substring(0, old.lastIndexOf('}')).stripTrailing().length();
    StringBuilder added = new StringBuilder();
    for (Offers.Spec spec : specs) {
      String separator = names.isEmpty() ? "" : ",";
      if (names.add(spec.name())) {
        String member = "\n" + TextNode.valueOf(spec.name()) + ": " + spec.json().strip();
        added.append(separator).append(member.replace("\n", lineEnd + "  "));
      }
    }
    return old.substring(0, end) + added + old.substring(end);
  }

  /**
   * Adds those that are not there yet.
   *
   * @param text of a {@code .spec} file; blank for a new one
   */
  public static String withEntries(String text, List<Offers.Spec> specs) {
    String lineEnd = SourceText.lineEnd(text);
    String old = text.isBlank() ? HEADER + lineEnd : text.endsWith("\n") ? text : text + lineEnd;
    return specs.stream()
        .map(spec -> ("\n" + spec.entry().strip() + "\n").replace("\n", lineEnd))
        .distinct()
        .filter(entry -> !old.contains(entry))
        .collect(Collectors.joining("", old, ""));
  }
}
