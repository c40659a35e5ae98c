package dev.vigil.triage.ci;

import dev.vigil.source.FileKind;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Picks the files whose results may differ from those at a revision: what changed, what includes or
 * names something that changed, and all that changed settings apply to. It goes by names in the
 * text, and so rather takes a file too many.
 */
public final class Changes {
  private static final Pattern INCLUDE =
      Pattern.compile("#[ \\t]*+(?:include|include_next|import)[ \\t]*+[<\"]([^>\"\\r\\n]++)");
  private static final Pattern CLASS_NAME = Pattern.compile("\\b\\p{Lu}[\\w$]*+");

  private static final Pattern CALL = Pattern.compile("\\b(\\w++)\\s*+\\(");

  /** What stands before the name of a C function that is being defined, and that name. */
  private static final Pattern DEFINITION =
      Pattern.compile("(?m)^(\\w[\\w\\s*]{0,200}?)\\b(\\w++)\\s*+\\([^;{}]{0,2000}\\)\\s*+\\{");

  private final Path repository;
  private final Revision revision;
  private final Map<String, List<Path>> byName = new HashMap<>();
  private final Map<Path, Boolean> differing = new HashMap<>();
  private final Map<Path, Boolean> reconfigured = new HashMap<>();
  private final Set<Path> holdingSettingsThatDiffer = new HashSet<>();

  /**
   * Asks Git for the revision's files.
   *
   * @throws IOException if there is no repository, or Git does not know the revision
   */
  public Changes(SourceRoot root, String revision) throws IOException, InterruptedException {
    this.repository =
        SourceRoot.repository(root.folder())
            .orElseThrow(() -> new IOException(root.folder() + " is not in a Git repository"));
    this.revision = new Revision(repository, revision);
    for (Path file : this.revision.files()) {
      byName.computeIfAbsent(String.valueOf(file.getFileName()), _ -> new ArrayList<>()).add(file);
      if (isSetting(file) && differs(file)) {
        holdingSettingsThatDiffer.add(governed(file));
      }
    }
  }

  public List<String> affected(List<String> files) {
    Set<Path> includingChanges = includingChanges(files);
    Set<String> changedFunctions =
        files.stream()
            .map(Path::of)
            .filter(file -> FileKind.of(file) == FileKind.C && differs(file))
            .flatMap(file -> DEFINITION.matcher(SourceText.readOrEmpty(file)).results())
            .filter(definition -> !definition.group(1).contains("static"))
            .map(definition -> definition.group(2))
            .collect(Collectors.toSet());
    return files.stream()
        .filter(
            name -> {
              Path file = Path.of(name);
              return includingChanges.contains(file)
                  || isReconfigured(file.resolveSibling(""))
                  || (FileKind.of(file) == FileKind.JAVA
                      ? namesChangedClass(file)
                      : callsAny(file, changedFunctions));
            })
        .toList();
  }

  /** The changed files that these reach through includes, and every file on the way. */
  private Set<Path> includingChanges(List<String> files) {
    Map<Path, List<Path>> includers = new HashMap<>();
    Deque<Path> unread = new ArrayDeque<>();
    Set<Path> seen = new HashSet<>();
    files.stream().map(Path::of).filter(seen::add).forEach(unread::add);
    Deque<Path> changed = new ArrayDeque<>();
    while (!unread.isEmpty()) {
      Path file = unread.remove();
      if (differs(file)) {
        changed.add(file);
      } else if (FileKind.of(file) != FileKind.JAVA) {
        for (Path header : included(file)) {
          includers.computeIfAbsent(header, _ -> new ArrayList<>()).add(file);
          if (seen.add(header)) {
            unread.add(header);
          }
        }
      }
    }
    Set<Path> affected = new HashSet<>(changed);
    while (!changed.isEmpty()) {
      includers.getOrDefault(changed.remove(), List.of()).stream()
          .filter(affected::add)
          .forEach(changed::add);
    }
    return affected;
  }

  private List<Path> included(Path file) {
    List<Path> headers = new ArrayList<>();
    for (String name :
        INCLUDE
            .matcher(SourceText.readOrEmpty(file))
            .results()
            .map(match -> match.group(1))
            .toList()) {
      String tail = "/" + name.replace('\\', '/').replaceFirst("^(.*/)?\\.\\.?/", "");
      for (Path header :
          byName.getOrDefault(tail.substring(tail.lastIndexOf('/') + 1), List.of())) {
        if (header.toString().replace('\\', '/').endsWith(tail)) {
          headers.add(header);
        }
      }
    }
    return headers;
  }

  private static boolean callsAny(Path file, Set<String> functions) {
    String text = functions.isEmpty() ? "" : SourceText.readOrEmpty(file);
    Set<String> called = new HashSet<>();
    CALL.matcher(text)
        .results()
        .map(call -> call.group(1))
        .filter(functions::contains)
        .forEach(called::add);
    if (!called.isEmpty()) {
      DEFINITION.matcher(text).results().forEach(own -> called.remove(own.group(2)));
    }
    return !called.isEmpty();
  }

  private boolean namesChangedClass(Path file) {
    return CLASS_NAME
        .matcher(SourceText.readOrEmpty(file))
        .results()
        .flatMap(name -> byName.getOrDefault(name.group() + ".java", List.of()).stream())
        .anyMatch(this::differs);
  }

  /** Whether settings, monitors, specs or marks differ in the folder or above it. */
  private boolean isReconfigured(Path folder) {
    for (Path above = folder;
        above != null && above.startsWith(repository);
        above = above.getParent()) {
      if (holdingSettingsThatDiffer.contains(above)
          || reconfigured.computeIfAbsent(above, this::hasNewSettings)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasNewSettings(Path folder) {
    for (Path place : List.of(folder, folder.resolve(".vigil"))) {
      try (Stream<Path> entries = Files.list(place)) {
        if (entries.anyMatch(file -> isSetting(file) && differs(file))) {
          return true;
        }
      } catch (IOException holdsNoSettings) {
        // Most folders have no .vigil.
      }
    }
    return false;
  }

  private static boolean isSetting(Path file) {
    return FileKind.of(file).isConfiguration() || file.resolveSibling("").endsWith(".vigil/marks");
  }

  private static Path governed(Path setting) {
    Path folder = setting.resolveSibling("");
    folder = folder.endsWith(".vigil/marks") ? folder.resolveSibling("") : folder;
    return folder.endsWith(".vigil") ? folder.resolveSibling("") : folder;
  }

  private boolean differs(Path file) {
    return differing.computeIfAbsent(file, revision::differs);
  }
}
