package dev.vigil.workspace;

import dev.vigil.source.FileKind;
import dev.vigil.source.IoErrors;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the settings, monitors and specs that apply to each folder. It reads each file once, so it
 * is replaced when one changes. Thread-safe.
 */
public final class Configuration {
  /** In the folder {@link Checkers#OWN_FOLDER}, this is read without being named. */
  static final String JSON_SPECS = "specs.json";

  private record Found(Settings settings, List<Problem> errors, Set<Path> inputs) {}

  private final List<Path> folders;
  private final List<Path> specsPaths;
  private final Map<Path, String> unsaved;
  private final CheckerCache checkers;
  private final Map<Path, Setup> setups = new HashMap<>();
  private final Map<Path, Found> settingsFiles = new HashMap<>();
  private final Map<Path, List<Path>> checkerFilesByFolder = new HashMap<>();
  private final Map<Path, String> texts = new HashMap<>();

  /**
   * @param folders those that the user opened or named
   * @param specsPaths UC-Crux JSON files that apply everywhere
   */
  public Configuration(
      List<Path> folders, List<Path> specsPaths, Map<Path, String> unsaved, CheckerCache checkers) {
    this.specsPaths = specsPaths;
    this.folders = folders;
    this.unsaved = unsaved;
    this.checkers = checkers;
  }

  public synchronized Setup of(Path file) {
    return setups.computeIfAbsent(Folders.of(file), this::find);
  }

  Setup inside(Path folder) {
    return of(folder.resolve(FileKind.SETTINGS_NAME));
  }

  private Setup find(Path folder) {
    List<Path> upwards = Folders.upFrom(folder).toList();
    Set<Path> inputs = new HashSet<>();
    List<Problem> errors = new ArrayList<>();
    Path root = upwards.stream().filter(folders::contains).findFirst().orElse(folder);
    Settings settings = Settings.DEFAULT;
    for (Path above : upwards) {
      Path candidate = above.resolve(FileKind.SETTINGS_NAME);
      inputs.add(candidate);
      if (unsaved.containsKey(candidate) || Files.isRegularFile(candidate)) {
        Found found = settingsFiles.computeIfAbsent(candidate, file -> readSettings(file, above));
        root = above;
        settings = found.settings();
        errors.addAll(found.errors());
        inputs.addAll(found.inputs());
        break;
      }
    }

    // A repository's monitors apply however deep inside it Vigil is started.
    Optional<Path> repository =
        upwards.stream().filter(above -> Files.exists(above.resolve(".git"))).findFirst();
    Path top =
        Stream.of(Stream.of(root), repository.stream(), folders.stream().filter(folder::startsWith))
            .flatMap(each -> each)
            .min(Comparator.comparingInt(Path::getNameCount))
            .orElseThrow();
    Set<Path> checkerFiles = new TreeSet<>();
    for (Path above : upwards.subList(0, upwards.indexOf(top) + 1)) {
      inputs.addAll(checkerFolders(above));
      inputs.add(jsonSpecsIn(above));
      checkerFiles.addAll(checkerFilesByFolder.computeIfAbsent(above, this::checkerFilesIn));
    }
    checkerFiles.addAll(settings.specs().paths());
    checkerFiles.addAll(specsPaths);
    inputs.addAll(checkerFiles);
    return new Setup(
        root, top, settings, readAll(checkerFiles, errors), List.copyOf(errors), inputs);
  }

  private static List<Path> checkerFolders(Path folder) {
    return List.of(folder, folder.resolve(Checkers.OWN_FOLDER));
  }

  private List<Path> checkerFilesIn(Path folder) {
    List<Path> files =
        new ArrayList<>(Checkers.filesFor(folder.resolve(FileKind.SETTINGS_NAME), folder));
    // A new one counts before it is first saved.
    unsaved.keySet().stream()
        .filter(
            file ->
                Checkers.isCheckerFile(file) && checkerFolders(folder).contains(file.getParent()))
        .forEach(files::add);
    Path jsonSpecs = jsonSpecsIn(folder);
    if (unsaved.containsKey(jsonSpecs) || Files.isRegularFile(jsonSpecs)) {
      files.add(jsonSpecs);
    }
    return files;
  }

  static Path jsonSpecsIn(Path folder) {
    return folder.resolve(Checkers.OWN_FOLDER).resolve(JSON_SPECS);
  }

  private Found readSettings(Path file, Path root) {
    List<Problem> errors = new ArrayList<>();
    Optional<String> text = read(file, errors);
    if (text.isEmpty()) {
      return new Found(Settings.DEFAULT, errors, Set.of());
    }
    SettingsFile parsed = new SettingsFile(file, text.get());
    errors.addAll(parsed.errors);
    Set<Path> inputs = new HashSet<>(parsed.inputs);
    for (String rule : unknownRules(parsed.settings, root, inputs)) {
      errors.add(new Problem(parsed.locationOfRule(rule), "no monitor has a rule '" + rule + "'"));
    }
    return new Found(parsed.settings, errors, inputs);
  }

  /** A rule may come from a monitor anywhere in the project, which is searched only as needed. */
  private Set<String> unknownRules(Settings settings, Path root, Set<Path> inputs) {
    Set<String> unknown = new TreeSet<>(settings.rules().keySet());
    if (!unknown.isEmpty()) {
      unknown.removeAll(rules(List.of(), settings));
    }
    if (!unknown.isEmpty()) {
      Set<Path> files =
          new TreeSet<>(
              Checkers.filesFor(
                  root.resolve(FileKind.SETTINGS_NAME), Objects.requireNonNull(root.getRoot())));
      SourceTree.walk(root, _ -> false).files().stream()
          .filter(Checkers::isCheckerFile)
          .forEach(files::add);
      inputs.addAll(files);
      unknown.removeAll(rules(files, settings));
    }
    return unknown;
  }

  private Set<String> rules(Collection<Path> checkerFiles, Settings settings) {
    return checkers.get(readAll(checkerFiles, new ArrayList<>()), settings.budget()).join().rules();
  }

  private Map<Path, String> readAll(Collection<Path> files, List<Problem> errors) {
    Map<Path, String> all = new LinkedHashMap<>();
    files.forEach(file -> read(file, errors).ifPresent(text -> all.put(file, text)));
    return all;
  }

  private Optional<String> read(Path file, List<Problem> errors) {
    try {
      if (!texts.containsKey(file)) {
        texts.put(file, unsaved.containsKey(file) ? unsaved.get(file) : SourceText.read(file));
      }
      return Optional.ofNullable(texts.get(file));
    } catch (IOException e) {
      errors.add(
          new Problem(
              Location.at(file.toString(), 1, 1), "cannot be read: " + IoErrors.describe(e)));
      return Optional.empty();
    }
  }
}
