package dev.vigil.symbolic;

import dev.vigil.ir.Variable;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.function.Predicate;

/**
 * Ends the life of a local. One object serves for each time that its block is entered, so the
 * pointers that are left over are turned to another.
 */
final class Lifetimes {
  private final Run run;

  Lifetimes(Run run) {
    this.run = run;
  }

  void end(State state, Variable variable) {
    Frame frame = run.frame();
    Storage local = frame.locals.get(variable);
    if (local == null) {
      return;
    }
    Storage remains = frame.remains.computeIfAbsent(variable, _ -> remainsOf(local));
    Predicate<Term> isEnded =
        base -> base.op() == Op.LOCAL && isOf(run.objects.of(base), frame, variable);
    Rewriter ending = new Rewriter((unknown, _) -> isEnded.test(unknown) ? remains.base : unknown);
    for (int slot = 0; slot < state.registers.length; slot++) {
      Term value = state.registers[slot];
      if (value != null && value.usesAny(Term.maskOf(Op.LOCAL))) {
        state.registers[slot] = ending.apply(value);
      }
    }
    state.heap.drop(local.base);
    if (local.isHeld) {
      state.heap.contents.replaceAll(
          (base, content) ->
              !(content instanceof Content.Foreign)
                      && run.objects.of(base).holds.stream().anyMatch(isEnded)
                  ? new Content.Rewritten(content.frozen(), ending)
                  : content);
    }
  }

  private static boolean isOf(Storage object, Frame frame, Variable variable) {
    return frame.equals(object.owner) && variable.equals(object.variable);
  }

  private Storage remainsOf(Storage local) {
    Storage remains = run.objects.create(Storage.Kind.STACK, local.type, local.name, local.size);
    remains.hasExpired = true;
    return remains;
  }
}
