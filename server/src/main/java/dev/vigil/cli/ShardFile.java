package dev.vigil.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.vigil.source.IoErrors;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.engine.Installation;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;

/**
 * What one shard found, before any triage, for the same version of Vigil to merge.
 *
 * @param directory the working directory, under which paths follow the file to another machine
 * @param isUnchanged whether it is right that no shard had anything to analyse
 */
record ShardFile(
    String format, String directory, Shard shard, boolean isUnchanged, InputOptions.Run run) {
  private static final String FORMAT = "vigil-shard " + Installation.version();

  ShardFile(Path directory, Shard shard, boolean isUnchanged, InputOptions.Run run) {
    this(FORMAT, directory.toString(), shard, isUnchanged, run);
  }

  void write(Writer out) throws IOException {
    out.write(new GsonBuilder().disableHtmlEscaping().create().toJson(this) + "\n");
  }

  static ShardFile read(Path file, Path here) throws IOException {
    try {
      JsonObject json = JsonParser.parseString(SourceText.read(file)).getAsJsonObject();
      if (!json.has("shard") || !json.has("format")) {
        throw new JsonParseException("another kind of JSON");
      }
      String format = json.get("format").getAsString();
      if (!format.equals(FORMAT)) {
        throw new IOException("its format is '" + format + "', not '" + FORMAT + "'");
      }
      String there = json.get("directory").getAsString();
      JsonDeserializer<String> relocate = (text, _, _) -> relocated(text, there, here);
      return new GsonBuilder()
          .registerTypeAdapter(String.class, relocate)
          .create()
          .fromJson(json, ShardFile.class);
    } catch (JsonParseException | IllegalStateException | UnsupportedOperationException e) {
      throw new IOException(file + ": not a whole file from `vigil check --format shard`", e);
    } catch (IOException e) {
      throw new IOException(file + ": " + IoErrors.describe(e), e);
    }
  }

  private static String relocated(JsonElement json, String there, Path here) {
    String text = json.getAsString();
    return text.equals(there) || text.startsWith(there + File.separator)
        ? here + text.substring(there.length())
        : text;
  }
}
