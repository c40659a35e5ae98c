package dev.vigil.workspace;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.analysis.Budget;
import dev.vigil.report.Analysis;
import dev.vigil.report.Severity;
import dev.vigil.source.IoErrors;
import dev.vigil.source.JsonFile;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.spec.Soundness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One {@code vigil.json}. If its schema rejects it, the defaults apply. */
final class SettingsFile {
  private static final String SCHEMA = "/schemas/settings.schema.json";
  private static final int VERSION = 1;

  final Settings settings;
  final List<Problem> errors = new ArrayList<>();

  /** The paths that it names, on whose presence its errors depend. */
  final Set<Path> inputs = new HashSet<>();

  private final Path file;
  private final JsonFile json;

  SettingsFile(Path file, String text) {
    this.file = file;
    this.json = JsonFile.parse(file, text, SCHEMA);
    if (json.root().path("version").asInt() > VERSION) {
      errors.add(
          json.problem(
              "/version",
              "these settings are for a newer Vigil; this one reads version " + VERSION));
    } else {
      errors.addAll(json.problems());
    }
    this.settings = errors.isEmpty() ? read() : Settings.DEFAULT;
  }

  Location locationOfRule(String rule) {
    return json.location(JsonPointer.compile("/rules").appendProperty(rule).toString());
  }

  private Settings read() {
    Optional<Path> database = existingPath("/c/compileCommands");

    JsonNode budgets = json.root().path("budgets");
    return new Settings(
        rules(),
        json.root().path("findings").asText().equals("possible"),
        analyses(),
        exclusions(),
        new Settings.Build(database, cFlags(), classPath()),
        specs(),
        existingPath("/invariants/grammar"),
        json.root().at("/editor/verdictHints").asBoolean(),
        new Budget(
            budgets.path("steps").asInt(Budget.DEFAULT.steps()),
            budgets.path("solver").asInt(Budget.DEFAULT.solverUnits())),
        budgets.optional("seconds").map(JsonNode::asInt),
        budgets.optional("megabytes").map(JsonNode::asInt));
  }

  private Set<Analysis> analyses() {
    JsonNode named = json.root().path("analyses");
    return named.isMissingNode()
        ? Settings.DEFAULT.analyses()
        : named
            .valueStream()
            .map(name -> Analysis.valueOf(name.asText().toUpperCase(Locale.ROOT)))
            .collect(Collectors.toUnmodifiableSet());
  }

  private Settings.Specs specs() {
    return new Settings.Specs(
        IntStream.range(0, json.root().at("/specs/paths").size())
            .mapToObj(i -> existingPath("/specs/paths/" + i))
            .flatMap(Optional::stream)
            .toList(),
        Soundness.named(json.root().at("/specs/soundness").asText())
            .orElse(Settings.DEFAULT.specs().soundness()));
  }

  private List<String> cFlags() {
    List<String> flags = json.root().at("/c/flags").valueStream().map(JsonNode::asText).toList();
    for (int i = 0; i < flags.size(); i++) {
      boolean mayBeAValue = i > 0 && flags.get(i - 1).startsWith("-");
      if (!flags.get(i).startsWith("-") && !mayBeAValue) {
        errors.add(json.problem("/c/flags/" + i, "not a flag: it does not start with '-'"));
      }
    }
    return flags;
  }

  private Map<String, Optional<Severity>> rules() {
    Map<String, Optional<Severity>> rules = new HashMap<>();
    for (Map.Entry<String, JsonNode> rule : json.root().path("rules").properties()) {
      String level = rule.getValue().asText().toUpperCase(Locale.ROOT);
      rules.put(
          rule.getKey(),
          level.equals("OFF") ? Optional.empty() : Optional.of(Severity.valueOf(level)));
    }
    return rules;
  }

  private Exclusions exclusions() {
    List<String> valid = new ArrayList<>();
    JsonNode patterns = json.root().path("exclude");
    for (int i = 0; i < patterns.size(); i++) {
      try {
        String pattern = withSlashes(patterns.get(i));
        var _ = Exclusions.matcher(pattern);
        valid.add(pattern);
      } catch (PatternSyntaxException e) {
        errors.add(json.problem("/exclude/" + i, "not a glob: " + e.getDescription()));
      }
    }
    return new Exclusions(valid);
  }

  private List<Path> classPath() {
    List<Path> entries = new ArrayList<>();
    for (int i = 0; i < json.root().at("/java/classPath").size(); i++) {
      String pointer = "/java/classPath/" + i;
      String name = withSlashes(json.root().at(pointer));
      if (name.equals("*") || name.endsWith("/*")) {
        existingPath(pointer, name.substring(0, name.length() - 1))
            .ifPresent(folder -> entries.addAll(jars(pointer, folder)));
      } else {
        existingPath(pointer).ifPresent(entries::add);
      }
    }
    return entries;
  }

  private List<Path> jars(String pointer, Path folder) {
    try {
      return Folders.list(folder).stream().filter(each -> Folders.hasEnding(each, ".jar")).toList();
    } catch (IOException e) {
      errors.add(json.problem(pointer, "cannot list " + folder + ": " + IoErrors.describe(e)));
      return List.of();
    }
  }

  private Optional<Path> existingPath(String pointer) {
    JsonNode name = json.root().at(pointer);
    return name.isMissingNode() ? Optional.empty() : existingPath(pointer, withSlashes(name));
  }

  private Optional<Path> existingPath(String pointer, String name) {
    try {
      Path path = file.resolveSibling(name).normalize();
      inputs.add(path);
      if (Files.exists(path)) {
        return Optional.of(path);
      }
      errors.add(json.problem(pointer, path + " does not exist"));
    } catch (InvalidPathException e) {
      errors.add(json.problem(pointer, "not a path: " + e.getReason()));
    }
    return Optional.empty();
  }

  /** Settings are shared between systems, so a path written on Windows must work everywhere. */
  private static String withSlashes(JsonNode path) {
    return path.asText().replace('\\', '/');
  }
}
