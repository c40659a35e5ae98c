package dev.vigil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.report.JsonReport;
import dev.vigil.report.Report;
import dev.vigil.report.TextReport;
import dev.vigil.source.FileKind;
import dev.vigil.source.WholeFiles;
import dev.vigil.triage.html.HtmlReport;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how results are reported, and the report that they describe. */
final class ReportOptions {
  enum Format {
    TEXT,
    JSON,
    SARIF,
    HTML,
    SHARD
  }

  interface Content {
    void write(Writer out, boolean colour) throws IOException;
  }

  @Mixin TriageOptions triage = new TriageOptions();

  @Option(
      names = "--verdicts",
      negatable = true,
      description =
          "List each verdict, assertion and invariant in text; by default only for one file or"
              + " for entry points.")
  @Nullable Boolean listsVerdicts;

  @Option(
      names = "--format",
      paramLabel = "text|json|sarif|html",
      description = "By default text. Give shard to write a file for `vigil merge`.")
  Format format = Format.TEXT;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write there, not to stdout.")
  @Nullable Path output;

  private final Console console;

  ReportOptions(Console console) {
    this.console = console;
  }

  /** What the format needs of the analyses. */
  Set<Detail> details() {
    return format == Format.HTML ? Set.of(Detail.EXPLORATIONS) : Set.of();
  }

  /**
   * Reviews and writes the results, and gives the exit status.
   *
   * @param mayBeEmpty whether it can be right that nothing was analysed
   */
  int finish(TriageOptions.Gate gate, InputOptions.Run run, boolean mayBeEmpty) throws IOException {
    List<FileResult> results = gate.review(run.results());
    Report report = Report.of(gate.withDistinctIds(results), run.errors());
    write(
        (out, colour) -> {
          switch (format) {
            case TEXT ->
                TextReport.write(
                    report, console.directory(), colour, listsVerdicts(report, run), out);
            case JSON -> JsonReport.write(report, console.directory(), out);
            case SARIF -> gate.writeSarif(Report.of(results, run.errors()), out);
            case SHARD -> throw new IllegalStateException("a shard is written before triage");
            case HTML -> HtmlReport.write(report, results, console.directory(), out);
          }
        });
    gate.export(report);

    List<String> complaints = mayBeEmpty ? List.of() : run.complaints(report);
    complaints.forEach(console::complain);
    return complaints.isEmpty() && report.errors().isEmpty()
        ? gate.status(report)
        : VigilCommand.TROUBLE;
  }

  boolean isUsable() {
    return output == null || isWritable(output, console);
  }

  static boolean isWritable(Path output, Console console) {
    boolean usable = true;
    if (!Files.isDirectory(console.directory().resolve(output).resolveSibling(""))) {
      console.complain("-o: the folder of " + output + " does not exist");
      usable = false;
    }
    if (FileKind.of(output) != FileKind.OTHER) {
      console.complain(
          "-o: "
              + output
              + " is the name of a source or of settings, which a report must not replace");
      usable = false;
    }
    return usable;
  }

  void write(Content content) throws IOException {
    if (output == null) {
      write(
          content,
          console.out(),
          console.standard() && format == Format.TEXT && Ansi.AUTO.enabled());
    } else if (format == Format.SARIF && isReplaceable(Path.of(console.absolute(output)))) {
      // It may be the baseline, which a failure must leave as it was.
      ByteArrayOutputStream log = new ByteArrayOutputStream();
      write(content, log, false);
      WholeFiles.write(Path.of(console.absolute(output)), log.toByteArray());
    } else {
      try (OutputStream file = new FileOutputStream(console.absolute(output))) {
        write(content, file, false);
      }
    }
  }

  /** A device is not, nor is a file that is mounted by itself or lies in a read-only folder. */
  private static boolean isReplaceable(Path file) throws IOException {
    Path folder = file.resolveSibling("");
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && Files.isWritable(folder)
        && Files.getFileStore(file).equals(Files.getFileStore(folder));
  }

  private static void write(Content content, OutputStream stream, boolean colour)
      throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    content.write(out, colour);
    out.flush();
  }

  private boolean listsVerdicts(Report report, InputOptions.Run run) {
    return listsVerdicts != null
        ? listsVerdicts
        : report.files() == 1 || !run.entryPoints().isEmpty();
  }
}
