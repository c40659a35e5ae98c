package dev.vigil.workspace.c;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.workspace.c.CompilationDatabase.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams a {@code compile_commands.json}, keeping one copy of each word that entries share. */
final class DatabaseReader {
  /** Joining the fragments that {@code clang -MJ} writes leaves a trailing comma. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_TRAILING_COMMA).build();

  private final Path database;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();
  private final Map<String, String> sharedWords = new HashMap<>();
  private final Map<Path, Boolean> directoryExists = new HashMap<>();

  private DatabaseReader(Path database) {
    this.database = database;
  }

  /** After a syntax error, the entries before it are still used. */
  static CompilationDatabase read(Path database) {
    DatabaseReader reader = new DatabaseReader(database);
    Location start = Location.at(database.toString(), 1, 1);
    if (!Files.isRegularFile(database)) {
      reader.report(start, "there is no such compilation database");
    } else {
      try (JsonParser parser = JSON.createParser(database.toFile())) {
        reader.readEntries(parser);
      } catch (JsonProcessingException e) {
        reader.problems.add(JsonFile.syntaxError(database, e));
      } catch (IOException e) {
        reader.report(start, "cannot read the compilation database: " + e.getMessage());
      }
    }
    return new CompilationDatabase(reader.entries, reader.problems);
  }

  private void readEntries(JsonParser parser) throws IOException {
    if (parser.nextToken() != JsonToken.START_ARRAY) {
      report(here(parser), "a compilation database must be a JSON array of entries");
      return;
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (parser.currentToken() == JsonToken.START_OBJECT) {
        readEntry(parser);
      } else {
        report(here(parser), "an entry must be a JSON object");
        parser.skipChildren();
      }
    }
  }

  private void readEntry(JsonParser parser) throws IOException {
    Location location = here(parser);
    String directory = null;
    String file = null;
    String command = null;
    List<String> arguments = null;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      switch (name) {
        case "directory" -> directory = string(parser);
        case "file" -> file = string(parser);
        case "command" -> command = string(parser);
        case "arguments" -> arguments = strings(parser);
        default -> parser.skipChildren();
      }
    }
    if (directory == null || file == null) {
      String missing = file == null ? "file" : "directory";
      report(location, "this entry needs a \"" + missing + "\" string");
    } else if (arguments != null) {
      add(directory, file, arguments, location);
    } else if (command != null) {
      add(directory, file, ShellWords.split(command), location);
    } else {
      report(location, "this entry needs an \"arguments\" list of strings or a \"command\" string");
    }
  }

  private void add(String directory, String file, List<String> command, Location location) {
    try {
      Path folder = database.resolveSibling(directory).normalize();
      Path source = folder.resolve(file).normalize();
      if (CProject.isSource(source)) {
        checkDirectory(folder, location);
        command.replaceAll(word -> sharedWords.computeIfAbsent(word, same -> same));
        entries.add(new Entry(source, folder, List.copyOf(command), location));
      }
    } catch (InvalidPathException e) {
      report(location, "this entry has an invalid path: " + e.getReason());
    }
  }

  private void checkDirectory(Path folder, Location location) {
    if (!directoryExists.containsKey(folder)) {
      boolean exists = Files.isDirectory(folder);
      directoryExists.put(folder, exists);
      if (!exists) {
        report(location, folder + " does not exist; if the tree has moved, make the database anew");
      }
    }
  }

  private static @Nullable String string(JsonParser parser) throws IOException {
    String text = parser.currentToken() == JsonToken.VALUE_STRING ? parser.getText() : null;
    parser.skipChildren();
    return text;
  }

  private static @Nullable List<String> strings(JsonParser parser) throws IOException {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      parser.skipChildren();
      return null;
    }
    List<String> words = new ArrayList<>();
    boolean allStrings = true;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      String word = string(parser);
      if (word == null) {
        allStrings = false;
      } else {
        words.add(word);
      }
    }
    return allStrings ? words : null;
  }

  private Location here(JsonParser parser) {
    JsonLocation at = parser.currentTokenLocation();
    return Location.at(
        database.toString(), Math.max(at.getLineNr(), 1), Math.max(at.getColumnNr(), 1));
  }

  private void report(Location location, String message) {
    problems.add(new Problem(location, message));
  }
}
