package dev.vigil.workspace.cache;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the file system says of when files were written. */
public final class Stamps {
  /** Unlike the date of the contents, this one cannot be set back, and a rename moves it too. */
  private static final String CHANGED =
      File.separatorChar == '/' ? "unix:ctime" : "lastModifiedTime";

  private Stamps() {}

  static Instant changed(Path file) throws IOException {
    return ((FileTime) Files.getAttribute(file, CHANGED)).toInstant();
  }

  /** Changes whenever the file does, or any file under the folder. For what is too big to read. */
  public static String ofTree(Path top) throws IOException {
    if (!Files.exists(top)) {
      return "";
    }
    List<Object> stamps = new ArrayList<>();
    try (Stream<Path> tree = Files.walk(top, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
        stamps.add(file + " " + Files.size(file) + " " + changed(file).toEpochMilli());
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return Digest.of(stamps);
  }
}
