package dev.vigil.lsp;

import com.google.gson.JsonParser;
import dev.vigil.protocol.Explorer;
import dev.vigil.protocol.Results;
import dev.vigil.report.Conclusions;
import dev.vigil.report.Exploration;
import dev.vigil.report.ExplorerPage;
import java.util.List;

/** Puts a document's conclusions into the terms of {@code vigil/results}. */
final class Listing {
  private Listing() {}

  static Results of(View view) {
    Conclusions all = view.conclusions();
    return new Results(
        view.document().version,
        all.verdicts().stream()
            .filter(it -> view.holds(it.location()))
            .map(
                it ->
                    new Results.Function(
                        view.range(it.location()),
                        it.function(),
                        it.kind().label(),
                        it.preconditions(),
                        it.assumptions(),
                        it.reason()))
            .toList(),
        all.assertions().stream()
            .filter(it -> view.holds(it.location()))
            .map(
                it ->
                    new Results.Assertion(
                        view.range(it.location()),
                        it.function(),
                        it.status().label(),
                        it.assumptions(),
                        it.reason()))
            .toList(),
        all.invariants().stream()
            .filter(it -> view.holds(it.location()))
            .map(
                it ->
                    new Results.Invariant(
                        view.range(it.location()),
                        it.function(),
                        it.text(),
                        it.variables(),
                        it.assumptions()))
            .toList(),
        all.properties().stream()
            .filter(it -> view.holds(it.location()))
            .map(
                it ->
                    new Results.Property(
                        view.range(it.location()),
                        it.function(),
                        it.formula(),
                        it.status().label(),
                        it.confirmed(),
                        it.states(),
                        it.assumptions(),
                        it.reason()))
            .toList());
  }

  static Explorer explorer(Exploration exploration) {
    return new Explorer(
        exploration.function(),
        ExplorerPage.html(List.of(exploration)),
        JsonParser.parseString(exploration.json()));
  }
}
