package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Codec;
import dev.vigil.analysis.shape.heap.Form;
import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Split;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.input.Options;
import dev.vigil.ir.Type;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Location;
import dev.vigil.spec.SpecExpr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates a state space, breadth-first. A callee is run once for each heap that it is given, and
 * each final state that it reaches is handed to all who call it so. That is also the fixed point of
 * a recursion.
 */
public final class Generator implements Stepper.Outcomes {
  /** The number of the procedure that {@link #within} runs. */
  static final int SCOPED = 1;

  record Seed(int position, Heap heap) {}

  private record Precondition(Code code, boolean borrows, Form form) {}

  private final Machine machine;
  private final Options options;
  private final Inputs inputs;
  private final Space space;
  private final Tidier tidier;
  private final Map<State, State> known = new HashMap<>();
  private final Map<Precondition, Procedure> contracts = new HashMap<>();
  private final Map<Code, Stepper> steppers = new HashMap<>();

  /** The state whose successors are being added; null while the start states are. */
  private @Nullable State source;

  /** The positions that the scoped procedure may go to; null if there is none. */
  private @Nullable BitSet scope;

  private Generator(
      Machine machine, Observer observer, Inputs inputs, int steps, Cancellation cancellation) {
    this.machine = machine;
    this.options = machine.job.options();
    this.inputs = inputs;
    space = new Space(machine, observer, inputs.concrete(), steps, cancellation);
    tidier = new Tidier(machine, observer, inputs.concrete());
    space.procedures.add(new Procedure(0, machine.model.entry, false));
  }

  /**
   * Runs the function on its start heaps.
   *
   * @param steps how many states may be run
   */
  public static Space abstractly(
      Machine machine, Observer observer, int steps, Cancellation cancellation) {
    return new Generator(machine, observer, new Inputs(List.of()), steps, cancellation)
        .run(machine.starts);
  }

  /** Runs the function on one concrete heap, without folding. */
  public static Space concretely(
      Space original, Heap start, Inputs inputs, int steps, Cancellation cancellation) {
    Heap numbered = start.copy();
    Starts.identify(original.machine, numbered);
    return new Generator(original.machine, original.observer, inputs, steps, cancellation)
        .run(List.of(numbered));
  }

  /** Runs a part of a function from some heaps, as a callee whose result nobody wants. */
  static Space within(
      Machine machine,
      Code code,
      List<Seed> seeds,
      BitSet scope,
      int steps,
      Cancellation cancellation) {
    Observer none = new Observer(machine, List.of());
    Generator generator = new Generator(machine, none, new Inputs(List.of()), steps, cancellation);
    Procedure procedure = new Procedure(SCOPED, code, true);
    generator.scope = scope;
    generator.space.procedures.add(procedure);
    for (Seed seed : seeds) {
      generator.intern(
          procedure, seed.position, generator.tidier.codec(procedure).encode(seed.heap));
    }
    return generator.run(List.of());
  }

  private Space run(List<Heap> heaps) {
    Starts starts = new Starts(machine, space.observer, inputs.concrete());
    starts.of(heaps).forEach(this::start);
    if (!starts.wasComplete()) {
      space.states.forEach(state -> state.gap = "there are too many ways to mark a start heap");
    }
    for (int id = 0; id < space.states.size(); id++) {
      space.cancellation.check();
      State state = space.states.get(id);
      source = state;
      if (state.exit != null) {
        state.procedure.finals.add(state);
        List.copyOf(state.procedure.callers).forEach(caller -> resume(caller, state));
      } else if (id < space.steps) {
        stepper(state.procedure.code).step(state.position, space.heap(state));
      } else {
        state.gap = "the budget of " + space.steps + " steps is used up";
      }
    }
    if (!inputs.concrete() && !machine.unfolder.wasComplete()) {
      space.starts().forEach(state -> state.gap = "a rule hides a field in too many ways");
    }
    return space;
  }

  private void start(Heap heap) {
    Procedure entry = space.procedures.getFirst();
    Code code = entry.code;
    int position = machine.job.callerKeepsArguments() ? code.parameterCount() : 0;
    Stream<Heap> heaps = Stream.of(heap);
    for (int parameter : IntStream.range(0, position).toArray()) {
      heaps = heaps.flatMap(each -> stepper(code).bind(parameter, each).stream());
    }
    for (SpecExpr clause : machine.job.requires()) {
      heaps = heaps.flatMap(each -> satisfying(clause, each));
    }
    for (Heap each : heaps.toList()) {
      stepper(code).memory.makeCells(each);
      if (inputs.concrete()) {
        Starts.identify(machine, each);
      }
      if (position > 0) {
        tidier.dropDead(entry, null, position, each);
      }
      for (Heap shown : space.observer.show(each)) {
        Form form = tidier.codec(entry).encode(shown);
        int before = space.states.size();
        State state = intern(entry, position, form);
        if (space.states.size() > before) {
          entry.starts.add(state);
        }
      }
    }
  }

