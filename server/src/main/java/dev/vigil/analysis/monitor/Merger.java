package dev.vigil.analysis.monitor;

import dev.vigil.ir.Block;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.Liveness;
import dev.vigil.ir.label.Labels;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Merges the states that meet at a point, so that their number follows the monitors' states and not
 * the paths. What a merge blurs stays exact in the {@link Path}, for the solver.
 */
@SuppressWarnings("ReferenceEquality") // Values are immutable: the same object means no change.
final class Merger {
  /** How much may be blurred. Each level is tried only while more states remain than it allows. */
  private enum Level {
    /** Nothing that a caller could ask about. */
    EXACT(0),
    /** Which arguments lead here. */
    CONDITIONS(6),
    /** Which pointer is where, and whether a region is finished with; that becomes a guard. */
    FINISHED(16),
    /** Everything; regions that differ become uncertain. */
    ALL(32);

    final int tolerated;

    Level(int tolerated) {
      this.tolerated = tolerated;
    }
  }

  /** Older ones are nearly all about values that are long dead; the solver still knows them. */
  private static final int MAX_FACTS = 200;

  /** Joining so many states, as at the handler of a long try block, would pile up their objects. */
  private static final int CROWD = 200;

  private final Run run;
  private final BitSet returned = new BitSet();

  /** The slots whose class of value a test or a caller is about to ask for. */
  private final BitSet decisive = new BitSet();

  Merger(Run run, Liveness liveness) {
    this.run = run;
    for (Block block : run.function.body().blocks()) {
      if (block.terminator() instanceof Terminator.Return exit
          && exit.value() != null
          && Labels.uncast(exit.value()) instanceof Variable variable) {
        returned.set(liveness.slotOf(variable));
      }
      for (Instruction instruction : block.instructions()) {
        // How a short circuit hands on its answer.
        if (instruction instanceof Instruction.Assign(Variable target, Expr.Constant _, _)
            && target.isTemporary()) {
          decisive.set(liveness.slotOf(target));
        }
      }
    }
    decisive.or(returned);
  }

  /** {@code live} holds the slots that matter; null stands for all. */
  List<State> merge(List<State> states, @Nullable BitSet live) {
    if (states.size() < 2) {
      return states;
    }
    for (State state : live == null ? List.<State>of() : states) {
      for (int slot = 0; slot < state.registers.length; slot++) {
        state.registers[slot] = live != null && live.get(slot) ? state.registers[slot] : null;
      }
    }
    if (states.size() > CROWD) {
      states.forEach(state -> Garbage.dropOwnObjects(state, run.escapes));
    }
    states.forEach(Garbage::collect);
    List<State> merged = states;
    for (Level level : Level.values()) {
      if (merged.size() > level.tolerated) {
        merged = mergeAt(level, merged);
      }
    }
    return merged;
  }

  private List<State> mergeAt(Level level, List<State> states) {
    Map<Set<Object>, List<State>> groups = new LinkedHashMap<>();
    states.forEach(
        state ->
            groups.computeIfAbsent(signature(level, state), _ -> new ArrayList<>()).add(state));
    List<State> merged = new ArrayList<>();
    groups.values().forEach(group -> merged.addAll(mergeAlike(level, group)));
    return merged;
  }

  /** What must be the same in states that are merged. */
  private static Set<Object> signature(Level level, State state) {
    Set<Object> signature = new HashSet<>();
    signature.add(state.hypothetical);
    signature.add(state.thrown);
    for (Instance instance : level == Level.ALL ? List.<Instance>of() : state.instances) {
      boolean lostObject =
          instance.isUncertain() && instance.monitor().scope == Monitor.Scope.OBJECT;
      if (level == Level.FINISHED ? instance.isUnfinished() : !instance.isIdle() && !lostObject) {
        signature.add(List.of(instance.monitor(), instance.region(), instance.state()));
      }
    }
    return signature;
  }

