package dev.vigil.lsp;

import dev.vigil.protocol.VigilClient;
import dev.vigil.report.Invariant;
import dev.vigil.report.Property;
import dev.vigil.report.Report;
import dev.vigil.report.Verdict;
import dev.vigil.source.FileKind;
import dev.vigil.source.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** What stands among the code: verdicts and properties as lenses, invariants as inlay hints. */
final class Lenses {
  static final String WAITING = "verifying…";

  private static final int MAX_LENGTH = 100;

  private Lenses() {}

  /**
   * @param clickable whether the client has the commands that {@link VigilClient} names
   */
  static List<CodeLens> of(View view, boolean clickable) {
    String explain = clickable ? VigilClient.EXPLAIN_COMMAND : "";
    String explore = clickable ? VigilClient.EXPLORE_COMMAND : "";
    List<CodeLens> lenses = new ArrayList<>();
    for (Location name : view.analysed().waiting()) {
      if (isDeclared(view, name)) {
        lens(view, name, WAITING, "").ifPresent(lenses::add);
      }
    }
    for (Verdict verdict : view.conclusions().verdicts()) {
      if (isDeclared(view, verdict.location())) {
        lens(view, verdict.location(), title(verdict), explain).ifPresent(lenses::add);
      }
    }
    for (Property property : view.conclusions().properties()) {
      lens(view, property.location(), title(view, property), explore).ifPresent(lenses::add);
    }
    lenses.sort(Comparator.comparingInt(lens -> lens.getRange().getStart().getLine()));
    return lenses;
  }

  /**
   * Java's lambdas and field initialisers are functions too, but a lens on each would be clutter.
   */
  private static boolean isDeclared(View view, Location name) {
    String line = view.text().line(name.endLine());
    String rest = line.substring(Math.min(name.endColumn() - 1, line.length())).stripLeading();
    return FileKind.of(Path.of(name.file())) != FileKind.JAVA || rest.startsWith("(");
  }

  private static String title(Verdict verdict) {
    int assumptions = verdict.assumptions().size();
    return shortened(verdict.summary())
        + (assumptions == 0 ? "" : " (" + Report.count(assumptions, "assumption") + ")");
  }

  /** A formula is named unless it is written on the very line. */
  private static String title(View view, Property property) {
    boolean inSight = view.text().line(property.location().line()).contains(property.formula());
    return (inSight ? "" : shortened(property.formula()) + ": ") + shortened(property.summary());
  }

  private static Optional<CodeLens> lens(View view, Location place, String title, String command) {
    if (!view.holds(place)) {
      return Optional.empty();
    }
    Range range = view.range(place.line() == place.endLine() ? place : place.start());
    List<Object> arguments =
        List.of(
            new TextDocumentPositionParams(
                new TextDocumentIdentifier(view.document().uri), range.getStart()));
    return Optional.of(
        new CodeLens(
            range, new Command(title, command, command.isEmpty() ? null : arguments), null));
  }

  /** Each stands at the end of its loop's first line. */
  static List<InlayHint> hints(View view) {
    List<InlayHint> hints = new ArrayList<>();
    for (Invariant invariant : view.conclusions().invariants()) {
      Location loop = invariant.location();
      if (view.holds(loop)) {
        Range end = view.range(Location.at(loop.file(), loop.line(), Integer.MAX_VALUE));
        InlayHint hint =
            new InlayHint(
                end.getStart(), Either.forLeft("invariant: " + shortened(invariant.text())));
        hint.setPaddingLeft(true);
        hint.setTooltip(Hovers.note(invariant).markup(false));
        hints.add(hint);
      }
    }
    return hints;
  }

  /** As one harmless line that fits beside code. */
  static String shortened(String text) {
    String line = Inert.line(text);
    return line.codePointCount(0, line.length()) <= MAX_LENGTH
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MAX_LENGTH - 1)) + "…";
  }
}
