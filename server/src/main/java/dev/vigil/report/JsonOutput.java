package dev.vigil.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Streams one JSON object, whose nesting follows that of the calls. */
public final class JsonOutput {
  private interface Write {
    void run() throws IOException;
  }

  private final JsonGenerator json;

  private JsonOutput(JsonGenerator json) {
    this.json = json;
  }

  /** Indented, and in ASCII, so that no text in it can steer a terminal. */
  public static void write(Writer out, Consumer<JsonOutput> members) throws IOException {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();
    write(factory.createGenerator(out).useDefaultPrettyPrinter(), members);
    out.write('\n');
  }

  private static void write(JsonGenerator json, Consumer<JsonOutput> members) throws IOException {
    try (json) {
      json.writeStartObject();
      members.accept(new JsonOutput(json));
      json.writeEndObject();
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  /** Without any spaces, for programs to read. */
  public static String compact(Consumer<JsonOutput> members) {
    StringWriter text = new StringWriter();
    try {
      write(new JsonFactory().createGenerator(text), members);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public JsonOutput put(String name, String value) {
    return attempt(() -> json.writeStringField(name, value));
  }

  public JsonOutput put(String name, int value) {
    return attempt(() -> json.writeNumberField(name, value));
  }

  public JsonOutput put(String name, double value) {
    return attempt(() -> json.writeNumberField(name, value));
  }

  public JsonOutput put(String name, boolean value) {
    return attempt(() -> json.writeBooleanField(name, value));
  }

  /** The value is JSON already. */
  public void raw(String name, String value) {
    attempt(() -> json.writeFieldName(name));
    attempt(() -> json.writeRawValue(value));
  }

  public void numbers(String name, int[] values) {
    attempt(() -> json.writeFieldName(name));
    attempt(() -> json.writeArray(values, 0, values.length));
  }

  public void strings(String name, List<String> values) {
    attempt(() -> json.writeFieldName(name));
    attempt(() -> json.writeArray(values.toArray(String[]::new), 0, values.size()));
  }

  public void object(String name, Runnable members) {
    attempt(() -> json.writeObjectFieldStart(name));
    members.run();
    attempt(json::writeEndObject);
  }

  /** An array with an object for each value. */
  public <T> void list(String name, Collection<T> values, Consumer<T> members) {
    attempt(() -> json.writeArrayFieldStart(name));
    for (T value : values) {
      attempt(json::writeStartObject);
      members.accept(value);
      attempt(json::writeEndObject);
    }
    attempt(json::writeEndArray);
  }

  private JsonOutput attempt(Write write) {
    try {
      write.run();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