  private List<State> mergeAlike(Level level, List<State> states) {
    List<State> kept = new ArrayList<>();
    for (State state : states) {
      // The latest first: the two sides of the innermost test are the likeliest to fit.
      for (int i = kept.size() - 1; i >= 0; i--) {
        if (mayMerge(level, kept.get(i), state)) {
          state = join(kept.remove(i), state);
          i = kept.size();
        }
      }
      kept.add(state);
    }
    return kept;
  }

  private boolean mayMerge(Level level, State first, State second) {
    boolean exact = level.compareTo(Level.CONDITIONS) <= 0;
    for (int slot = 0; slot < first.registers.length; slot++) {
      Term mine = first.registers[slot];
      Term theirs = second.registers[slot];
      if (mine != null && theirs != null && !mine.equals(theirs)) {
        if (run.exceptions.kindOf(mine) != null
            || run.exceptions.kindOf(theirs) != null
            || (exact && (leadsToRegion(first, mine) || leadsToRegion(second, theirs)))) {
          return false;
        }
      }
      if (level == Level.EXACT
          && mine != null
          && theirs != null
          && decisive.get(slot)
          && decideDifferently(slot, first, mine, second, theirs)) {
        return false;
      }
    }
    if (exact && (movesRegion(first, second) || movesRegion(second, first))) {
      return false;
    }
    return level != Level.EXACT
        || joinsExactly(
            first.facts.keep(Regions::isOfArgumentsAlone),
            second.facts.keep(Regions::isOfArgumentsAlone));
  }

  private boolean decideDifferently(int slot, State first, Term mine, State second, Term theirs) {
    if (Results.areOfDifferentClasses(first.facts.rangeOf(mine), second.facts.rangeOf(theirs))) {
      return true;
    }
    // In "x = flag && more", only the paths on which the flag is set may go on to a true x.
    return !returned.get(slot)
        && mine.isConstant() != theirs.isConstant()
        && first.facts.excludes(second.facts, Regions::isOfArgumentsAlone);
  }

  private static boolean movesRegion(State first, State second) {
    return !first.instances.isEmpty()
        && first.memory.anyDifference(
            second.memory,
            (mine, theirs) -> leadsToRegion(first, mine) || leadsToRegion(second, theirs));
  }

  private static boolean leadsToRegion(State state, Term value) {
    if (value.bits() == 1 || value.isConstant()) {
      return false;
    }
    for (Instance instance : state.instances) {
      if (!instance.isIdle()
          && !instance.isUncertain()
          && Regions.passesThrough(instance.region(), value.base())) {
        return true;
      }
    }
    return false;
  }

  /** Whether the join says no less than "the one or the other". */
  private static boolean joinsExactly(Facts first, Facts second) {
    if (first.implies(second) || second.implies(first)) {
      return true;
    }
    int differing = 0;
    for (Facts.Fact fact : first.all()) {
      differing += second.all().contains(fact) ? 0 : 1;
    }
    return differing == 1
        && first.all().size() == second.all().size()
        && first.all().stream()
            .allMatch(
                fact -> second.all().stream().anyMatch(other -> other.term().equals(fact.term())));
  }

