package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Codec;
import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.analysis.shape.ltl.Paths;
import dev.vigil.ir.flow.Reachable;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The states of one run, of the entry and of all that it calls. */
public final class Space {
  /** Proving that loops end may take one in this many of the steps again. */
  private static final int TERMINATION_SHARE = 8;

  /** Which calls are taken never to return. */
  public enum Hangs {
    NONE,
    ANY,
    /** Those that are not proved to; in a concrete space, those that do not. */
    UNPROVED
  }

  /** A misuse of memory by the step that a state takes. */
  public record Fault(String rule, String message, State state, Op op) {
    static final String LEAK = "memory-leak";

    public boolean isLeak() {
      return rule.equals(LEAK);
    }

    public Location location() {
      return state.procedure.code.locate(op);
    }
  }

  public final Machine machine;
  public final Observer observer;
  public final boolean concrete;
  public final List<State> states = new ArrayList<>();
  public final List<Procedure> procedures = new ArrayList<>();

  /** How many states may be run. */
  final int steps;

  final Cancellation cancellation;

  /** The first at each op, by its place and rule. */
  final Map<List<Object>, Fault> faults = new LinkedHashMap<>();

  /** Where an object of a shape first became unreachable. */
  @Nullable Location firstLoss;

  private final Codec codec;
  private final Map<Atom, byte[]> labels = new HashMap<>();
  private @Nullable BitSet leadingToGaps;
  private @Nullable BitSet leadingToCycles;

  private @Nullable BitSet endless;

  Space(
      Machine machine, Observer observer, boolean concrete, int steps, Cancellation cancellation) {
    this.steps = steps;
    this.cancellation = cancellation;
    this.machine = machine;
    this.observer = observer;
    this.concrete = concrete;
    codec = new Codec(machine.grammar, Codec.ALL);
  }

  public List<Fault> faults() {
    return List.copyOf(faults.values());
  }

  public Optional<Location> firstLoss() {
    return Optional.ofNullable(firstLoss);
  }

  public List<State> starts() {
    return procedures.getFirst().starts;
  }

  public Heap heap(State state) {
    return codec.decode(state.form);
  }

  /** Why the space is not complete; empty if it is. */
  public Optional<String> gap() {
    return states.stream().map(State::gap).filter(gap -> gap != null).findFirst();
  }

  /** The same, for an open state of the entry. */
  public String gapAt(State state) {
    return state.gap != null ? state.gap : gap().orElseThrow();
  }

  /** An atom's truth value in a state of the entry. */
  public int truth(State state, Atom atom) {
    if (atom == Atom.Word.TERMINATED) {
      return Value.truth(state.isTerminated());
    }
    byte[] known = labels.computeIfAbsent(atom, _ -> new byte[states.size()]);
    if (known[state.id] == 0) {
      known[state.id] = (byte) observer.truth(atom, heap(state), state);
    }
    return known[state.id];
  }

  /** The state that a number of {@link #paths} stands for. */
  public State state(int id) {
    return states.get(id % states.size());
  }

  /**
   * The entry's states. A call is one step; one that never returns goes to a twin of its state,
   * which repeats. An atom that is not decided may be taken either way in an abstract space, and
   * neither way in a concrete one.
   */
  public Paths paths(Hangs hangs) {
    return new Paths() {
      @Override
      public int[] starts() {
        return Space.this.starts().stream().mapToInt(state -> state.id).toArray();
      }

      @Override
      public int[] successors(int id) {
        State state = state(id);
        if (state.exit != null || id != state.id) {
          return new int[] {id};
        }
        boolean mayHang =
            !state.callees.isEmpty()
                && (hangs == Hangs.ANY
                    || (hangs == Hangs.UNPROVED && calls(state, leadingToCycles())));
        return mayHang
            ? IntStream.concat(Arrays.stream(state.successors), IntStream.of(id + states.size()))
                .toArray()
            : state.successors;
      }

      @Override
      public boolean mayRecur(int id) {
        return state(id).exit != null || id >= states.size() || endless().get(id);
      }

      @Override
      public boolean isOpen(int id) {
        State state = state(id);
        return state.gap != null || (!state.callees.isEmpty() && calls(state, leadingToGaps()));
      }

      @Override
      public boolean allows(int id, Atom atom, boolean value) {
        int truth = truth(state(id), atom);
        return concrete ? truth == Value.truth(value) : truth != Value.truth(!value);
      }
    };
  }

  private static boolean calls(State state, BitSet starts) {
    return state.callees.stream()
        .flatMap(callee -> callee.starts.stream())
        .anyMatch(start -> starts.get(start.id));
  }

  private BitSet leadingToGaps() {
    if (leadingToGaps == null) {
      leadingToGaps = leadingTo(id -> states.get(id).gap != null);
    }
    return leadingToGaps;
  }

  private BitSet endless() {
    if (endless == null) {
      int allowed = Math.max(steps, machine.job.options().maxStates());
      endless = new Termination(this, allowed / TERMINATION_SHARE, cancellation).endless();
    }
    return endless;
  }

  private BitSet leadingToCycles() {
    if (leadingToCycles == null) {
      leadingToCycles = leadingTo(endless()::get);
    }
    return leadingToCycles;
  }

  private BitSet leadingTo(IntPredicate goal) {
    BitSet found = new BitSet();
    IntStream.range(0, states.size()).filter(goal).forEach(found::set);
    if (found.isEmpty()) {
      return found;
    }
    Map<Integer, List<Integer>> sources = new HashMap<>();
    for (int id = 0; id < states.size(); id++) {
      for (int step = 0; step < degree(id); step++) {
        sources.computeIfAbsent(target(id, step), _ -> new ArrayList<>(1)).add(id);
      }
    }
    Reachable.from(found.stream().boxed().toList(), id -> sources.getOrDefault(id, List.of()))
        .forEach(found::set);
    return found;
  }

  /** Counts the steps into callees too. */
  private int degree(int id) {
    return states.get(id).successors.length + states.get(id).callees.size();
  }

  private int target(int id, int step) {
    State state = states.get(id);
    return step < state.successors.length
        ? state.successors[step]
        : state.callees.get(step - state.successors.length).starts.getFirst().id;
  }
}
