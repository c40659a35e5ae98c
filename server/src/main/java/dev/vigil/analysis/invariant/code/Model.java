package dev.vigil.analysis.invariant.code;

import dev.vigil.analysis.invariant.code.Flow.Node;
import dev.vigil.analysis.invariant.engine.TransitionSystem;
import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Span;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.LiveSets;
import dev.vigil.ir.flow.Liveness;
import dev.vigil.smt.integer.Formula;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A function as transition systems over the slots that matter. */
public final class Model {
  private final Flow flow;
  private final Shape shape;
  private final Slice slice;
  private final List<List<Formula>> loops = new ArrayList<>();

  public Model(Flow flow, Body body) {
    this.flow = flow;
    this.shape = new Shape(flow);
    this.slice = new Slice(flow, shape);
    List<LiveSets.Node> live = liveSlots();
    Liveness registers = slice.slots.isEmpty() || shape.heads.isEmpty() ? null : new Liveness(body);
    for (int head : shape.heads) {
      BitSet needed = live.get(shape.order.indexOf(head)).live();
      int block = flow.nodes().get(head).block;
      loops.add(
          slice.slots.stream()
              .filter(
                  slot ->
                      needed.get(slice.slots.indexOf(slot))
                          || isInScope(slot, body, block, registers))
              .toList());
    }
  }

  /** The IR has no scopes, but a parameter is in scope, and so is a variable that is still used. */
  private boolean isInScope(Formula slot, Body body, int block, @Nullable Liveness registers) {
    Symbols.Slot about = flow.symbols().describe(slot);
    Variable register = about.register();
    if (registers == null
        || block == Node.NONE
        || slot.isBit()
        || about.name().isEmpty()
        || register == null) {
      return false;
    }
    return register.index() < body.parameterCount()
        || registers.liveAt(block).get(Math.max(registers.slotOf(register), 0));
  }

  /** For each node in order, with the slots numbered as in the slice. */
  private List<LiveSets.Node> liveSlots() {
    Map<Integer, Integer> positions = new HashMap<>();
    shape.order.forEach(index -> positions.put(index, positions.size()));
    List<LiveSets.Node> live = new ArrayList<>();
    for (int index : shape.order) {
      Node node = flow.nodes().get(index);
      Set<Formula> reads = new HashSet<>();
      Set<Formula> writes = new HashSet<>();
      node.edges.forEach(edge -> reads.addAll(edge.condition().variables()));
      for (Flow.Action action : node.actions.reversed()) {
        if (action instanceof Flow.Assume(Formula condition)) {
          reads.addAll(condition.variables());
        } else if (action instanceof Flow.Assign(Map<Formula, Formula> values)
            && !Collections.disjoint(slice.relevant, values.keySet())) {
          reads.removeAll(values.keySet());
          writes.addAll(values.keySet());
          reads.addAll(Formula.variables(values.values()));
        }
      }
      List<Integer> next =
          node.edges.stream()
              .map(edge -> positions.get(edge.target()))
              .filter(Objects::nonNull)
              .toList();
      live.add(new LiveSets.Node(numbered(reads), numbered(writes), next, Block.NO_HANDLER));
    }
    LiveSets.spread(live);
    return live;
  }

  private BitSet numbered(Set<Formula> slots) {
    BitSet numbers = new BitSet();
    for (int i = 0; i < slice.slots.size() && !slots.isEmpty(); i++) {
      numbers.set(i, slots.contains(slice.slots.get(i)));
    }
    return numbers;
  }

  public Flow flow() {
    return flow;
  }

  public List<Formula> slots() {
    return slice.slots;
  }

  public List<List<Formula>> loops() {
    return loops;
  }

  /** The block at which a loop of the function itself starts; negative for one in a callee. */
  public int block(int loop) {
    return flow.nodes().get(shape.heads.get(loop)).block;
  }

  /** The loop's variables that it may change. */
  public Set<Formula> changed(int loop) {
    Set<Formula> changed = new TreeSet<>();
    for (int index :
        shape.bodies.getOrDefault(shape.heads.get(loop), new BitSet()).stream().toArray()) {
      for (Flow.Action action : flow.nodes().get(index).actions) {
        changed.addAll(flow.forgotten(action, slice.cells));
        if (action instanceof Flow.Assign assign) {
          changed.addAll(assign.values().keySet());
        }
      }
    }
    changed.retainAll(loops.get(loop));
    return changed;
  }

  /** Has every run of the function, and more. */
  public TransitionSystem system() {
    return new Encoder(flow, shape, slice, loops).encode();
  }

  /** Has only runs that can really happen, if the flow has only defined ones. */
  public TransitionSystem certainSystem() {
    return new Encoder(flow, shape, slice, loops).certain().encode();
  }

  /** Whether the values that the goal tests may come from the caller. */
  public boolean testsInputs(int goal) {
    Taint inputs = new Taint(flow, shape, slice, Symbols.Source.PARAMETER);
    return Decision.of(flow, shape, goal).stream().anyMatch(test -> inputs.reaches(test.failing()));
  }

  /** Whether it fails without any test, as in a function that is not to be called. */
  public boolean isUnconditional(int goal) {
    return Decision.of(flow, shape, goal).isEmpty();
  }

  /** Whether the caller has any say in the path. */
  public boolean isSteeredByInputs() {
    return new Taint(flow, shape, slice, Symbols.Source.PARAMETER).steers();
  }

  /** A system whose one goal is that this one never holds; empty unless a single test states it. */
  public Optional<TransitionSystem> opposite(int goal) {
    List<Decision> decisions = Decision.of(flow, shape, goal);
    Span span = flow.goals().get(goal).span();
    if (decisions.size() != 1) {
      return Optional.empty();
    }
    Decision decision = decisions.getFirst();
    boolean isOwn =
        flow.nodes().get(decision.node()).edges.stream()
            .anyMatch(edge -> Decision.isInside(edge.span(), span));
    return isOwn
        ? Optional.of(new Encoder(flow, shape, slice, loops).opposing(decision).encode())
        : Optional.empty();
  }
}
