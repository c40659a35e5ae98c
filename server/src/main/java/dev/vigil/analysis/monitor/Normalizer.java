package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.Summary.Change;
import dev.vigil.analysis.monitor.Summary.Outcome;
import dev.vigil.analysis.monitor.Summary.Requirement;
import dev.vigil.analysis.monitor.Summary.Write;
import dev.vigil.ir.label.Label;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes out of a summary what most edits change but no caller depends on: where the steps are, and
 * how the unknowns are numbered. Callers are redone only if what remains has changed.
 */
final class Normalizer {
  /** The steps that were taken out. */
  final Map<String, Cause> causes = new HashMap<>();

  private final String function;
  private final Map<Term, Term> renamed = new HashMap<>();

  Normalizer(String function) {
    this.function = function;
  }

  Summary normalize(Summary summary) {
    return new Summary(
        summary.requirements().stream().map(this::normalize).toList(),
        summary.outcomes().stream().map(this::normalize).toList(),
        summary.clobbered(),
        summary.escaped(),
        summary.lent(),
        summary.complete());
  }

  private Requirement normalize(Requirement old) {
    Cause cause = link(old.cause(), old.trigger().fault().rule(), old.label());
    return old.with(old.isUsual(), cause);
  }

  private Outcome normalize(Outcome old) {
    Term result = old.result() == null ? null : rename(old.result());
    List<Change> changes = old.changes().stream().map(this::normalize).toList();
    List<Write> writes =
        old.writes().stream()
            .map(write -> new Write(rename(write.address()), rename(write.value())))
            .toList();
    Facts facts =
        new Facts(
            old.facts().all().stream()
                .map(fact -> new Facts.Fact(rename(fact.term()), fact.ranges()))
                .toList());
    return new Outcome(old.thrown(), facts, result, changes, writes);
  }

  private Change normalize(Change old) {
    Cause cause = link(old.cause(), old.monitor().name, old.label());
    return new Change(
        old.monitor(),
        rename(old.region()),
        old.mapping(),
        old.valid(),
        old.label(),
        cause,
        old.claim());
  }

  private Cause link(Cause cause, String kind, Label label) {
    String subject = kind + " " + label.text();
    while (causes.putIfAbsent(subject, cause) != null) {
      subject += "'";
    }
    return Cause.behind(new Cause.Link(function, subject));
  }

  private Term rename(Term term) {
    return Regions.isVisible(term) ? term : Terms.substitute(term, this::renameUnknown);
  }

  private Term renameUnknown(Term unknown) {
    return switch (unknown.op()) {
      case INPUT, GLOBAL -> unknown;
      case CELL, MEMBER ->
          Term.named(unknown.op(), unknown.name(), unknown.bits(), List.of(rename(unknown.left())));
      default ->
          renamed.computeIfAbsent(
              unknown,
              _ ->
                  Term.numbered(
                      unknown.op() == Term.Op.FRESH ? Term.Op.FRESH : Term.Op.SYMBOL,
                      renamed.size(),
                      unknown.bits()));
    };
  }
}
