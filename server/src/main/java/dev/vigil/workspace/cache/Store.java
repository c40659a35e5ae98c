package dev.vigil.workspace.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * Bytes by key in an SQLite file that any number of processes share. Whatever goes wrong is a miss.
 * Thread-safe.
 */
final class Store implements AutoCloseable {
  private static final int BUSY_MILLIS = 3000;
  private static final int MAX_FAILURES = 3;

  /** A use is noted no more often than this, so that a run of hits writes nothing. */
  private static final long USE_MILLIS = 3_600_000;

  private interface Work<T> {
    Optional<T> run(Connection database) throws SQLException;
  }

  private final Path file;
  private final long capacity;
  private final boolean readOnly;
  private @Nullable Connection connection;
  private int failures;

  private Store(Path file, long capacity, boolean readOnly) {
    this.file = file;
    this.capacity = capacity;
    this.readOnly = readOnly;
  }

  /**
   * @param capacity in bytes
   */
  static Store writable(Path file, long capacity) {
    return new Store(file, capacity, false);
  }

  static Store readOnly(Path file) {
    return new Store(file, 0, true);
  }

  Optional<byte[]> get(String key) {
    return attempt(
        database -> {
          byte[] value;
          long used;
          try (PreparedStatement query =
                  prepare(database, "SELECT used, value FROM entries WHERE key = ?", key);
              ResultSet row = query.executeQuery()) {
            if (!row.next()) {
              return Optional.empty();
            }
            used = row.getLong(1);
            value = row.getBytes(2);
          }
          long now = System.currentTimeMillis();
          if (!readOnly && now - used > USE_MILLIS) {
            execute(database, "UPDATE entries SET used = ? WHERE key = ?", now, key);
          }
          return Optional.ofNullable(value);
        });
  }

  /** Says whether it was stored. */
  boolean put(String key, byte[] value) {
    return value.length < capacity / 2
        && attempt(
                database -> {
                  makeRoom(database, value.length);
                  long now = System.currentTimeMillis();
                  execute(database, "REPLACE INTO entries VALUES (?, ?, ?)", key, now, value);
                  return Optional.of(key);
                })
            .isPresent();
  }

  private void makeRoom(Connection database, int wanted) throws SQLException {
    String size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    String dropOldest =
        "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY used"
            + " LIMIT (SELECT count(*) / 8 + 1 FROM entries))";
    while (number(database, size) + wanted > capacity) {
      if (execute(database, dropOldest) == 0) {
        return;
      }
    }
  }

  private synchronized <T> Optional<T> attempt(Work<T> work) {
    while (failures < MAX_FAILURES) {
      try {
        if (connection == null) {
          connection = connect();
          if (!readOnly) {
            createTable(connection);
          }
        }
        return work.run(connection);
      } catch (SQLException | IOException | LinkageError e) {
        disconnect();
        if (!readOnly && e instanceof SQLException failure && isDamage(failure)) {
          var _ = file.toFile().delete();
        }
        if (++failures == MAX_FAILURES) {
          System.err.println(
              "vigil: going on without "
                  + file
                  + ": "
                  + (e instanceof SQLException ? e.getMessage() : e));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isDamage(SQLException failure) {
    return failure.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code
        || failure.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code
        || failure.getErrorCode() == SQLiteErrorCode.SQLITE_ERROR.code;
  }

  /**
   * Keeps the rollback journal: a write-ahead log needs shared memory, which machines with one home
   * folder do not have. Nothing waits for the disk, since what a power cut damages is thrown away.
   */
  private Connection connect() throws SQLException, IOException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
    config.setReadOnly(readOnly);
    if (!readOnly && !Files.isDirectory(file.resolveSibling(""))) {
      createPrivateFolder(file.resolveSibling(""));
    }
    return config.createConnection("jdbc:sqlite:" + file.toUri());
  }

  /** Results quote the user's code. */
  private static void createPrivateFolder(Path folder) throws IOException {
    Files.createDirectories(folder);
    if (File.separatorChar == '/') {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
  }

  private static void createTable(Connection database) throws SQLException {
    if (number(database, "SELECT count(*) FROM sqlite_schema") < 3) {
      execute(database, "PRAGMA auto_vacuum = FULL");
      execute(
          database,
          "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, used INTEGER, value BLOB)");
      execute(database, "CREATE INDEX IF NOT EXISTS by_use ON entries (used)");
    }
  }

  private static long number(Connection database, String sql) throws SQLException {
    try (PreparedStatement query = prepare(database, sql);
        ResultSet row = query.executeQuery()) {
      return row.next() ? row.getLong(1) : 0;
    }
  }

  private static int execute(Connection database, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = prepare(database, sql, values)) {
      statement.execute();
      return statement.getUpdateCount();
    }
  }

  private static PreparedStatement prepare(Connection database, String sql, Object... values)
      throws SQLException {
    PreparedStatement statement = database.prepareStatement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  private void disconnect() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // Every change has been committed or rolled back already.
    }
    connection = null;
  }

  @Override
  public synchronized void close() {
    failures = MAX_FAILURES;
    disconnect();
  }
}
