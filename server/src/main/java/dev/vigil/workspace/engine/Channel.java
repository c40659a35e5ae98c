package dev.vigil.workspace.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/**
 * Carries records between the two processes, each as a line with its name and a line of JSON. One
 * thread writes and one reads.
 */
public final class Channel {
  // Java's own serialisation and Jackson both take several times as long to warm up.
  private final Gson gson = new GsonBuilder().disableHtmlEscaping().create();
  private final BufferedReader reader;
  private final Writer writer;

  public Channel(InputStream input, OutputStream output) {
    this.reader = new BufferedReader(new InputStreamReader(input, UTF_8));
    this.writer = new BufferedWriter(new OutputStreamWriter(output, UTF_8));
  }

  public void write(Object message) throws IOException {
    writer.write(message.getClass().getName() + "\n" + gson.toJson(message) + "\n");
    writer.flush();
  }

  /** Reads one of the records that a sealed interface permits. */
  public <T> T read(Class<T> family) throws IOException {
    String name = line();
    for (Class<?> type : family.getPermittedSubclasses()) {
      if (type.getName().equals(name)) {
        try {
          return family.cast(gson.fromJson(line(), type));
        } catch (JsonParseException e) {
          throw new IOException(e);
        }
      }
    }
    throw new IOException("not a message: " + name);
  }

  private String line() throws IOException {
    String line = reader.readLine();
    if (line == null) {
      throw new EOFException();
    }
    return line;
  }
}
