package dev.vigil.lsp;

import static dev.vigil.report.Report.count;

import dev.vigil.protocol.FileStatus;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.source.Problem;
import java.io.File;

/** Words the state of a document for a status bar. */
final class Statuses {
  private Statuses() {}

  static FileStatus analysing(Document document) {
    return new FileStatus(document.uri, document.version, FileStatus.ANALYSING, "analysing", 0, 0);
  }

  static FileStatus of(Document document, FileResult result, boolean complete) {
    int findings = result.findings().size();
    int problems = result.problems().size() + result.errors().size();
    String state =
        switch (result.outcome()) {
          case ANALYSED -> complete ? FileStatus.DONE : FileStatus.ANALYSING;
          case SKIPPED -> FileStatus.SKIPPED;
          case EXCLUDED -> FileStatus.EXCLUDED;
        };
    String message = result.reason();
    if (result.outcome() == Outcome.ANALYSED) {
      if (message.isEmpty()) {
        message =
            count(findings, "finding") + " in " + count(result.functions().size(), "function");
      }
      if (!complete) {
        message += " so far; verifying";
      }
      if (problems > 0) {
        Problem first =
            (result.errors().isEmpty() ? result.problems() : result.errors()).getFirst();
        message +=
            "; "
                + count(problems, "problem")
                + ", first "
                + name(first.location().file())
                + ":"
                + first.location().line()
                + ": "
                + first.message();
      }
    }
    return new FileStatus(
        document.uri, document.version, state, Inert.line(message), findings, problems);
  }

  static String name(String file) {
    return new File(file).getName();
  }
}
