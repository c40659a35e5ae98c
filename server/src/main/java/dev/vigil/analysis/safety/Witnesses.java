package dev.vigil.analysis.safety;

import dev.vigil.smt.Model;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Guard;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Site;
import dev.vigil.symbolic.Unknown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** Reads a path and concrete inputs off a model. */
final class Witnesses {
  private static final int MAX_STEPS = 30;

  private final Execution execution;
  private final Naming naming;

  Witnesses(Execution execution, Naming naming) {
    this.execution = execution;
    this.naming = naming;
  }

  /**
   * @param settle what the model's terms were rewritten by
   * @param fixed the arguments that the run took as constants
   */
  Bug of(Obligation failed, Model model, Rewriter settle, Map<Term, Term> fixed) {
    Predicate<Guard> isTaken = guard -> model.satisfies(settle.apply(guard.path()));
    List<Bug.Step> path = new ArrayList<>();
    for (Execution.Note note : execution.notes) {
      boolean matters = !note.isBranch() || note.site().encloses(failed.site());
      if (note.serial() < failed.serial() && matters && isTaken.test(note.guard())) {
        path.add(new Bug.Step(note.site(), note.text().get()));
      }
    }
    path = new ArrayList<>(path.subList(Math.max(0, path.size() - MAX_STEPS), path.size()));
    int end = path.size();
    for (Site inner = failed.site(); inner.caller() != null; inner = inner.caller()) {
      Site call = inner.caller();
      while (end > 0
          && path.get(end - 1).site().depth() > call.depth()
          && inner.encloses(path.get(end - 1).site())) {
        end--;
      }
      path.add(end, new Bug.Step(call, "calls " + inner.name()));
    }
    String message = failed.message().get();
    path.add(new Bug.Step(failed.site(), message));
    List<Counterexample.Reply> replies = new ArrayList<>();
    for (Execution.Reply reply : execution.replies) {
      if (reply.serial() < failed.serial() && isTaken.test(reply.guard())) {
        replies.add(
            new Counterexample.Reply(
                reply.callee(), reply.type(), model.valueOf(settle.apply(reply.value())).value()));
      }
    }
    Map<Term, Term> values = new LinkedHashMap<>(fixed);
    values.putAll(model.values());
    List<Counterexample.Input> inputs = new ArrayList<>();
    boolean isComplete = true;
    for (Term unknown :
        values.keySet().stream()
            .sorted(Comparator.comparingInt(Term::size).thenComparingLong(Term::value))
            .toList()) {
      Unknown.Source source = execution.unknowns.sourceOf(unknown);
      Naming.Name name = source.isInput() ? naming.formal(unknown) : null;
      long value = Objects.requireNonNull(values.get(unknown)).value();
      if (name != null) {
        inputs.add(
            new Counterexample.Input(
                name.expression(),
                name.type(),
                unknown.bits() % Byte.SIZE == 0 ? value : value & ((1L << unknown.bits()) - 1)));
      } else {
        boolean isReply =
            execution.replies.stream().anyMatch(reply -> reply.value().equals(unknown));
        isComplete &=
            isReply
                || source == Unknown.Source.ADDRESS
                || (source == Unknown.Source.ALLOCATION && value != 0);
      }
    }
    return new Bug(
        failed.fault(),
        failed.site(),
        message,
        List.copyOf(path),
        new Counterexample(inputs, replies, isComplete));
  }
}
