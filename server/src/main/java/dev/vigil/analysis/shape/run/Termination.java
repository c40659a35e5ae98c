package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.ir.flow.Components;
import dev.vigil.source.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Finds the cycles of an abstract space that no run can follow for ever. A folded list has every
 * length, so each walk along one is a cycle, but each real heap is finite. Two arguments remove
 * steps from a component, and what is left is split into components again:
 *
 * <ul>
 *   <li>If nothing is allocated, the heap can shrink only finitely often.
 *   <li>A step that never works on a new node, and on no node endlessly, is taken finitely often.
 *       To see that, the loop is run again with a mark on the step's node.
 * </ul>
 */
final class Termination {
  /** A variable that the step at a position reads. */
  private record Use(int position, int slot) {}

  private final Space space;
  private final Cancellation cancellation;
  private final BitSet stepsRemoved = new BitSet();
  private final BitSet callsRemoved = new BitSet();
  private int stepsLeft;

  Termination(Space space, int steps, Cancellation cancellation) {
    this.space = space;
    this.stepsLeft = steps;
    this.cancellation = cancellation;
  }

  /** The states that a run may come back to for ever. In a concrete space every cycle is real. */
  BitSet endless() {
    BitSet endless = new BitSet();
    Deque<List<State>> waiting = new ArrayDeque<>(cycles(space.states, this::targets));
    while (!waiting.isEmpty()) {
      List<State> component = waiting.pop();
      if (!space.concrete && (removeShrinking(component) || removeAdvancing(component))) {
        waiting.addAll(cycles(component, this::targets));
      } else {
        component.forEach(state -> endless.set(state.id));
      }
    }
    return endless;
  }

  private int[] targets(int id) {
    State state = space.states.get(id);
    int[] steps = stepsRemoved.get(id) ? new int[0] : state.successors;
    return state.callees.isEmpty() || callsRemoved.get(id)
        ? steps
        : IntStream.concat(Arrays.stream(steps), calls(state)).toArray();
  }

  private static IntStream calls(State state) {
    return state.callees.stream().mapToInt(callee -> callee.starts.getFirst().id);
  }

  /** The components among some states that have a cycle. */
  private static List<List<State>> cycles(List<State> states, IntFunction<int[]> targets) {
    Map<Integer, Integer> places = new HashMap<>();
    states.forEach(state -> places.put(state.id, places.size()));
    int[][] inside = new int[states.size()][];
    Arrays.setAll(
        inside,
        place ->
            Arrays.stream(targets.apply(states.get(place).id))
                .map(id -> places.getOrDefault(id, -1))
                .filter(target -> target >= 0)
                .toArray());
    int[] components =
        Components.entries(inside.length, it -> inside[it].length, (it, step) -> inside[it][step]);
    Map<Integer, List<State>> cyclic = new LinkedHashMap<>();
    for (int place = 0; place < inside.length; place++) {
      int own = components[place];
      if (Arrays.stream(inside[place]).anyMatch(target -> components[target] == own)) {
        cyclic.computeIfAbsent(own, _ -> new ArrayList<>()).add(states.get(place));
      }
    }
    return List.copyOf(cyclic.values());
  }

  private boolean removeShrinking(List<State> component) {
    BitSet members = new BitSet();
    component.forEach(state -> members.set(state.id));
    BitSet steps = new BitSet();
    BitSet calls = new BitSet();
    for (State state : component) {
      if (!stepsRemoved.get(state.id) && Arrays.stream(state.successors).anyMatch(members::get)) {
        if (allocates(state) || callsAllocator(state)) {
          return false;
        }
        steps.set(state.id, !state.mayKeepSize || frees(state));
      }
      if (!callsRemoved.get(state.id) && calls(state).anyMatch(members::get)) {
        if (state.callees.stream().anyMatch(callee -> !callee.code.cells.isEmpty())) {
          return false;
        }
        calls.set(state.id, !state.mayPassAll);
      }
    }
    stepsRemoved.or(steps);
    callsRemoved.or(calls);
    return !steps.isEmpty() || !calls.isEmpty();
  }