  private Stream<Heap> satisfying(SpecExpr clause, Heap heap) {
    Code code = machine.model.entry;
    int[] arguments = new int[code.parameterCount()];
    Arrays.setAll(arguments, position -> heap.variable(Code.FIRST_VARIABLE + position));
    Conditions conditions = new Conditions(machine, arguments, Value.UNKNOWN);
    return conditions.show(clause, heap).stream()
        .filter(
            each ->
                inputs.concrete()
                    ? conditions.truth(clause, each) == Value.TRUE
                    : conditions.truth(clause, each) != Value.FALSE);
  }

  private State source() {
    return Objects.requireNonNull(source);
  }

  private Stepper stepper(Code code) {
    Stepper stepper = steppers.get(code);
    if (stepper == null) {
      stepper = new Stepper(machine, code, inputs, this);
      steppers.put(code, stepper);
    }
    return stepper;
  }

  @Override
  public void next(Op op, int position, Heap heap) {
    Procedure procedure = source().procedure;
    Op next = procedure.code.ops.get(position);
    tidier.dropDead(procedure, op, position, heap);
    add(op, position, null, heap, next.startsLoop, !next.doomed);
  }

  @Override
  public void exit(Op op, Exit exit, Heap heap) {
    Procedure procedure = source().procedure;
    if (procedure.isEntry() && exit == Exit.PASS_ON) {
      return;
    }
    if (procedure.isEntry() && !exit.isOrderly()) {
      add(op, Op.NONE, exit, heap, false, false);
      return;
    }
    for (Heap released : stepper(procedure.code).memory.releaseCells(heap)) {
      tidier.dropLocals(procedure, released);
      boolean endsAll = procedure.isEntry() && !machine.job.callerKeepsArguments();
      add(op, Op.NONE, exit, released, true, exit != Exit.STOP && !endsAll);
    }
  }

  @Override
  public void fault(Op op, String rule, String message) {
    Space.Fault fault = new Space.Fault(rule, message, source(), op);
    space.faults.putIfAbsent(List.of(op, rule), fault);
  }

  @Override
  public void giveUp(Op op, String reason) {
    Location where = source().procedure.code.locate(op);
    source().gap =
        reason + " (" + source().procedure.code.function.name() + ", line " + where.line() + ")";
  }

  /**
   * @param mindsLoss whether it matters that an object has become unreachable
   */
  private void add(
      Op op, int position, @Nullable Exit exit, Heap heap, boolean folds, boolean mindsLoss) {
    Procedure procedure = source().procedure;
    if (scope != null && procedure.id == SCOPED && (exit != null || !scope.get(position))) {
      return;
    }
    Codec codec = tidier.codec(procedure);
    boolean shrinks = false;
    boolean watches = mindsLoss && !procedure.borrows;
    boolean collectsFirst = folds || space.observer.notesLoss || inputs.concrete();
    if (collectsFirst) {
      codec.collect(heap);
      shrinks = codec.hasDropped();
      if (watches) {
        noteLoss(op, codec.unreachableType(), heap);
      }
    }
    if (folds) {
      tidier.fold(procedure.isEntry(), exit != null, heap);
    }
    if (inputs.concrete() && procedure.isEntry()) {
      Starts.identify(machine, heap);
    }
    for (Heap shown : procedure.isEntry() ? space.observer.show(heap) : List.of(heap)) {
      Form form = codec.encode(shown);
      source().mayKeepSize |= !shrinks && !codec.hasDropped();
      if (watches && !collectsFirst) {
        noteLoss(op, codec.unreachableType(), shown);
      }
      State candidate = new State(space.states.size(), procedure, position, exit, form, source);
      State state = known.get(candidate);
      if (state != null) {
        source().addSuccessor(state);
      } else if (codec.size() > options.maxHeap()) {
        giveUp(op, tooLarge());
      } else if (procedure.size >= options.maxStates()) {
        giveUp(op, "there are more than " + options.maxStates() + " states");
      } else {
        source().addSuccessor(register(candidate));
      }
    }
  }

  private String tooLarge() {
    return "a heap grows past " + options.maxHeap() + " nodes, as the grammar does not fold it";
  }

  private void noteLoss(Op op, int type, Heap heap) {
    if (type < 0) {
      return;
    }
    if (machine.model.isManual()) {
      fault(op, Space.Fault.LEAK, "the last pointer to an allocated object is lost here");
    }
    if (machine.grammar.describes(type)) {
      if (space.firstLoss == null) {
        space.firstLoss = source().procedure.code.locate(op);
      }
      if (space.observer.notesLoss) {
        heap.setVariable(Code.LOST, Value.TRUE);
      }
    }
  }

