package dev.vigil.cli;

import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Report;
import dev.vigil.report.Severity;
import dev.vigil.source.SavedTexts;
import dev.vigil.source.SourceText;
import dev.vigil.triage.Export;
import dev.vigil.triage.Triage;
import dev.vigil.triage.ci.Baseline;
import dev.vigil.triage.ci.Changes;
import dev.vigil.triage.ci.Fingerprints;
import dev.vigil.triage.ci.SarifReport;
import dev.vigil.triage.ci.SourceRoot;
import dev.vigil.triage.mark.MarkStore;
import dev.vigil.workspace.engine.Installation;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code check} that say which results count, and what they do to one run. */
final class TriageOptions {
  enum Threshold {
    ERROR,
    WARNING,
    INFO,
    HINT,
    NEVER
  }

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "An earlier SARIF report: only what is new is shown, and fails.")
  List<Path> baselines = new ArrayList<>();

  @Option(
      names = "--fail-on",
      paramLabel = "SEVERITY",
      description = "The least that fails: error, warning, info, hint (the default) or never.")
  Threshold threshold = Threshold.HINT;

  @Option(
      names = "--changed-since",
      paramLabel = "REVISION",
      description = "Check only what differs from this Git revision, and its users.")
  @Nullable String revision;

  @Option(
      names = "--witnesses",
      paramLabel = "DIR",
      description = "Also write a GraphML witness of each finding there.")
  @Nullable Path witnesses;

  /** Reads the baseline and the revision, so that a mistake in them costs no analysis. */
  Gate open(Console console, List<String> named) throws IOException, InterruptedException {
    List<Path> paths = new ArrayList<>();
    for (String path : named) {
      paths.add(Path.of(path));
    }
    return new Gate(console, SourceRoot.of(console.directory(), paths));
  }

  /** One run under these options. */
  final class Gate {
    private final Console console;
    private final SourceRoot root;
    private final @Nullable Baseline baseline;
    private final @Nullable Changes changes;
    private boolean unchanged;

    private Gate(Console console, SourceRoot root) throws IOException, InterruptedException {
      this.console = console;
      this.root = root;
      this.baseline =
          baselines.isEmpty()
              ? null
              : new Baseline(baselines.stream().map(console.directory()::resolve).toList(), root);
      this.changes = revision == null ? null : new Changes(root, revision);
    }

    List<String> select(List<String> files) {
      if (changes == null) {
        return files;
      }
      List<String> affected = changes.affected(files);
      unchanged = affected.isEmpty() && !files.isEmpty();
      console.complain(
          "changes since %s affect %d of %s"
              .formatted(revision, affected.size(), Report.count(files.size(), "file")));
      return affected;
    }

    /** Whether it is right that nothing was analysed. */
    boolean isUnchanged() {
      return unchanged;
    }

    List<FileResult> review(List<FileResult> results) {
      // A cache would hold every source of the run, and each is asked for once.
      List<FileResult> reviewed =
          new Triage(new MarkStore(), file -> new SavedTexts().of(file)).review(results);
      return baseline == null ? reviewed : baseline.compare(reviewed);
    }

    List<FileResult> withDistinctIds(List<FileResult> results) {
      return Fingerprints.withDistinctIds(results, root);
    }

    void export(Report report) throws IOException {
      if (witnesses != null) {
        for (Rated rated : report.findings()) {
          new Export(Installation.version())
              .into(console.directory().resolve(witnesses), rated.finding());
        }
      }
    }

    void writeSarif(Report report, Writer out) throws IOException {
      SarifReport.write(
          report,
          new SarifReport.Context(
              Installation.version(), root, TriageOptions::describe, baseline != null),
          out);
    }

    int status(Report report) {
      for (FileResult skipped : report.skipped()) {
        if (baseline == null || !baseline.skips(skipped.file())) {
          return VigilCommand.TROUBLE;
        }
      }
      for (Rated rated : report.findings()) {
        if (threshold != Threshold.NEVER
            && rated.severity().compareTo(Severity.valueOf(threshold.name())) <= 0) {
          return VigilCommand.FINDINGS;
        }
      }
      return VigilCommand.CLEAN;
    }
  }

  /** The line under the title of the rule's page. */
  private static String describe(String rule) {
    Optional<SourceText> page =
        Installation.file("docs/rules/" + rule + ".md")
            .flatMap(file -> new SavedTexts().of(file.toString()));
    return page.map(text -> text.text().replaceFirst("(?s).*?\\n\\s*(.*?\\.)\\s.*", "$1"))
        .orElse("")
        .replace('\n', ' ');
  }
}
