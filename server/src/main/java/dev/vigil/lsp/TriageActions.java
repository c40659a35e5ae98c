package dev.vigil.lsp;

import static org.eclipse.lsp4j.CodeActionKind.QuickFix;

import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.report.Review.Judgement;
import dev.vigil.source.Location;
import dev.vigil.triage.Export;
import dev.vigil.triage.NamedTrace;
import dev.vigil.triage.Suppression;
import dev.vigil.triage.Triage;
import dev.vigil.triage.mark.Draft;
import dev.vigil.triage.mark.MarkFolder;
import dev.vigil.workspace.engine.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Offers to suppress, mark and export the findings under the cursor, and to edit or delete the
 * marks that cover them.
 *
 * @param folders those that are open in the editor
 */
record TriageActions(Collection<String> folders, MarkWatch watch) implements Action.Provider {
  private static final String REASON = "TODO say why";

  @Override
  public List<Action> at(View view, Location selection) {
    List<Rated> findings = new ArrayList<>(view.document().findings());
    findings.sort(Comparator.comparing(rated -> !place(view, rated).touches(selection)));
    List<Action> actions = new ArrayList<>();
    for (Rated rated : findings) {
      if (rated.review().isShown()) {
        suppression(view, rated, selection).ifPresent(actions::add);
      }
      if (sharesLine(place(view, rated), selection)) {
        actions.addAll(onMarks(rated));
        if (rated.review().isShown()) {
          actions.addAll(judgements(rated));
          actions.add(export(rated.finding()));
        }
      }
    }
    Map<String, Action> byTitle = new LinkedHashMap<>();
    actions.forEach(action -> byTitle.putIfAbsent(action.title(), action));
    return List.copyOf(byTitle.values());
  }

  private static Location place(View view, Rated rated) {
    return Translator.place(view.document(), rated.finding());
  }

  private static boolean sharesLine(Location range, Location selection) {
    return range.line() <= selection.endLine() && selection.line() <= range.endLine();
  }

  private static Optional<Action> suppression(View view, Rated rated, Location selection) {
    Finding finding = rated.finding();
    List<Location> steps = new ArrayList<>(List.of(finding.location()));
    finding.trace().forEach(step -> steps.add(step.location()));
    return steps.stream()
        .filter(step -> view.holds(step) && sharesLine(step, selection))
        .findFirst()
        .map(step -> Suppression.insertion(view.text(), step, finding.rule(), REASON))
        .map(
            insertion ->
                new Action(
                    "Suppress " + finding.rule() + " on this line with a comment",
                    QuickFix,
                    new Action.Replace(insertion.at(), insertion.text())));
  }

  private List<Action> judgements(Rated rated) {
    Finding finding = rated.finding();
    if (rated.review().has(Judgement.Kind.BUG)) {
      return List.of();
    }
    String subject = "Mark this " + finding.rule();
    boolean vague = Draft.isVague(NamedTrace.of(finding).trace());
    Draft.Scope wide = vague ? Draft.Scope.FILE : Draft.Scope.PROJECT;
    String all = subject + ", and all like it" + (vague ? " in this file" : "");
    return List.of(
        action(
            all + ", as a false positive",
            () -> mark(finding, Judgement.Kind.FALSE_POSITIVE, wide)),
        action(
            subject + " as a false positive in " + finding.function() + " only",
            () -> mark(finding, Judgement.Kind.FALSE_POSITIVE, Draft.Scope.FUNCTION)),
        action(all + ", as a bug", () -> mark(finding, Judgement.Kind.BUG, wide)));
  }

  private Optional<Path> mark(Finding finding, Judgement.Kind verdict, Draft.Scope scope)
      throws IOException {
    NamedTrace judged = NamedTrace.of(finding);
    MarkFolder folder = markFolder(finding);
    Draft draft =
        Draft.of(judged.trace(), judged.name(), folder)
            .verdict(verdict)
            .scope(scope, judged.trace(), folder);
    watch.written(folder.add(judged.title(), draft).file());
    return Optional.empty();
  }

  private List<Action> onMarks(Rated rated) {
    List<Action> actions = new ArrayList<>();
    for (Judgement judgement : rated.review().judgements()) {
      if (judgement.kind() != Judgement.Kind.SUPPRESSED) {
        Path file = Path.of(judgement.source().file());
        actions.add(action("Edit the mark " + file.getFileName(), () -> Optional.of(file)));
        actions.add(action("Delete the mark " + file.getFileName(), () -> delete(file)));
      }
    }
    return actions;
  }

  private Optional<Path> delete(Path mark) throws IOException {
    Files.deleteIfExists(mark);
    watch.look();
    return Optional.empty();
  }

  private Action export(Finding finding) {
    return action(
        "Export the path of this " + finding.rule() + " as a GraphML witness",
        () -> {
          Path folder = markFolder(finding).path().resolveSibling("witnesses");
          return Optional.of(new Export(Installation.version()).into(folder, finding));
        });
  }

  private MarkFolder markFolder(Finding finding) {
    Path folder = Triage.folder(finding.location().file());
    return MarkFolder.near(
        folder,
        folders.stream().map(Path::of).filter(folder::startsWith).findFirst().orElse(folder));
  }

  private static Action action(String title, Action.Job job) {
    return new Action(title, QuickFix, job);
  }
}
