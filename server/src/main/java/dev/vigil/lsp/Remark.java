package dev.vigil.lsp;

import dev.vigil.report.FileResult;
import dev.vigil.source.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DiagnosticSeverity;

/** A diagnostic that is no finding. It is shown in the file that it is about, open or not. */
record Remark(Problem problem, DiagnosticSeverity severity) {
  /** A missing header or dependency causes thousands, of which the first say it all. */
  private static final int MAX_PROBLEMS = 20;

  static List<Remark> of(FileResult result) {
    return Stream.concat(
            result.errors().stream().map(error -> new Remark(error, DiagnosticSeverity.Error)),
            result.problems().stream()
                .limit(MAX_PROBLEMS)
                .map(problem -> new Remark(problem, DiagnosticSeverity.Information)))
        .toList();
  }

  String file() {
    return problem.location().file();
  }
}
