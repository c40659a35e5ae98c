package dev.vigil.workspace.engine;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Carries records between the two processes. One thread writes and one reads. */
public final class Channel {
  private static final int BUFFER = 1 << 16;
  private static final String ALLOWED = "dev.vigil.**;java.lang.*;java.util.*;!*";

  private final InputStream input;
  private final OutputStream output;
  private @Nullable ObjectInputStream reader;
  private @Nullable ObjectOutputStream writer;

  public Channel(InputStream input, OutputStream output) {
    this.input = input;
    this.output = output;
  }

  public void write(Serializable message) throws IOException {
    if (writer == null) {
      writer = new ObjectOutputStream(new BufferedOutputStream(output, BUFFER));
    }
    writer.writeObject(message);
    // Otherwise both ends would keep every message for ever.
    writer.reset();
    writer.flush();
  }

  public <T> T read(Class<T> type) throws IOException {
    if (reader == null) {
      reader = new ObjectInputStream(new BufferedInputStream(input, BUFFER));
      reader.setObjectInputFilter(ObjectInputFilter.Config.createFilter(ALLOWED));
    }
    try {
      return type.cast(reader.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
