package dev.vigil.workspace;

import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.source.FileKind;
import dev.vigil.source.Problem;
import dev.vigil.workspace.c.CProject;
import dev.vigil.workspace.engine.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Turns the paths on a command line into the files to analyse. */
final class Discovery {
  private final Configuration configuration;
  private final Languages languages;

  /** By real path, so that a file with several names is analysed once. */
  private final Map<Path, String> files = new LinkedHashMap<>();

  private final List<FileResult> rejected = new ArrayList<>();
  private final List<Problem> errors = new ArrayList<>();
  private final Set<Path> unlisted = new TreeSet<>();

  private Discovery(Configuration configuration, Languages languages) {
    this.configuration = configuration;
    this.languages = languages;
  }

  static Event.Discovered of(List<Path> paths, Configuration configuration, Languages languages) {
    Discovery discovery = new Discovery(configuration, languages);
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        discovery.addFolder(path);
      } else {
        discovery.addFile(path);
      }
    }
    return new Event.Discovered(
        List.copyOf(discovery.files.values()),
        discovery.rejected.stream().distinct().toList(),
        discovery.errors.stream().distinct().toList(),
        discovery.notices());
  }

  private void addFolder(Path folder) {
    Setup setup = configuration.inside(folder);
    errors.addAll(setup.errors());
    SourceTree tree = SourceTree.walk(folder, subfolder -> isExcluded(subfolder, setup));
    rejected.addAll(tree.unreadable());
    Set<Path> cFiles = new HashSet<>();
    for (Path file : tree.files()) {
      if (FileKind.of(file) == FileKind.JAVA || FileKind.of(file) == FileKind.ATTESTOR) {
        addFile(file);
      } else if (FileKind.of(file) == FileKind.C) {
        cFiles.add(file);
      }
    }
    if (!cFiles.isEmpty()) {
      CProject project = languages.c(setup).project();
      CProject.Sources sources = project.sourcesUnder(folder);
      errors.addAll(sources.problems());
      sources.files().stream()
          .filter(file -> cFiles.contains(file) || project.command(file, List.of()).listed())
          .forEach(this::addFile);
      cFiles.removeAll(Set.copyOf(sources.files()));
      cFiles.stream().filter(file -> !setup.excludes(file)).forEach(unlisted::add);
    }
  }

  /** A database that is out of date would hide new files. */
  private List<String> notices() {
    files.values().forEach(file -> unlisted.remove(Path.of(file)));
    return unlisted.isEmpty()
        ? List.of()
        : List.of(
            "C files that the compilation database does not list are not checked: "
                + unlisted.size()
                + ", such as "
                + unlisted.iterator().next());
  }

  private void addFile(Path file) {
    try {
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        rejected.add(FileResult.skipped(file.toString(), "not a regular file"));
      } else if (FileKind.of(file) == FileKind.OTHER) {
        rejected.add(FileResult.skipped(file.toString(), Analyser.UNKNOWN_KIND));
      } else if (!Files.isReadable(file)) {
        rejected.add(FileResult.skipped(file.toString(), "permission denied"));
      } else if (!isExcluded(file, configuration.of(file))) {
        files.merge(
            file.toRealPath(),
            file.toString(),
            (first, _) -> Files.isSymbolicLink(Path.of(first)) ? file.toString() : first);
      }
    } catch (IOException e) {
      rejected.add(Failures.skipped(file, e));
    }
  }

  private boolean isExcluded(Path path, Setup setup) {
    boolean excluded = setup.excludes(path);
    if (excluded) {
      rejected.add(FileResult.empty(path.toString(), Outcome.EXCLUDED, Analyser.exclusion(setup)));
    }
    return excluded;
  }
}
