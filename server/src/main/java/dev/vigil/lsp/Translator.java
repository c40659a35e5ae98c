package dev.vigil.lsp;

import dev.vigil.protocol.Trace;
import dev.vigil.report.Display;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Outcome;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.source.Location;
import dev.vigil.source.SavedTexts;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.engine.Installation;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticCodeDescription;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/**
 * Puts results into the protocol's terms. It remembers files that it reads, so make one per use.
 */
final class Translator {
  private static final String SOURCE = "vigil";

  private final Map<String, Document> documents;
  private final Encoding encoding;
  private final SavedTexts saved = new SavedTexts();

  Translator(Map<String, Document> documents, Encoding encoding) {
    this.documents = documents;
    this.encoding = encoding;
  }

  List<Diagnostic> diagnostics(FileResult result) {
    String file = result.file();
    List<Diagnostic> diagnostics = new ArrayList<>();
    result.findings().forEach(finding -> diagnostics.add(finding(file, finding)));
    if (result.outcome() == Outcome.SKIPPED) {
      diagnostics.add(
          diagnostic(
              Location.at(file, 1, 1),
              "not analysed: " + result.reason(),
              DiagnosticSeverity.Warning));
    }
    return diagnostics;
  }

  /** What the lenses say, for editors that show none. */
  List<Diagnostic> verdicts(View view) {
    return Lenses.of(view, false).stream()
        .filter(lens -> !lens.getCommand().getTitle().equals(Lenses.WAITING))
        .map(
            lens ->
                new Diagnostic(
                    lens.getRange(), lens.getCommand().getTitle(), DiagnosticSeverity.Hint, SOURCE))
        .toList();
  }

  Diagnostic remark(Remark remark) {
    return diagnostic(remark.problem().location(), remark.problem().message(), remark.severity());
  }

  Trace trace(Finding finding) {
    List<Trace.Step> steps =
        finding.trace().stream()
            .map(step -> new Trace.Step(location(step.location()), step.message(), step.depth()))
            .toList();
    return new Trace(finding.id(), finding.rule(), finding.function(), finding.message(), steps);
  }

  /** Where a file shows a finding, whose fault may lie in text that the file includes. */
  static Location place(Document document, Finding finding) {
    String file = document.file;
    if (finding.location().file().equals(file)) {
      return finding.location();
    }
    return finding.trace().reversed().stream()
        .map(Finding.Step::location)
        .filter(location -> location.file().equals(file))
        .findFirst()
        .or(() -> first(document, "\\b" + Pattern.quote(finding.function()) + "(?=\\s*\\()"))
        .or(() -> first(document, Pattern.quote(new File(finding.location().file()).getName())))
        .orElse(Location.at(file, 1, 1));
  }

  private static Optional<Location> first(Document document, String pattern) {
    return Pattern.compile(pattern)
        .matcher(document.text.text())
        .results()
        .findFirst()
        .map(match -> document.text.location(match.start(), match.end()));
  }

  Diagnostic finding(String file, Rated rated) {
    Finding finding = rated.finding();
    DiagnosticSeverity severity =
        switch (rated.severity()) {
          case ERROR -> DiagnosticSeverity.Error;
          case WARNING -> DiagnosticSeverity.Warning;
          case INFO -> DiagnosticSeverity.Information;
          case HINT -> DiagnosticSeverity.Hint;
        };
    Location place =
        Optional.ofNullable(documents.get(file))
            .map(it -> place(it, finding))
            .orElse(finding.location());
    String origin = finding.location().file().equals(file) ? "" : "in " + finding.function() + ": ";
    Diagnostic diagnostic = diagnostic(place, origin + message(rated), severity);
    diagnostic.setCode(finding.rule());
    diagnostic.setData(Map.of("id", finding.id()));
    Installation.file("docs/rules/" + finding.rule() + ".md")
        .ifPresent(
            page ->
                diagnostic.setCodeDescription(
                    new DiagnosticCodeDescription(page.toUri().toString())));
    diagnostic.setRelatedInformation(
        finding.trace().stream().map(step -> related(step.location(), step.message())).toList());
    return diagnostic;
  }

  private static String message(Rated rated) {
    StringBuilder message = new StringBuilder(rated.finding().message());
    if (rated.review().count() > 1) {
      message.append(" (stands for ").append(rated.review().count()).append(" findings)");
    }
    rated.review().judgements().forEach(each -> message.append(" (" + each.summary() + ")"));
    return message.toString();
  }

  private Diagnostic diagnostic(Location location, String message, DiagnosticSeverity severity) {
    return new Diagnostic(range(location), Display.harmless(message), severity, SOURCE);
  }

  private DiagnosticRelatedInformation related(Location location, String message) {
    return new DiagnosticRelatedInformation(location(location), Display.harmless(message));
  }

  private org.eclipse.lsp4j.Location location(Location location) {
    return new org.eclipse.lsp4j.Location(uri(location.file()), range(location));
  }

  String uri(String file) {
    Document document = documents.get(file);
    return document != null ? document.uri : Uris.of(file);
  }

  Range range(Location location) {
    return new Range(
        position(location.file(), location.line(), location.column()),
        position(location.file(), location.endLine(), location.endColumn()));
  }

  private Position position(String file, int line, int column) {
    Document document = documents.get(file);
    Optional<SourceText> text =
        document != null
            ? Optional.of(document.text)
            : encoding == Encoding.UTF_16 ? Optional.empty() : saved.of(file);
    return text.map(known -> encoding.position(known, line, column))
        .orElseGet(() -> new Position(Math.max(line - 1, 0), Math.max(column - 1, 0)));
  }
}
