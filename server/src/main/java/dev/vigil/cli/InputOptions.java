package dev.vigil.cli;

import static java.util.stream.Collectors.toSet;

import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.report.Report;
import dev.vigil.source.Problem;
import dev.vigil.workspace.engine.BatchDriver;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.Choices;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request.Options;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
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
   * @param files how many results all the shards have together
   * @param plan the same for all the shards of one run
   */
  record Run(
      List<FileResult> results,
      List<Problem> errors,
      List<String> named,
      List<String> entryPoints,
      int files,
      String plan) {
    /** Why an empty list of findings would not mean what it seems to. */
    List<String> complaints(Report report) {
      if (report.files() == 0) {
        return List.of("nothing was analysed: " + whyNothing(report));
      }
      if (entryPoints.isEmpty()) {
        if (report.functions() == 0 && !report.problems().isEmpty()) {
          return List.of("nothing was analysed: no function could be read");
        }
        return List.of();
      }
      Set<String> seen =
          results.stream().flatMap(result -> result.functions().stream()).collect(toSet());
      return entryPoints.stream()
          .filter(name -> !seen.contains(name))
          .map(
              name -> "--entry-points: no function '" + name + "' is defined in the files analysed")
          .toList();
    }

    private String whyNothing(Report report) {
      if (!report.skipped().isEmpty()) {
        return "every input was skipped";
      }
      if (!results.isEmpty()) {
        return "every input is " + results.getFirst().reason();
      }
      return "found no .c, .i or .java file in " + String.join(", ", named);
    }
  }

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

  @Option(names = "--no-cache", description = "Neither reuse results of earlier runs nor keep any.")
  boolean noCache;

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
    return run(details, UnaryOperator.identity(), Shard.WHOLE, List.of());
  }

  /**
   * @param choice picks the files to analyse from those that the paths stand for
   * @param imports files that other runs have exported
   */
  Run run(
      Set<Detail> details, UnaryOperator<List<String>> choice, Shard shard, List<String> imports)
      throws IOException, InterruptedException {
    CachePlace cache = noCache ? null : console.cache().orElse(null);
    return run(options(details, cache, imports, false), choice, shard);
  }

  Run export(Path file, Shard shard) throws IOException, InterruptedException {
    CachePlace unbounded = new CachePlace(file.toString(), Integer.MAX_VALUE);
    return run(options(Set.of(), unbounded, List.of(), true), UnaryOperator.identity(), shard);
  }

  private Options options(
      Set<Detail> details, @Nullable CachePlace cache, List<String> imports, boolean exports) {
    return new Options(
        console.directory().toString(),
        named(),
        database == null ? null : console.absolute(database),
        cFlags,
        analysis.choices(console, details),
        threads,
        cache,
        imports,
        exports);
  }

  private Run run(Options options, UnaryOperator<List<String>> choice, Shard shard)
      throws IOException, InterruptedException {
    try (BatchDriver driver = new BatchDriver(engines)) {
      Event.Discovered found = driver.discover(options);
      List<FileResult> results = new ArrayList<>(shard.index() == 1 ? found.rejected() : List.of());
      found.notices().forEach(console::complain);
      List<String> chosen = choice.apply(found.files());
      List<String> files = shard.select(chosen);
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
      return new Run(
          results,
          found.errors(),
          named(),
          analysis.entryPoints,
          chosen.size() + found.rejected().size(),
          shard.count() == 1 ? "" : plan(options.choices(), chosen));
    }
  }

  /** Leaves out where the files are, which may differ from machine to machine. */
  private String plan(Choices choices, List<String> files) {
    List<Object> parts = new ArrayList<>();
    parts.add(new TreeSet<>(choices.analyses()));
    parts.add(new TreeSet<>(choices.entryPoints()));
    parts.add(choices.wholeProgram() + " " + choices.soundness() + choices.formulas());
    files.stream()
        .sorted()
        .map(File::new)
        .forEach(file -> parts.add(file.getName() + " " + file.length()));
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }

  List<String> named() {
    List<Path> named = paths.isEmpty() ? List.of(console.directory()) : paths;
    return named.stream().map(console::absolute).distinct().toList();
  }
}
