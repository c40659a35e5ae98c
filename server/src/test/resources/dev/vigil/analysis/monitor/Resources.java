import java.io.*;
import java.nio.file.*;
import java.sql.*;
import java.util.*;
import java.util.zip.Deflater;

class Resources {
  private InputStream kept;

  int closes(Path file) throws IOException {
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(Files.newInputStream(file)))) {
      return reader.read();
    }
  }

  void endsTheProcess(String name) throws IOException {
    InputStream in = new FileInputStream(name);
    System.exit(0);
  }

  public static void main(String[] names) {
    try {
      InputStream in = new FileInputStream(names[0]);
      in.read();
      in.close();
    } catch (IOException e) {
      e.printStackTrace();
    }
  } // resource-leak?

  int neverCloses(String name) throws IOException {
    InputStream in = new FileInputStream(name);
    return in.read(); // resource-leak: 'in' is not closed
  }

  void closesOnlyIfAllGoesWell(String name) throws IOException {
    Writer out = new BufferedWriter(new FileWriter(name));
    out.write("a"); // resource-leak
    out.write("b");
    out.close();
  }

  void closesInFinally(String name) throws IOException {
    InputStream in = null;
    try {
      in = new FileInputStream(name);
      new Properties().load(in);
    } finally {
      if (in != null) {
        in.close();
      }
    }
  }

  private static void closeQuietly(Closeable closeable) {
    try {
      if (closeable != null) {
        closeable.close();
      }
    } catch (IOException ignored) {
      // Nothing is left to do.
    }
  }

  int usesAHelper(String name) throws IOException {
    InputStream in = new FileInputStream(name);
    try {
      return in.read();
    } finally {
      closeQuietly(in);
    }
  }

  Reader handsOn(String name, List<Closeable> all) throws IOException {
    kept = new FileInputStream(name);
    all.add(new FileInputStream(name));
    return new InputStreamReader(new FileInputStream(name));
  }

  void dropsWhatItIsHanded(String name, List<Closeable> all) throws IOException {
    handsOn(name, all);
  } // resource-leak

  int inMemory(byte[] bytes) throws IOException {
    InputStream in = new BufferedInputStream(new ByteArrayInputStream(bytes));
    in.close();
    return in.read() + new Scanner(System.in).nextInt();
  }

  int readsAfterClosing(String name) throws IOException {
    InputStream in = new FileInputStream(name);
    in.close();
    in.close();
    return in.read(); // use-after-close
  }

  void ends(boolean early) {
    Deflater deflater = new Deflater();
    if (early) {
      return; // resource-leak
    }
    deflater.end();
  }

  void asksWhetherItIsClosed(String url) throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    if (!connection.isClosed()) {
      connection.close();
    }
  }

  void query(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeQuery("a").next();
    }
  }

  static final class Log implements Closeable {
    private final Writer out;

    Log(String name) throws IOException {
      out = new FileWriter(name);
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }

  void ownClassOwnsOne(String name) throws IOException {
    try (Log closed = new Log(name)) {}
    Log forgotten = new Log(name);
  } // resource-leak: 'forgotten.out'
}
