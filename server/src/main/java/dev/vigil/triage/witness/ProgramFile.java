package dev.vigil.triage.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.source.JsonFile;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source file that witnesses refer to, with the model comments that Klever and LDV put in it. */
final class ProgramFile {
  private static final Pattern COMMENT =
      Pattern.compile("/\\*\\s+(MODEL_FUNC|NOTE|ASSERT)\\s+(\\S+)\\s+(.*)\\*/");
  private static final Pattern ACTION = Pattern.compile("/\\*\\sEMG_ACTION\\s(\\{.*})\\s\\*/");
  private static final Pattern DIRECTIVE =
      Pattern.compile("\\s*#line\\s+(\\d{1,9})\\s*(?:\"(.*)\")?");

  /** A line of the file from which this one was preprocessed. */
  record Origin(String file, int line) {}

  final Path path;

  /** The note for each call of a function. */
  final Map<String, String> modelFunctions = new HashMap<>();

  /** The note for the edges of a line. */
  final Map<Integer, String> notes = new HashMap<>();

  /** The thread that a function starts. */
  final Map<String, String> threads = new HashMap<>();

  private final byte[] bytes;
  private final SourceText text;
  private final NavigableMap<Integer, Origin> origins = new TreeMap<>();

  ProgramFile(Path path) throws IOException {
    this.path = path;
    this.bytes = Files.readAllBytes(path);
    this.text = new SourceText(path, SourceText.withoutByteOrderMark(new String(bytes, UTF_8)));
    for (int number = 1; number <= text.lineCount(); number++) {
      String line = text.line(number);
      if (line.contains("/*")) {
        readComments(line, number);
      }
      if (line.contains("#line")) {
        readDirective(line, number);
      }
    }
  }

  int size() {
    return bytes.length;
  }

  String line(int number) {
    return number < 1 ? "" : text.line(number);
  }

  /** The offsets count bytes, and the last is inclusive. */
  String between(int first, int last) {
    int start = Math.clamp(first, 0, bytes.length);
    int end = Math.clamp(last + 1L, start, bytes.length);
    return new String(bytes, start, end - start, UTF_8).replace("\r\n", "\n");
  }

  Optional<Origin> origin(int line) {
    return Optional.ofNullable(origins.floorEntry(line))
        .map(at -> new Origin(at.getValue().file(), at.getValue().line() + line - at.getKey()));
  }

  private void readComments(String line, int number) {
    Matcher comment = COMMENT.matcher(line);
    if (comment.find()) {
      String word = comment.group(2);
      String rest = comment.group(3).stripTrailing();
      if (comment.group(1).equals("MODEL_FUNC")) {
        modelFunctions.put(word, rest.isEmpty() ? word : rest);
      } else {
        notes.put(number + 1, word + " " + rest);
      }
    }
    Matcher action = ACTION.matcher(line);
    if (action.find()) {
      JsonNode data = JsonFile.parse(path, action.group(1)).root();
      if (data.has("thread") && data.has("function")) {
        threads.put(data.path("function").asText(), data.path("thread").asText());
      }
    }
  }

  private void readDirective(String line, int number) {
    Matcher directive = DIRECTIVE.matcher(line);
    if (directive.lookingAt()) {
      String file =
          directive.group(2) != null
              ? directive.group(2)
              : origin(number).map(Origin::file).orElse("");
      origins.put(number + 1, new Origin(file, Integer.parseInt(directive.group(1))));
    }
  }
}
