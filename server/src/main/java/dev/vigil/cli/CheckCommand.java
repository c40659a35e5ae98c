package dev.vigil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.report.JsonReport;
import dev.vigil.report.Report;
import dev.vigil.report.TextReport;
import dev.vigil.source.FileKind;
import dev.vigil.triage.html.HtmlReport;
import dev.vigil.workspace.engine.Engine;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
    JSON,
    SARIF,
    HTML
  }

  private interface Content {
    void write(Writer out, boolean colour) throws IOException;
  }

  @Mixin InputOptions inputs;
  @Mixin TriageOptions triage = new TriageOptions();

  @Option(
      names = "--verdicts",
      negatable = true,
      description =
          "List each verdict, assertion and invariant in text; by default only for one file or"
              + " for entry points.")
  @Nullable Boolean listsVerdicts;

  @Option(names = "--format", paramLabel = "text|json|sarif|html", description = "By default text.")
  Format format = Format.TEXT;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write there, not to stdout.")
  @Nullable Path output;

  @Option(
      names = "--no-cache",
      description = "Reuse no results of earlier runs. This version stores none.")
  boolean noCache;

  private final Console console;

  CheckCommand(Console console, Supplier<Engine> engines, List<String> cFlags) {
    this.console = console;
    this.inputs = new InputOptions(console, engines, cFlags);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!isUsable()) {
      return VigilCommand.TROUBLE;
    }
    TriageOptions.Gate gate = triage.open(console, inputs.named());
    InputOptions.Run run =
        inputs.run(format == Format.HTML ? Set.of(Detail.EXPLORATIONS) : Set.of(), gate::select);
    List<FileResult> results = gate.review(run.results());
    Report report = Report.of(gate.withDistinctIds(results), run.errors());
    write(
        (out, colour) -> {
          switch (format) {
            case TEXT ->
                TextReport.write(report, console.directory(), colour, listsVerdicts(report), out);
            case JSON -> JsonReport.write(report, console.directory(), out);
            case SARIF -> gate.writeSarif(Report.of(results, run.errors()), out);
            case HTML -> HtmlReport.write(report, results, console.directory(), out);
          }
        });
    gate.export(report);

    List<String> complaints =
        gate.isUnchanged() ? List.of() : inputs.complaints(report, run.results());
    complaints.forEach(console::complain);
    return complaints.isEmpty() && report.errors().isEmpty()
        ? gate.status(report)
        : VigilCommand.TROUBLE;
  }

  private boolean isUsable() {
    boolean usable = inputs.isUsable();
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

  private void write(Content content) throws IOException {
    if (output == null) {
      write(
          content,
          console.out(),
          console.standard() && format == Format.TEXT && Ansi.AUTO.enabled());
    } else {
      try (OutputStream file = new FileOutputStream(console.absolute(output))) {
        write(content, file, false);
      }
    }
  }

  private static void write(Content content, OutputStream stream, boolean colour)
      throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    content.write(out, colour);
    out.flush();
  }

  private boolean listsVerdicts(Report report) {
    return listsVerdicts != null
        ? listsVerdicts
        : report.files() == 1 || !inputs.analysis.entryPoints.isEmpty();
  }
}
