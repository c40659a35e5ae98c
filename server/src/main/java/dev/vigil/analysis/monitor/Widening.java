package dev.vigil.analysis.monitor;

import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides how often one run of a loop is followed. The first two turns are exact, so flags and
 * short loops mean what they say. From the third, a value that keeps changing stands for all its
 * later values, and a state goes round again only if it brings something new.
 */
final class Widening {
  private static final int MAX_TURNS = 5;

  /** Room for a widened counter to go on counting without wrapping round. */
  private static final int HEADROOM = 1 << 16;

  /** What a register or cell has held at the loop's head: any of these, and lately that. */
  private record Seen(Ranges ranges, Term latest) {}

  private final Run run;
  private final BitSet live;
  private final int exactTurns;
  private final Map<Object, Seen> history = new HashMap<>();
  private final Set<Object> widened = new HashSet<>();
  private final Set<Set<String>> signatures = new HashSet<>();
  private final Map<Term, Long> unitSteps = new HashMap<>();
  private int turn;

  /**
   * @param depth how many loops are around this one; turns multiply, so deep ones get fewer
   */
  Widening(Run run, BitSet live, int depth) {
    this.run = run;
    this.live = live;
    this.exactTurns = depth < 2 ? 2 : 1;
  }

  /** Which of the states at the head go round. */
  List<State> admit(List<State> states) {
    turn++;
    List<State> admitted = new ArrayList<>();
    Set<Object> nowWidened = new HashSet<>();
    for (State state : states) {
      boolean grew = turn > exactTurns && widen(state, nowWidened);
      if (turn <= 2 || (turn <= MAX_TURNS && (grew || !signatures.contains(signature(state))))) {
        admitted.add(state);
      }
    }
    widened.addAll(nowWidened);
    admitted.forEach(this::remember);
    return admitted;
  }

  /**
   * What else holds where the head's test ends the loop: a counter that goes in steps of one stops
   * exactly at its bound.
   */
  Term onExit(Term condition) {
    boolean holds = condition.op() != Op.NOT;
    Term test = holds ? condition : condition.left();
    if (test.op() != Op.SIGNED_LESS && test.op() != Op.UNSIGNED_LESS) {
      return Term.TRUE;
    }
    long towards = holds ? -1 : 1;
    boolean reached = stepOf(test.left()) == towards || stepOf(test.right()) == -towards;
    return reached ? Terms.equal(Terms.add(test.left(), holds ? 1 : 0), test.right()) : Term.TRUE;
  }

  private long stepOf(Term operand) {
    boolean extended = operand.op() == Op.SIGN_EXTEND || operand.op() == Op.ZERO_EXTEND;
    return unitSteps.getOrDefault(extended ? operand.left() : operand, 0L);
  }

  private boolean widen(State state, Set<Object> nowWidened) {
    boolean grew = false;
    for (int slot = live.nextSetBit(0); slot >= 0; slot = live.nextSetBit(slot + 1)) {
      Term value = state.registers[slot];
      if (value != null && keepsChanging(state, slot, value)) {
        state.registers[slot] = generalize(state, slot, value);
        nowWidened.add(slot);
        grew = true;
      }
    }
    for (Memory.Cell cell : state.memory.cells()) {
      if (cell.stored() && keepsChanging(state, cell.address(), cell.value())) {
        state.memory =
            state.memory.with(
                new Memory.Cell(
                    cell.address(),
                    generalize(state, cell.address(), cell.value()),
                    true,
                    cell.doubt()));
        nowWidened.add(cell.address());
        grew = true;
      }
    }
    return grew;
  }

  private boolean keepsChanging(State state, Object holder, Term value) {
    Seen seen = history.get(holder);
    if (seen == null || widened.contains(holder) || value.equals(seen.latest())) {
      return false;
    }
    boolean stepped =
        !value.isConstant() && value.withoutOffset().equals(seen.latest().withoutOffset());
    boolean number =
        value.bits() < 64 || value.isConstant() || state.facts.rangeOf(value).max() < HEADROOM;
    return stepped || (number && !seen.ranges().containsAll(state.facts.rangeOf(value)));
  }

  private Term generalize(State state, Object holder, Term value) {
    Seen seen = history.getOrDefault(holder, new Seen(Ranges.EMPTY, value));
    Term general = run.unknown(value.bits());
    Ranges now = state.facts.rangeOf(value);
    Ranges full = Ranges.full(value.bits());
    Term step = Terms.apply(Op.SUBTRACT, value, Terms.resize(seen.latest(), value.bits(), true));
    if (step.isConstant() && Math.abs(step.value()) == 1) {
      unitSteps.put(general, step.value());
    }
    if (value.bits() == 64
        && value.base().op() != Op.SYMBOL
        && value.base().op().isUninterpreted()) {
      // A cursor stays in its object.
      return Terms.add(value.withoutOffset(), general);
    }
    if (value.bits() < 32) {
      state.restrict(general, now.union(full.minus(seen.ranges())));
    } else if (now.max() > seen.ranges().max() && now.min() >= seen.ranges().min()) {
      state.restrict(general, now.union(Ranges.between(now.max(), full.max() - HEADROOM)));
    } else if (now.min() < seen.ranges().min() && now.max() <= seen.ranges().max()) {
      state.restrict(general, now.union(Ranges.between(full.min() + HEADROOM, now.min())));
    }
    return general;
  }

  private void remember(State state) {
    signatures.add(signature(state));
    for (int slot = live.nextSetBit(0); slot >= 0; slot = live.nextSetBit(slot + 1)) {
      Term value = state.registers[slot];
      if (value != null) {
        remember(state, slot, value);
      }
    }
    for (Memory.Cell cell : state.memory.cells()) {
      if (cell.stored()) {
        remember(state, cell.address(), cell.value());
      }
    }
  }

  private void remember(State state, Object holder, Term value) {
    history.merge(
        holder,
        new Seen(state.facts.rangeOf(value), value),
        (old, now) -> new Seen(old.ranges().union(now.ranges()), value));
  }

  /** Regions by name, not by term: each turn has new nodes, but does the same to them. */
  private static Set<String> signature(State state) {
    Set<String> signature = new HashSet<>();
    for (Instance instance : state.instances) {
      if (!instance.isIdle()) {
        signature.add(
            instance.monitor().name + " " + instance.state() + " " + instance.label().text());
      }
    }
    return signature;
  }
}
