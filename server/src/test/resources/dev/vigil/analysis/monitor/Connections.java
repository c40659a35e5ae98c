import java.io.*;
import java.net.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.sql.*;
import java.util.jar.JarOutputStream;
import javax.net.ssl.*;

class Connections {
  private Socket plain;
  private SocketChannel client;
  private FileChannel channel;
  private Connection shared;

  void closingTheConnectionClosesItsStatements(Driver driver) throws SQLException {
    try (Connection connection = driver.connect("url", null)) {
      connection.createStatement().execute("SHUTDOWN");
    }
  }

  void theConnectionStaysOpen() throws SQLException {
    shared.createStatement().execute("COMMIT");
  } // resource-leak

  ResultSet returnsTheResults(PreparedStatement unused) {
    PreparedStatement query = null;
    try {
      query = shared.prepareStatement("SELECT ?");
      query.setInt(1, 1);
      return query.executeQuery();
    } catch (SQLException e) {
      throw new AssertionError(query);
    }
  }

  void closesOnlyTheResults() throws SQLException {
    Statement query = shared.createStatement();
    query.executeQuery("SELECT 1").close();
  } // resource-leak: 'query'

  Socket connects(SocketAddress address) throws IOException {
    Socket socket = new Socket();
    socket.setSoTimeout(1);
    socket.connect(address);
    socket.setTcpNoDelay(true);
    return socket;
  }

  int connectsAndForgets(SocketAddress address) throws IOException {
    Socket socket = new Socket();
    socket.connect(address);
    return socket.getInputStream().read(); // resource-leak
  }

  void layers(SSLSocketFactory factory) throws IOException {
    SSLSocket secure = (SSLSocket) factory.createSocket(plain, "host", 1, true);
    secure.startHandshake();
    plain = secure;
  }

  Socket acceptsOne() throws IOException {
    try (ServerSocket server = new ServerSocket(0)) {
      return server.accept();
    }
  }

  void keepsWhatAMethodReturns(Path file) throws IOException {
    channel = FileChannel.open(file).position(1);
  }

  void writesAJar(Path file) throws IOException {
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
      jar.flush();
    }
  }

  void logsWhateverGoesWrong(ServerSocket server, Runnable hook) {
    try {
      Socket socket = server.accept();
      hook.run();
      plain = socket;
    } catch (Exception e) {
      e.printStackTrace();
    }
  }

  public static void main(String[] names) throws IOException {
    InputStream in = new FileInputStream(names[0]);
    in.read();
    in.close();
  }

  static class Framed extends OutputStream {
    private final OutputStream out;

    Framed(int size, OutputStream out) {
      this.out = out;
    }

    public void write(int b) {}
  }

  void closesThroughTwoWrappers(String name) throws IOException {
    new BufferedOutputStream(new Framed(1, new FileOutputStream(name))).close();
  }

  private InputStream input;

  void keepsItThroughASetter(String host) throws IOException {
    replace(new Socket(host, 1));
  }

  private void replace(Socket socket) throws IOException {
    assert plain != socket;
    plain = socket;
    plain.setTcpNoDelay(true);
    input = plain.getInputStream();
  }

  void aSelectorKeepsIt(Selector selector) throws IOException {
    SocketChannel.open().configureBlocking(false).register(selector, SelectionKey.OP_CONNECT);
  }

  void hasTriedToClose(String name) throws IOException {
    closeAfterFlushing(new FileOutputStream(name));
  }

  private void closeAfterFlushing(OutputStream out) throws IOException {
    out.flush();
    out.close();
  }

  void isSignalled(java.util.concurrent.Semaphore ready) throws Exception {
    ready.acquire();
    input.read();
  }

  int readsAPipeThatIsClosedForWriting() throws IOException {
    PipedOutputStream out = new PipedOutputStream();
    PipedInputStream in = new PipedInputStream(out);
    out.close();
    return in.read();
  }

  Socket shakesHands(SSLSocketFactory factory) throws IOException {
    SSLSocket socket = (SSLSocket) factory.createSocket("host", 1);
    socket.startHandshake();
    return socket;
  }

  Class<?> aClassNeedsItsLoader(URL[] jars) throws ClassNotFoundException {
    return new URLClassLoader(jars).loadClass("Plugin");
  }

  static class Entry {
    final Connection connection;

    Entry(Connection connection) {
      this.connection = connection;
    }
  }

  private Entry entry(String url, java.util.function.Consumer<Entry> watcher) throws SQLException {
    Entry entry = new Entry(DriverManager.getConnection(url));
    if (watcher != null) {
      watcher.accept(entry);
    }
    return entry;
  }

  void poolsWhatMayBeWatched(java.util.List<Entry> pool, java.util.function.Consumer<Entry> watcher)
      throws SQLException {
    pool.add(entry("url", watcher));
  }

  SocketChannel aFailedAttemptClosesTheChannel(SocketAddress address) throws IOException {
    SocketChannel channel = SocketChannel.open();
    channel.connect(address);
    return channel;
  }

  void aSuccessfulOneDoesNot(SocketAddress address) throws IOException {
    SocketChannel.open().connect(address);
  } // resource-leak

  static class Spooled extends FilterOutputStream {
    Spooled(OutputStream out) {
      super(out);
    }

    void writeSummary() {}

    @Override
    public void close() throws IOException {
      super.close();
      writeSummary();
    }
  }

  static class Inflating extends FilterInputStream {
    private final java.util.zip.Inflater inflater = new java.util.zip.Inflater();

    Inflating(InputStream in) {
      super(in);
    }

    @Override
    public void close() throws IOException {
      inflater.end();
      super.close();
    }
  }

  InputStream aWrapperTakesEachLayerAlong(InputStream in) {
    Inflating layer = new Inflating(in);
    return new BufferedInputStream(layer);
  }

  void closesBothStreams(Socket socket) throws IOException {
    socket.getInputStream().close();
    socket.getOutputStream().close();
  }

  void writesToAClosedSocket(Socket socket) throws IOException {
    socket.close();
    socket.getOutputStream().write(1); // use-after-close
  }

  Object theParserCloses(javax.xml.parsers.DocumentBuilder builder, File file) throws Exception {
    return builder.parse(new FileInputStream(file));
  }

  void aKeysAttachmentIsNoCancellation(ServerSocketChannel server, SelectionKey key) throws IOException {
    try {
      SocketChannel accepted = server.accept();
      key.attachment();
      client = accepted;
    } catch (CancelledKeyException e) {
      client = null;
    }
  }

  OutputStream returnsWhatItHasWritten(OutputStream out) throws IOException {
    out.close();
    return out;
  }

  long seeksAndForgets(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file);
    channel.position(4);
    return channel.size(); // resource-leak
  }

  void writesOnAfterThat(OutputStream out) throws IOException {
    out.close();
    out.write(1); // use-after-close
  }

  OutputStream returnsAClosedFile(File file) throws IOException {
    OutputStream out = new FileOutputStream(file);
    out.close();
    return out; // use-after-close
  }
}
