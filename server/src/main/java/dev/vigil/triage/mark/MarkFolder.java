package dev.vigil.triage.mark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.source.FileKind;
import dev.vigil.source.WholeFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The folder {@code .vigil/marks} of a project, which holds a file for each mark. */
public record MarkFolder(Path project) {
  private static final Path PLACE = Path.of(".vigil", "marks");
  private static final int NAME_LENGTH = 60;

  /**
   * Where a new mark for something in a folder goes: to the nearest project at or above it.
   *
   * @param otherwise the project, if nothing above the folder shows one
   */
  public static MarkFolder near(Path folder, Path otherwise) {
    for (Path above = folder; above != null; above = above.getParent()) {
      if (Files.exists(above.resolve(PLACE))
          || Files.exists(above.resolve(".git"))
          || Files.exists(above.resolve(FileKind.SETTINGS_NAME))) {
        return new MarkFolder(above);
      }
    }
    return new MarkFolder(folder.startsWith(otherwise) ? otherwise : folder);
  }

  public static MarkFolder holding(Path mark) {
    return new MarkFolder(mark.resolve("../../..").normalize());
  }

  /** A path as the mark in that file writes it: from its project, with forward slashes. */
  static String relative(Path mark, String path) {
    return holding(mark).relative(path);
  }

  public String relative(String path) {
    String top = project.toString();
    String prefix = top.endsWith(File.separator) ? top : top + File.separator;
    return (path.startsWith(prefix) ? path.substring(prefix.length()) : path)
        .replace(File.separatorChar, '/');
  }

  public Path path() {
    return project.resolve(PLACE);
  }

  /** Of the mark with this name, made fit for every file system. */
  public Path file(String name) {
    String plain = name.replaceAll("[^\\p{L}\\p{N}_.]+", "-").replaceAll("^[-.]+|[-.]+$", "");
    String cut = plain.substring(0, Math.min(plain.length(), NAME_LENGTH));
    return path().resolve((cut.isEmpty() ? "mark" : cut) + Mark.ENDING);
  }

  /** Sorted by name. */
  List<Path> files() throws IOException {
    List<Path> files = new ArrayList<>();
    if (Files.exists(path())) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path())) {
        for (Path entry : entries) {
          String name = String.valueOf(entry.getFileName()).toLowerCase(Locale.ROOT);
          if (name.endsWith(Mark.ENDING) && !name.startsWith(".")) {
            files.add(entry);
          }
        }
      }
    }
    files.sort(null);
    return files;
  }

  /** Stores a new mark under the name, or under the name with a number if that is taken. */
  public Mark add(String name, Draft draft) throws IOException {
    String stem = draft.toMark(file(name)).name();
    for (int number = 1; ; number++) {
      Path file = path().resolve(stem + (number == 1 ? "" : "-" + number) + Mark.ENDING);
      try {
        if (!Files.exists(file)) {
          return create(file, draft);
        }
      } catch (FileAlreadyExistsException e) {
        if (!file.toString().equals(e.getFile())) {
          throw e;
        }
      }
    }
  }

  /**
   * Stores a new mark in exactly this file.
   *
   * @throws FileAlreadyExistsException rather than replace a file
   */
  public static Mark create(Path file, Draft draft) throws IOException {
    Mark mark = draft.toMark(file);
    Files.createDirectories(file.resolveSibling(""));
    WholeFiles.create(file, draft.text().getBytes(UTF_8));
    return mark;
  }

  /** Only a mark that could be read can be replaced. */
  public static Mark replace(Mark old, Draft draft) throws IOException {
    Mark mark = draft.toMark(old.file());
    WholeFiles.write(old.file(), draft.text().getBytes(UTF_8));
    return mark;
  }
}
