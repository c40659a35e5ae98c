package dev.vigil.cli;

import dev.vigil.report.Analysis;
import dev.vigil.report.Display;
import dev.vigil.report.FileResult;
import dev.vigil.report.Finding;
import dev.vigil.source.FileKind;
import dev.vigil.triage.NamedTrace;
import dev.vigil.triage.TraceFiles;
import dev.vigil.workspace.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Finds the traces that a command is about: in files of traces, and by analysing sources. */
final class TraceSearch {
  static final String TRACE_HELP =
      "A finding as FILE:LINE, FILE:LINE:RULE or its id; a witness; or REPORT#ID.";

  private static final Pattern PLACE =
      Pattern.compile("(.+?):(\\d+)(?::(\\d+))?(?::([^:/\\\\]+))?");
  private static final Pattern ID = Pattern.compile("[0-9a-f]{16}");

  @Option(names = "-p", paramLabel = "DIR", description = "As for 'vigil check'.")
  @Nullable Path database;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "ANALYSIS",
      description = "As for 'vigil check'.")
  List<Analysis> only = new ArrayList<>();

  private final Console console;
  private final Supplier<Engine> engines;
  private final List<String> cFlags;
  private final TraceFiles files;
  private final Map<List<Path>, List<NamedTrace>> analysed = new HashMap<>();

  TraceSearch(Console console, Supplier<Engine> engines, List<String> cFlags) {
    this.console = console;
    this.engines = engines;
    this.cFlags = cFlags;
    this.files = new TraceFiles(console.directory());
  }

  /**
   * Where to look for traces like the named one: the paths, or else the folder of a witness or
   * report, or the working directory.
   */
  List<Path> around(String name, List<Path> paths) {
    if (!paths.isEmpty()) {
      return paths.stream().map(this::absolute).toList();
    }
    Matcher place = PLACE.matcher(name);
    Path file = place.matches() ? absolute(Path.of(place.group(1))) : fileOf(name);
    boolean isSource = !TraceFiles.mayHoldTraces(file);
    return List.of(
        isSource && file.startsWith(console.directory())
            ? console.directory()
            : file.resolveSibling(""));
  }

  /**
   * @param around the sources to analyse with a finding's own
   * @throws IOException unless the name stands for exactly one
   */
  NamedTrace one(String name, List<Path> around) throws IOException, InterruptedException {
    Matcher place = PLACE.matcher(name);
    List<NamedTrace> found;
    if (!place.matches() && TraceFiles.mayHoldTraces(fileOf(name))) {
      String whole = console.absolute(Path.of(name));
      boolean isPart = !whole.equals(fileOf(name).toString());
      found =
          read(fileOf(name)).stream().filter(each -> !isPart || each.name().equals(whole)).toList();
    } else if (place.matches()) {
      Path file = absolute(Path.of(place.group(1)));
      List<Path> paths = new ArrayList<>(around);
      if (paths.stream().noneMatch(file::startsWith)) {
        paths.add(file);
      }
      found = findings(paths).stream().filter(each -> isAt(each.finding(), file, place)).toList();
    } else if (ID.matcher(name).matches()) {
      found =
          findings(around.isEmpty() ? List.of(console.directory()) : around).stream()
              .filter(each -> each.finding() != null && each.finding().id().equals(name))
              .toList();
    } else {
      throw new IOException("'" + name + "' names no trace. " + TRACE_HELP);
    }
    if (found.size() != 1) {
      throw new IOException(
          found.isEmpty()
              ? "there is no finding or witness '" + name + "'"
              : "'"
                  + name
                  + "' is ambiguous: "
                  + String.join("; ", found.stream().limit(5).map(this::choice).toList()));
    }
    return found.getFirst();
  }

  /** Witnesses are read one at a time, as there may be very many. */
  void each(List<Path> paths, Consumer<NamedTrace> action)
      throws IOException, InterruptedException {
    List<Path> sources = new ArrayList<>();
    for (Path path : paths) {
      boolean isFolder = Files.isDirectory(path);
      if (isFolder || FileKind.of(path).isSource()) {
        sources.add(path);
      }
      for (Path file : isFolder ? TraceFiles.in(path) : List.of(path)) {
        try {
          if (!FileKind.of(file).isSource()) {
            read(file).forEach(action);
          }
        } catch (IOException e) {
          console.complain("skipped " + e.getMessage());
        }
      }
    }
    findings(sources).forEach(action);
  }

  String describe(NamedTrace trace) {
    String name = Display.path(trace.name(), console.directory());
    return trace.summary().isEmpty() ? name : name + ": " + trace.summary();
  }

  private String choice(NamedTrace trace) {
    return describe(trace) + (trace.finding() == null ? "" : ", id " + trace.finding().id());
  }

  private static boolean isAt(@Nullable Finding finding, Path file, Matcher place) {
    return finding != null
        && finding.location().file().equals(file.toString())
        && place.group(2).equals(Integer.toString(finding.location().line()))
        && (place.group(3) == null
            || place.group(3).equals(Integer.toString(finding.location().column())))
        && (place.group(4) == null || place.group(4).equals(finding.rule()));
  }

  private List<NamedTrace> read(Path file) throws IOException {
    try {
      return files.read(file);
    } catch (IOException e) {
      throw new IOException(
          Display.path(file.toString(), console.directory()) + ": " + e.getMessage(), e);
    }
  }

  private List<NamedTrace> findings(List<Path> paths) throws IOException, InterruptedException {
    List<NamedTrace> known = analysed.get(paths);
    if (known != null || paths.isEmpty()) {
      return known == null ? List.of() : known;
    }
    InputOptions inputs = new InputOptions(console, engines, cFlags);
    inputs.paths = paths;
    inputs.database = database;
    inputs.analysis.only = only;
    TriageOptions.Gate gate = new TriageOptions().open(console, inputs.named());
    List<Finding> findings = new ArrayList<>();
    for (FileResult result : gate.withDistinctIds(gate.review(inputs.run(Set.of()).results()))) {
      if (result.outcome() == FileResult.Outcome.SKIPPED) {
        console.complain("skipped " + result.file() + ": " + result.reason());
      }
      result.findings().forEach(rated -> findings.add(rated.finding()));
    }
    findings.sort(Comparator.comparing(Finding::location));
    List<NamedTrace> traces = findings.stream().map(NamedTrace::of).toList();
    analysed.put(paths, traces);
    return traces;
  }

  private Path fileOf(String name) {
    Path whole = absolute(Path.of(name));
    return Files.exists(whole) ? whole : absolute(Path.of(name.replaceFirst("#[^#/]*$", "")));
  }

  private Path absolute(Path path) {
    return Path.of(console.absolute(path));
  }
}