  private State intern(Procedure procedure, int position, Form form) {
    State candidate = new State(space.states.size(), procedure, position, null, form, source);
    State state = known.get(candidate);
    return state != null ? state : register(candidate);
  }

  private State register(State state) {
    known.put(state, state);
    space.states.add(state);
    state.procedure.size++;
    return state;
  }

  @Override
  public void call(Op op, Action.Call call, int[] arguments, Heap heap) {
    tidier.dropDeadAcross(source().procedure, op, heap);
    String symbol = call.signature().symbol();
    if (!inputs.concrete() && machine.model.isGiven(symbol)) {
      int receivers = arguments.length - GivenContracts.parameterCount(symbol);
      Optional<List<Heap>> results = machine.given.apply(symbol, arguments, receivers, heap);
      if (results.isPresent()) {
        results.get().forEach(result -> returned(op, result));
        return;
      }
    }
    List<String> callees = callees(call, arguments, heap);
    if (callees.size() > 1 && inputs.concrete()) {
      throw Halt.unmodelled("the class of this receiver");
    }
    for (String name : callees) {
      Code callee = machine.model.code(name);
      if (callee == null) {
        giveUp(op, "no body or contract of " + call.signature().name() + " fits this call");
      } else {
        enter(op, callee, arguments, callees.size() == 1 ? heap : heap.copy());
      }
    }
  }

  private List<String> callees(Action.Call call, int[] arguments, Heap heap) {
    Type.Instance receiver =
        call.isVirtual() && Value.isNode(arguments[0])
            ? machine.model.classes.get(heap.type(arguments[0]))
            : null;
    return Optional.ofNullable(receiver)
        .flatMap(type -> machine.model.program.dispatch(type, call.signature()))
        .map(List::of)
        .orElse(call.callees());
  }

  private void enter(Op op, Code callee, int[] arguments, Heap heap) {
    State state = source();
    int position = callee.parameterCount();
    int[] slots = new int[callee.slotCount()];
    Arrays.fill(slots, Value.ABSENT);
    slots[Code.GLOBALS] = heap.variable(Code.GLOBALS);
    for (int i = 0; i < arguments.length; i++) {
      if (i < position && callee.ops.get(position).live.get(Code.FIRST_VARIABLE + i)) {
        slots[Code.FIRST_VARIABLE + i] = arguments[i];
      }
    }
    // What the caller sees of the heap is no concern of a callee that changes nothing.
    boolean onlyReads =
        callee.readsOnly
            && !inputs.concrete()
            && (op.target == Op.NONE || !state.procedure.code.ops.get(op.next).live.get(op.target));
    Split split = new Split(onlyReads ? heap.copy() : heap, slots, onlyReads);
    state.mayPassAll |= split.isWhole;
    stepper(callee).memory.makeCells(split.part);
    tidier.fold(false, false, split.part);
    split.sortCutpoints();
    boolean borrows = onlyReads || state.procedure.borrows;
    Codec codec = tidier.codec(borrows);
    Form form = codec.encode(split.part);
    if (codec.size() > options.maxHeap()) {
      giveUp(op, tooLarge());
      return;
    }
    Procedure procedure =
        contracts.computeIfAbsent(
            new Precondition(callee, borrows, form),
            _ -> {
              Procedure added = new Procedure(space.procedures.size(), callee, borrows);
              space.procedures.add(added);
              added.starts.add(intern(added, position, form));
              return added;
            });
    state.callees = Stream.concat(state.callees.stream(), Stream.of(procedure)).toList();
    Procedure.Caller caller = new Procedure.Caller(state, op, onlyReads ? null : split, heap);
    procedure.callers.add(caller);
    new ArrayList<>(procedure.finals).forEach(last -> resume(caller, last));
  }

  private void resume(Procedure.Caller caller, State last) {
    State outer = source;
    source = caller.state();
    Heap result = space.heap(last);
    Heap heap =
        caller.split() == null ? caller.heap().copy() : caller.split().join(result, Code.RESULT);
    if (heap != null) {
      if (result.variable(Code.LOST) != Value.ABSENT) {
        heap.setVariable(Code.LOST, Value.TRUE);
      }
      if (last.exit == Exit.RETURN) {
        returned(caller.op(), heap);
      } else {
        stepper(source().procedure.code)
            .raise(caller.op(), Objects.requireNonNull(last.exit), heap);
      }
    }
    source = outer;
  }

  private void returned(Op op, Heap heap) {
    if (op.target != Op.NONE) {
      int result = heap.variable(Code.RESULT);
      heap.setVariable(op.target, result == Value.ABSENT ? Value.UNKNOWN : result);
    }
    heap.setVariable(Code.RESULT, Value.ABSENT);
    next(op, op.next, heap);
  }
}
