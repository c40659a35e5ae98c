package dev.vigil.workspace;

import static dev.vigil.source.FileKind.MONITOR_ENDING;
import static dev.vigil.source.FileKind.SPEC_ENDING;

import dev.vigil.analysis.Budget;
import dev.vigil.analysis.monitor.Monitor;
import dev.vigil.analysis.monitor.MonitorAnalysis;
import dev.vigil.analysis.monitor.MonitorReader;
import dev.vigil.source.FileKind;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.Resources;
import dev.vigil.source.SourceText;
import dev.vigil.spec.Shipped;
import dev.vigil.spec.Spec;
import dev.vigil.spec.SpecLibrary;
import dev.vigil.spec.SpecParser;
import dev.vigil.spec.Specs;
import dev.vigil.spec.UcCruxFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** The monitors and specs in force for some files: the built-in ones and the workspace's own. */
public final class Checkers {
  static final String OWN_FOLDER = ".vigil";

  static final List<String> BUILT_IN_MONITORS =
      List.of("memory", "resources", "locks", "lock-upgrade", "semaphores", "atomic", "interrupts");

  private final Map<String, Monitor> monitors = new LinkedHashMap<>();
  private final List<Spec> specs = new ArrayList<>();
  private final List<UcCruxFile> jsonSpecs = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  private final List<Map.Entry<String, Location>> effectsUsed = new ArrayList<>();

  private Checkers() {}

  static boolean isCheckerFile(Path file) {
    return FileKind.of(file) == FileKind.CHECKER;
  }

  /**
   * Those in the source's folder, in each folder above it up to the root, and in their own folders.
   */
  public static List<Path> filesFor(Path source, Path root) {
    List<Path> files = new ArrayList<>();
    for (Path folder = source.getParent();
        folder != null && folder.startsWith(root);
        folder = folder.getParent()) {
      files.addAll(filesIn(folder));
      files.addAll(filesIn(folder.resolve(OWN_FOLDER)));
    }
    return files;
  }

  /** A file with mistakes is reported and left out; where two disagree, the deeper one wins. */
  public static Checkers load(Map<Path, String> texts) {
    Checkers checkers = new Checkers();
    // The tests hold these against the schema, so that no start has to load the validator.
    for (String name : BUILT_IN_MONITORS) {
      checkers.addMonitor(
          JsonFile.parse(
              Path.of(name + MONITOR_ENDING), Resources.text("/monitors/" + name + MONITOR_ENDING)),
          (_, _) -> {});
    }
    texts.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparingInt(Path::getNameCount)
                    .thenComparing(Comparator.naturalOrder())))
        .forEach(
            file -> checkers.add(file.getKey(), SourceText.withoutByteOrderMark(file.getValue())));
    checkers.checkEffects();
    return checkers;
  }

  public List<Problem> problems() {
    return List.copyOf(problems);
  }

  public Set<String> rules() {
    Set<String> rules = new TreeSet<>();
    monitors.values().forEach(monitor -> rules.addAll(monitor.rules()));
    return rules;
  }

  public MonitorAnalysis analysis(Budget budget) {
    List<Spec> all = new ArrayList<>(specs);
    all.removeIf(Spec::onlyForProofs);
    all.addAll(Shipped.forMonitors());
    return new MonitorAnalysis(List.copyOf(monitors.values()), new Specs(all), budget);
  }

  /** What proofs use. */
  public SpecLibrary library() {
    return new SpecLibrary(specs, jsonSpecs);
  }

  private void add(Path file, String text) {
    if (Folders.hasEnding(file, MONITOR_ENDING)) {
      JsonFile json = JsonFile.parse(file, text, MonitorReader.SCHEMA);
      addMonitor(json, (effect, at) -> effectsUsed.add(Map.entry(effect, json.location(at))));
    } else if (!Folders.hasEnding(file, SPEC_ENDING)) {
      jsonSpecs.addFirst(new UcCruxFile(file, text));
      problems.addAll(jsonSpecs.getFirst().problems());
    } else if (SpecParser.looksLikeSpecs(text)
        || file.endsWith(Path.of(OWN_FOLDER).resolve(file.getFileName()))) {
      SpecParser.Parsed parsed = SpecParser.file(file.toString(), text);
      specs.addAll(0, parsed.specs());
      problems.addAll(parsed.problems());
      effectsUsed.addAll(parsed.effectsForMonitors().entrySet());
    }
  }

  private void addMonitor(JsonFile json, BiConsumer<String, String> effects) {
    MonitorReader.read(json, problems, effects)
        .ifPresent(monitor -> monitors.put(monitor.name(), monitor));
  }

  /** A misspelt effect would switch a checker off without a word. */
  private void checkEffects() {
    for (Map.Entry<String, Location> use : effectsUsed) {
      String effect = use.getKey();
      if (monitors.values().stream().noneMatch(monitor -> monitor.listensTo(effect))) {
        problems.add(
            new Problem(use.getValue(), "no monitor listens to the effect '" + effect + "'"));
      }
    }
  }

  private static List<Path> filesIn(Path folder) {
    return Folders.children(folder).stream()
        .filter(Checkers::isCheckerFile)
        .filter(Files::isRegularFile)
        .toList();
  }
}
