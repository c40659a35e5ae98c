package dev.vigil.analysis.monitor;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.Liveness;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.ir.flow.Warnings;
import dev.vigil.ir.label.Labels;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the code shows its author to believe of its values, though no test has established it. */
final class Beliefs {
  private Beliefs() {}

  /** A pointer to a member, or to what contains one, is not meant to be null. */
  static void noteResult(State state, Term pointer) {
    if (pointer.offset() != 0) {
      assumeValid(state, pointer);
    }
    noteUse(state, pointer);
  }

  /**
   * A function that makes something for its caller and returns a count does not mean that count to
   * look like its failures: a negative number, or zero if it is unsigned.
   */
  static void noteCounts(List<Exit> exits) {
    for (Exit exit : exits) {
      Term result = exit.result();
      if (result == null
          || !(exit.resultType() instanceof Type.Int type)
          || !exit.state().ownsAnything()) {
        continue;
      }
      Ranges failure = type.signed() ? Ranges.NEGATIVE : Ranges.ZERO;
      Ranges count = exit.resultRange().minus(failure);
      if (!count.isEmpty()
          && !type.equals(Type.BOOL)
          && exits.stream()
              .anyMatch(
                  other ->
                      other.thrown() == null
                          && !other.state().ownsAnything()
                          && failure.overlaps(other.resultRange()))) {
        exit.state().restrict(result, count);
      }
    }
  }

  /**
   * For a do-while loop that counts its attempts, that they have not run out. It holds at the head,
   * also on the first turn, and a test after a break relies on that.
   */
  static Optional<Expr> attemptsRemain(LoopTree loop, Body body) {
    for (LoopTree part : loop.inside()) {
      Block block = body.blocks().get(part.head());
      if (block.terminator() instanceof Terminator.Branch again
          && again.ifTrue() == loop.head()
          && again.condition()
              instanceof Expr.Binary(var op, Variable count, Variable bound, var overflow)
          && op == Expr.BinaryOp.LESS
          && !bound.isTemporary()
          && bound.type() instanceof Type.Int) {
        return counter(block, count).map(counter -> new Expr.Binary(op, counter, bound, overflow));
      }
    }
    return Optional.empty();
  }

  /** The variable that has the value of {@code count}, as after {@code ++i}. */
  private static Optional<Variable> counter(Block block, Variable count) {
    return count.isTemporary()
        ? block.instructions().stream()
            .flatMap(
                each ->
                    each instanceof Instruction.Assign assign && assign.value().equals(count)
                        ? Stream.of(assign.target())
                        : Stream.empty())
            .findFirst()
        : Optional.of(count);
  }

  static void assumeIfPossible(State state, Term condition) {
    if (state.facts.assume(condition) != null) {
      state.assume(condition, null);
    }
  }

  /** A pointer that has been followed is valid. */
  static void noteUse(State state, Term pointer) {
    Term object = pointer.base();
    if (pointer.isConstant()) {
      return;
    }
    boolean used = state.memory.hasTouched(object);
    for (Instance instance : state.instances) {
      used |=
          instance.monitor().scope == Monitor.Scope.ADDRESS
              && instance.guard().isEmpty()
              && !instance.isUncertain()
              && Regions.passesThrough(instance.region(), object);
    }
    if (used) {
      assumeValid(state, pointer);
    }
  }

  /**
   * Where other paths have set a variable to null, a test of it asks which path was taken: a
   * pointer that was merely copied into it from memory is not null.
   */
  static void beforeNullTest(
      Expr condition, List<State> states, Evaluator evaluator, Labels labels) {
    if (!(condition
            instanceof Expr.Binary(_, Expr pointer, Expr.Constant(long value, Type.Pointer _), _))
        || value != 0) {
      return;
    }
    boolean sentinel = pointer instanceof Variable variable && labels.isSetToNull(variable);
    for (State state : states) {
      Term tested = evaluator.value(state, pointer);
      if (isElementAddress(tested)
          || (sentinel
              && tested.op() == Term.Op.CELL
              && states.stream()
                  .anyMatch(
                      other -> isOtherNull(other, evaluator.value(other, pointer), tested)))) {
        assumeValid(state, tested);
      } else {
        noteUse(state, tested);
      }
    }
  }

  /** Whether the branch is a warning whose result nobody uses, as in {@code WARN_ON(c);}. */
  static boolean isUnusedWarning(Terminator.Branch branch, Body body, Liveness liveness) {
    return Warnings.testedBy(branch, body)
        .filter(tested -> !liveness.liveAt(branch.ifFalse()).get(liveness.slotOf(tested)))
        .isPresent();
  }

  /**
   * The states in which the condition is false; all of them if it cannot be, as in {@code
   * WARN_ON(1)}.
   */
  static List<State> withoutWarning(Expr condition, List<State> states, Evaluator evaluator) {
    List<State> quiet =
        states.stream()
            .map(State::copy)
            .filter(state -> state.assume(Terms.not(evaluator.value(state, condition)), null))
            .toList();
    return quiet.isEmpty() ? states : quiet;
  }

  /** An element of a table is not null, wherever the table is. */
  private static boolean isElementAddress(Term pointer) {
    return pointer.withoutOffset().op() == Term.Op.ADD;
  }

  private static boolean isOtherNull(State state, Term value, Term tested) {
    return !value.equals(tested) && state.facts.rangeOf(value).contains(0);
  }

  static void assumeValid(State state, Term pointer) {
    if (state.facts.restrict(pointer, Results.VALID_POINTER) != null) {
      state.restrict(pointer, Results.VALID_POINTER);
    }
  }
}