  /** Makes the first state stand for both. */
  private State join(State first, State second) {
    List<Facts.Fact> merged = new ArrayList<>();
    for (int slot = 0; slot < first.registers.length; slot++) {
      Term mine = first.registers[slot];
      Term theirs = second.registers[slot];
      if (mine == null || theirs == null) {
        first.registers[slot] = mine == null ? theirs : mine;
      } else if (!mine.equals(theirs)) {
        if (returned.get(slot) && run.function.body().result() instanceof Type.Pointer) {
          Beliefs.noteResult(first, mine);
          Beliefs.noteResult(second, theirs);
        } else if (mine.bits() == 64 && theirs.bits() == 64) {
          Beliefs.noteUse(first, mine);
          Beliefs.noteUse(second, theirs);
        }
        first.registers[slot] = either(first, mine, second, theirs, merged);
      }
    }
    forgetReplaced(first, second);
    forgetReplaced(second, first);
    first.memory =
        first.memory.join(
            second.memory, (mine, theirs) -> either(first, mine, second, theirs, merged));
    boolean alike = first.instances == second.instances;
    first.instances = alike ? first.instances : joinInstances(first, second);
    first.addLent(second.lent);
    first.keepRequired(second.required);
    if (first.suspects != second.suspects) {
      first.keepSuspects(second.suspects::contains);
    }
    if (!first.attempted.equals(second.attempted)) {
      first.attempted =
          first.attempted.stream().filter(second.attempted::contains).collect(Collectors.toSet());
    }
    first.facts = first.facts.join(second.facts).latest(MAX_FACTS);
    for (Facts.Fact fact : merged) {
      first.facts = first.facts.with(fact.term(), fact.ranges());
    }
    first.path = alike ? first.path.orShortened(second.path) : first.path.or(second.path);
    return first;
  }

  /**
   * A join drops the cells that one side has reached through an unknown pointer. If one was given a
   * new object, reading it must not bring back the old one that was freed.
   */
  private static void forgetReplaced(State state, State other) {
    for (Instance instance : state.instances) {
      Term region = instance.region();
      if (region.op() == Term.Op.CELL
          && instance.monitor().owns()
          && Memory.isTransient(region.left())) {
        Memory.Cell cell = state.memory.at(region.left());
        if (cell != null && cell.stored() && other.memory.at(region.left()) == null) {
          state.remove(instance);
        }
      }
    }
  }

  /** A new symbol that is the one value on the first path and the other on the second. */
  private Term either(State first, Term mine, State second, Term theirs, List<Facts.Fact> merged) {
    Term either = run.unknown(mine.bits());

    if (mine.bits() == theirs.bits()) {
      Ranges ranges = first.facts.rangeOf(mine).union(second.facts.rangeOf(theirs));
      if (!ranges.equals(Ranges.full(mine.bits()))) {
        merged.add(new Facts.Fact(either, ranges));
      }
      first.path = first.path.then(Terms.equal(either, mine), new Path.Definition(either));
      second.path = second.path.then(Terms.equal(either, theirs), new Path.Definition(either));
    }
    if (mine.bits() == 64 && !run.inputs.encapsulated()) {
      run.merged.put(either, List.of(mine, theirs));
    }
    if (mine.bits() > 1) {
      run.escapes.escape(first, mine);
      run.escapes.escape(second, theirs);
    }
    return either;
  }

  private static List<Instance> joinInstances(State first, State second) {
    List<Instance> joined = new ArrayList<>();
    for (Instance mine : first.instances) {
      Instance theirs = second.instance(mine.monitor(), mine.region());
      if (theirs == null || (theirs.isIdle() && theirs.state() != mine.state())) {
        joined.add(onOneSide(mine, first));
      } else if (theirs.state() != mine.state()) {
        joined.add(mine.isIdle() ? onOneSide(theirs, second) : mine.givenUp());
      } else if (mine.guard().equals(theirs.guard())) {
        joined.add(mine);
      } else {
        List<Path> guard = new ArrayList<>(pointsOf(mine, first));
        pointsOf(theirs, second).stream()
            .filter(point -> !guard.contains(point))
            .forEach(guard::add);
        joined.add(mine.guardedBy(guard));
      }
    }
    for (Instance theirs : second.instances) {
      if (first.instance(theirs.monitor(), theirs.region()) == null) {
        joined.add(onOneSide(theirs, second));
      }
    }
    return joined;
  }

  private static Instance onOneSide(Instance instance, State state) {
    return instance.isUnfinished() || instance.isUncertain()
        ? instance.givenUp()
        : instance.guardedBy(pointsOf(instance, state));
  }

  private static List<Path> pointsOf(Instance instance, State state) {
    return instance.guard().isEmpty() ? List.of(state.path) : instance.guard();
  }
}
