package dev.vigil.cli;

import static java.util.stream.Collectors.toSet;

import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.report.Report;
import dev.vigil.source.Problem;
import dev.vigil.workspace.engine.BatchDriver;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that commands which analyse sources share, and the run that they describe. */
final class InputOptions {
  /**
   * @param errors faults in the settings and build files that were consulted to find the files
   */
  record Run(List<FileResult> results, List<Problem> errors) {}

  @Parameters(
      paramLabel = "PATH",
      description = "Files and folders; by default the working directory.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "-p",
      paramLabel = "DIR",
      description = "The folder of compile_commands.json; searched for when omitted.")
  @Nullable Path database;

  @Mixin AnalysisOptions analysis = new AnalysisOptions();

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Threads; by default one per core.")
  int threads = Runtime.getRuntime().availableProcessors();

  private final Console console;
  private final Supplier<Engine> engines;
  private final List<String> cFlags;

  InputOptions(Console console, Supplier<Engine> engines, List<String> cFlags) {
    this.console = console;
    this.engines = engines;
    this.cFlags = cFlags;
  }

  boolean isUsable() {
    if (threads < 1) {
      console.complain("-j must be at least 1");
    }
    return threads >= 1;
  }

  /**
   * @param details wanted besides those that the options ask for
   */
  Run run(Set<Detail> details) throws IOException, InterruptedException {
    return run(details, UnaryOperator.identity());
  }

  /**
   * @param choice picks the files to analyse from those that the paths stand for
   */
  Run run(Set<Detail> details, UnaryOperator<List<String>> choice)
      throws IOException, InterruptedException {
    Options options =
        new Options(
            console.directory().toString(),
            named(),
            database == null ? null : console.absolute(database),
            cFlags,
            analysis.choices(console, details),
            threads);
    try (BatchDriver driver = new BatchDriver(engines)) {
      Event.Discovered found = driver.discover(options);
      List<FileResult> results = new ArrayList<>(found.rejected());
      found.notices().forEach(console::complain);
      List<String> files = choice.apply(found.files());
      try (Progress progress = new Progress(files.size(), console)) {
        driver.check(
            options,
            files,
            found.files(),
            result -> {
              results.add(result);
              progress.step();
            });
      }
      return new Run(results, found.errors());
    }
  }

  List<String> named() {
    List<Path> named = paths.isEmpty() ? List.of(console.directory()) : paths;
    return named.stream().map(console::absolute).distinct().toList();
  }

  /** Why an empty list of findings would not mean what it seems to. */
  List<String> complaints(Report report, List<FileResult> results) {
    if (report.files() == 0) {
      return List.of("nothing was analysed: " + whyNothing(report, results));
    }
    if (analysis.entryPoints.isEmpty()) {
      if (report.functions() == 0 && !report.problems().isEmpty()) {
        return List.of("nothing was analysed: no function could be read");
      }
      return List.of();
    }
    Set<String> seen =
        results.stream().flatMap(result -> result.functions().stream()).collect(toSet());
    return analysis.entryPoints.stream()
        .filter(name -> !seen.contains(name))
        .map(name -> "--entry-points: no function '" + name + "' is defined in the files analysed")
        .toList();
  }

  private String whyNothing(Report report, List<FileResult> results) {
    if (!report.skipped().isEmpty()) {
      return "every input was skipped";
    }
    if (!results.isEmpty()) {
      return "every input is " + results.getFirst().reason();
    }
    return "found no .c, .i or .java file in " + String.join(", ", named());
  }
}
