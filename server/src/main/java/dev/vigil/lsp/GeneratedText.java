package dev.vigil.lsp;

import dev.vigil.report.Insertion;
import dev.vigil.report.Invariant;
import dev.vigil.report.Offers;
import dev.vigil.report.SpecFiles;
import dev.vigil.report.Verdict;
import dev.vigil.source.Location;
import dev.vigil.source.Rewriter;
import dev.vigil.workspace.engine.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.lsp4j.CodeActionKind;

/** The actions that write specs, loop invariants and tests. */
final class GeneratedText {
  private static final String REWRITE = CodeActionKind.RefactorRewrite;

  private final View view;
  private final Location selection;
  private final List<Action> actions = new ArrayList<>();

  private GeneratedText(View view, Location selection) {
    this.view = view;
    this.selection = selection;
  }

  static List<Action> actions(View view, Location selection) {
    GeneratedText text = new GeneratedText(view, selection);
    for (Verdict verdict : view.conclusions().verdicts()) {
      verdict.offers().tests().forEach(text::test);
      text.contract(verdict);
      verdict.offers().calls().forEach(text::candidates);
    }
    view.conclusions().invariants().forEach(text::invariant);
    Set<String> titles = new HashSet<>();
    return text.actions.stream().filter(action -> titles.add(action.title())).toList();
  }

  private boolean isOnLineOf(Location place) {
    return view.holds(place) && place.line() == selection.line();
  }

  private void contract(Verdict verdict) {
    Offers.Spec spec = verdict.offers().contract();
    if (spec == null || !isOnLineOf(verdict.location())) {
      return;
    }
    String title = "Generate spec of " + verdict.function();
    if (!spec.comment().isEmpty()) {
      insert(
          title + " as a comment",
          new Insertion.Declarations(view.text()).above(verdict.location(), spec.comment()));
    }
    if (!spec.json().isEmpty()) {
      addToSpecFile(title, spec);
    }
  }

  private void candidates(Offers.Call call) {
    if (call.location().touches(selection)) {
      for (Offers.Spec spec : call.candidates()) {
        addToSpecFile("Specify " + call.callee() + " (" + spec.title() + ")", spec);
      }
    }
  }

  private void addToSpecFile(String title, Offers.Spec spec) {
    Event.Preferences preferences = view.analysed().preferences();
    if (preferences == null || (spec.json().isEmpty() && spec.entry().isEmpty())) {
      return;
    }
    boolean isJson = !spec.json().isEmpty();
    Path file = Path.of(isJson ? preferences.jsonSpecs() : preferences.textSpecs());
    Rewriter addition =
        text -> {
          String more =
              isJson
                  ? SpecFiles.withJson(file, text, List.of(spec))
                  : SpecFiles.withEntries(text, List.of(spec));
          if (more.equals(text)) {
            throw new IOException(file + " already has a spec of " + spec.name());
          }
          return more;
        };
    actions.add(
        new Action(
            title + " in " + file.getFileName(),
            REWRITE,
            new Action.Rewrite(file, addition, false)));
  }

  private void test(Offers.Test test) {
    if (isOnLineOf(test.fault())) {
      Path file = test.file();
      actions.add(
          new Action(
              "Make a test of this bug in " + file.getFileName(),
              CodeActionKind.QuickFix,
              new Action.Rewrite(file, test::into, true)));
    }
  }

  private void invariant(Invariant invariant) {
    if (isOnLineOf(invariant.location())) {
      Insertion.aboveLoop(view.text(), invariant)
          .ifPresent(
              insertion ->
                  insert("Insert loop invariant " + Lenses.shortened(invariant.text()), insertion));
    }
  }

  private void insert(String title, Insertion insertion) {
    Location place = view.text().location(insertion.offset(), insertion.offset());
    actions.add(new Action(title, REWRITE, new Action.Replace(place, insertion.text())));
  }
}
