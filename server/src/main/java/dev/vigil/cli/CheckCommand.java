package dev.vigil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.vigil.report.FileResult;
import dev.vigil.report.JsonReport;
import dev.vigil.report.Report;
import dev.vigil.report.TextReport;
import dev.vigil.source.FileKind;
import dev.vigil.workspace.engine.BatchDriver;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request.Options;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Analyses C and Java files and prints what it finds.",
    customSynopsis = "vigil check [OPTION...] [PATH...] [-- CFLAG...]",
    sortOptions = false,
    footer =
        "%nExit status: 0 nothing found; 1 findings; 2 wrong usage, broken configuration,%nor something could not be analysed.")
final class CheckCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON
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
      names = "--verdicts",
      negatable = true,
      description =
          "List each verdict, assertion and invariant in text; by default only for one file or"
              + " for entry points.")
  @Nullable Boolean listsVerdicts;

  @Option(names = "--format", paramLabel = "text|json", description = "By default text.")
  Format format = Format.TEXT;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write there, not to stdout.")
  @Nullable Path output;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Threads; by default one per core.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--no-cache",
      description = "Reuse no results of earlier runs. This version stores none.")
  boolean noCache;

  private final Console console;
  private final Supplier<Engine> engines;
  private final List<String> cFlags;

  CheckCommand(Console console, Supplier<Engine> engines, List<String> cFlags) {
    this.console = console;
    this.engines = engines;
    this.cFlags = cFlags;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!isUsable()) {
      return VigilCommand.TROUBLE;
    }
    Options options = options();
    List<FileResult> results = new ArrayList<>();
    Report report;
    try (BatchDriver driver = new BatchDriver(engines)) {
      Event.Discovered found = driver.discover(options);
      results.addAll(found.rejected());
      found.notices().forEach(console::complain);
      try (Progress progress = new Progress(found.files().size(), console)) {
        driver.check(
            options,
            found.files(),
            result -> {
              results.add(result);
              progress.step();
            });
      }
      report = Report.of(results, found.errors());
    }
    write(report);

    List<String> complaints = complaints(report, results);
    complaints.forEach(console::complain);
    if (!complaints.isEmpty() || !report.skipped().isEmpty() || !report.errors().isEmpty()) {
      return VigilCommand.TROUBLE;
    }
    return report.findings().isEmpty() ? VigilCommand.CLEAN : VigilCommand.FINDINGS;
  }

  private boolean isUsable() {
    boolean usable = true;
    if (threads < 1) {
      console.complain("-j must be at least 1");
      usable = false;
    }
    if (output != null
        && !Files.isDirectory(console.directory().resolve(output).resolveSibling(""))) {
      console.complain("-o: the folder of " + output + " does not exist");
      usable = false;
    }
    if (output != null && FileKind.of(output) != FileKind.OTHER) {
      console.complain(
          "-o: "
              + output
              + " is the name of a source or of settings, which a report must not replace");
      usable = false;
    }
    return usable;
  }

  private Options options() {
    List<Path> named = paths.isEmpty() ? List.of(console.directory()) : paths;
    return new Options(
        console.directory().toString(),
        named.stream().map(console::absolute).distinct().toList(),
        database == null ? null : console.absolute(database),
        cFlags,
        analysis.choices(console),
        threads);
  }

  /** Why an empty list of findings would not mean what it seems to. */
  private List<String> complaints(Report report, List<FileResult> results) {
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
    return "found no .c, .i or .java file in " + String.join(", ", options().paths());
  }

  private void write(Report report) throws IOException {
    if (output == null) {
      write(
          report,
          console.out(),
          console.standard() && format == Format.TEXT && Ansi.AUTO.enabled());
    } else {
      try (OutputStream file = new FileOutputStream(console.absolute(output))) {
        write(report, file, false);
      }
    }
  }

  private void write(Report report, OutputStream stream, boolean colour) throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    switch (format) {
      case TEXT ->
          TextReport.write(report, console.directory(), colour, listsVerdicts(report), out);
      case JSON -> JsonReport.write(report, console.directory(), out);
    }
    out.flush();
  }

  private boolean listsVerdicts(Report report) {
    return listsVerdicts != null
        ? listsVerdicts
        : report.files() == 1 || !analysis.entryPoints.isEmpty();
  }
}