  private boolean removeAdvancing(List<State> component) {
    Procedure procedure = component.getFirst().procedure;
    boolean isLoop =
        component.stream().allMatch(it -> it.procedure.id == procedure.id && !callsAllocator(it))
            && component.stream()
                .noneMatch(it -> !callsRemoved.get(it.id) && it.callees.contains(procedure));
    if (!isLoop) {
      return false;
    }
    BitSet scope = new BitSet();
    Map<Use, List<State>> uses = new HashMap<>();
    List<Generator.Seed> fresh = new ArrayList<>();
    for (State state : component) {
      scope.set(state.position);
      Op op = procedure.code.stepAt(state.position);
      Heap heap = space.heap(state);
      op.reads.stream()
          .filter(slot -> Value.isNode(heap.variable(slot)))
          .forEach(
              slot ->
                  uses.computeIfAbsent(new Use(state.position, slot), _ -> new ArrayList<>())
                      .add(state));
      if (allocates(state) && op.target != Op.NONE) {
        Arrays.stream(state.successors)
            .forEach(id -> fresh.add(seed(space.states.get(id), op.target)));
      }
    }
    Space newNodes = run(procedure.code, fresh, scope);
    Comparator<Use> order = Comparator.comparingInt(Use::position).thenComparingInt(Use::slot);
    for (Use use : uses.keySet().stream().sorted(order).toList()) {
      List<State> users = uses.getOrDefault(use, List.of());
      if (stepsLeft > 0
          && newNodes.gap().isEmpty()
          && !touchesMark(newNodes, newNodes.states, use)) {
        Space marked =
            run(procedure.code, users.stream().map(it -> seed(it, use.slot)).toList(), scope);
        if (marked.gap().isEmpty()
            && cycles(marked.states, id -> marked.states.get(id).successors).stream()
                .noneMatch(cycle -> touchesMark(marked, cycle, use))) {
          users.forEach(state -> stepsRemoved.set(state.id));
          return true;
        }
      }
    }
    return false;
  }

  /** A state's live variables, and after them a mark where one of them points. */
  private Generator.Seed seed(State state, int marked) {
    Code code = state.procedure.code;
    Heap old = space.heap(state);
    Heap heap = old.copy();
    heap.resetVariables(code.slotCount() + 1);
    code.ops.get(state.position).live.stream()
        .forEach(it -> heap.setVariable(it, old.variable(it)));
    heap.setVariable(Code.GLOBALS, old.variable(Code.GLOBALS));
    int value = old.variable(marked);
    heap.setVariable(code.slotCount(), Value.isNode(value) ? Value.node(value) : Value.ABSENT);
    return new Generator.Seed(state.position, heap);
  }

  private Space run(Code code, List<Generator.Seed> seeds, BitSet scope) {
    Space marked = Generator.within(space.machine, code, seeds, scope, stepsLeft, cancellation);
    stepsLeft -= marked.states.size();
    return marked;
  }

  private static boolean touchesMark(Space marked, List<State> states, Use use) {
    return states.stream()
        .filter(state -> state.procedure.id == Generator.SCOPED && state.position == use.position)
        .map(marked::heap)
        .anyMatch(
            heap ->
                Value.isNode(heap.variable(use.slot))
                    && Value.node(heap.variable(use.slot))
                        == heap.variable(heap.variableCount() - 1));
  }

  private boolean frees(State state) {
    int slot = state.procedure.code.stepAt(state.position).freedSlot();
    return slot != Op.NONE && Value.isNode(space.heap(state).variable(slot));
  }

  private static boolean allocates(State state) {
    return state.procedure.code.stepAt(state.position).action.allocates();
  }

  private static boolean callsAllocator(State state) {
    return state.procedure.code.stepAt(state.position).action instanceof Action.Call
        && (state.callees.isEmpty() || state.callees.stream().anyMatch(it -> it.code.allocates));
  }
}
