package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.spec.SpecExpr;
import java.util.ArrayList;
import java.util.List;

/** Takes one step of one function. A heap that is passed in is used up. */
final class Stepper {
  private static final Type.Int LENGTH = new Type.Int(Integer.SIZE - 1, false);

  /** What a step can come to, each time with the op that did it. */
  interface Outcomes {
    void next(Op op, int position, Heap heap);

    void exit(Op op, Exit exit, Heap heap);

    void call(Op op, Action.Call call, int[] arguments, Heap heap);

    void fault(Op op, String rule, String message);

    /** There may be further outcomes, which are not known. */
    void giveUp(Op op, String reason);
  }

  final Memory memory;
  private final Machine machine;
  private final Code code;
  private final Inputs inputs;
  private final Evaluator evaluator;
  private final Outcomes outcomes;

  Stepper(Machine machine, Code code, Inputs inputs, Outcomes outcomes) {
    this.machine = machine;
    this.code = code;
    this.inputs = inputs;
    this.outcomes = outcomes;
    evaluator = new Evaluator(machine.model, code, inputs.concrete());
    memory = new Memory(machine, code, evaluator, inputs);
  }

  void step(int position, Heap heap) {
    Op op = code.ops.get(position);
    try {
      perform(op, heap);
    } catch (Halt halt) {
      if (halt.rule.isEmpty()) {
        outcomes.giveUp(op, halt.text);
      } else {
        outcomes.fault(op, halt.rule, halt.text);
        raise(op, machine.model.isManual() ? Exit.STOP : Exit.CRASH, heap);
      }
    }
  }

  /** Goes to the op's handler if there is one for this exit, and else leaves the function. */
  void raise(Op op, Exit exit, Heap heap) {
    if (op.handler != Op.NONE && exit != Exit.STOP) {
      outcomes.next(op, op.handler, heap);
    } else {
      outcomes.exit(op, exit, heap);
    }
  }

  /** The heap with a parameter set, once for each value that is tried for it. */
  List<Heap> bind(int position, Heap heap) {
    Variable parameter = code.variables().get(position);
    int slot = Code.slotOf(parameter);
    int argument = heap.variable(code.argumentSlot(position));
    if (!machine.job.callerKeepsArguments()) {
      heap.setVariable(code.argumentSlot(position), Value.ABSENT);
    }
    boolean isChosen =
        argument == Value.ABSENT
            && inputs.concrete()
            && !machine.model.kinds.tracks(parameter.type());
    heap.setVariable(slot, argument == Value.ABSENT ? Value.UNKNOWN : argument);
    if (isChosen && parameter.type() instanceof Type.Int type) {
      return each(heap, inputs.of(type), slot, code.argumentSlot(position));
    }
    if (isChosen && parameter.type() instanceof Type.Pointer pointer) {
      heap.setVariable(slot, Value.OUTSIDE);
      if (pointer.target() instanceof Type.Array && code.ops.get(position + 1).live.get(slot)) {
        return each(heap, inputs.of(LENGTH), code.lengthSlot(position));
      }
    }
    return List.of(heap);
  }

  private static List<Heap> each(Heap heap, int[] values, int... slots) {
    List<Heap> copies = new ArrayList<>();
    for (int value : values) {
      copies.add(heap.copy());
      for (int slot : slots) {
        copies.getLast().setVariable(slot, value);
      }
    }
    return copies;
  }

  private void perform(Op op, Heap heap) {
    switch (op.action) {
      case Action.Check check -> check(op, check.check(), heap);
      case Action.Load load -> memory.load(load.access(), heap, (it, value) -> set(op, it, value));
      case Action.Assign assign -> set(op, heap, evaluator.value(assign.value(), heap));
      case Action.Branch branch -> branch(op, branch.condition(), heap);
      case Action.Store store -> proceed(op, memory.store(store.access(), store.value(), heap));
      case Action.Call call -> outcomes.call(op, call, values(call.arguments(), heap), heap);
      case Action.Leave leave -> leave(op, leave, heap);
      case Action.Bind bind -> proceed(op, bind(bind.position(), heap));
      case Action.Reset reset -> set(op, heap, reset.value());
      case Action.Pass _ -> proceed(op, heap);
      case Action.New created -> {
        int node = heap.addNode(machine.model.rawType);
        evaluator.initialise(heap, node, created.type(), true);
        set(op, heap, node);
      }
      case Action.Allocate allocate -> allocate(op, allocate, heap);
      case Action.Free free -> proceed(op, memory.free(free.pointer(), heap));
      case Action.Clear clear -> {
        Place whole = Place.at(clear.pointer(), clear.type());
        Access access =
            new Access(whole, -1, false, true, machine.model.typeOf(clear.type()), false);
        proceed(op, memory.store(access, new Expr.Zero(clear.type()), heap));
      }
      case Action.Skip skip -> skip(op, skip, heap);
      case Action.Assume assume -> {
        if (may(evaluator.value(assume.condition(), heap), true)) {
          proceed(op, heap);
        }
      }
      case Action.Refuse refuse -> throw Halt.unmodelled(refuse.reason());
    }
  }

  private void set(Op op, Heap heap, int value) {
    if (op.target != Op.NONE) {
      heap.setVariable(op.target, value);
    }
    proceed(op, heap);
  }

  private void proceed(Op op, List<Heap> heaps) {
    for (int i = 0; i < heaps.size(); i++) {
      proceed(op, heaps.get(i));
    }
  }

  private void proceed(Op op, Heap heap) {
    if (op.action.isSilent() && !code.ops.get(op.next).startsLoop) {
      step(op.next, heap);
    } else {
      outcomes.next(op, op.next, heap);
    }
  }

  private int[] values(List<Expr> arguments, Heap heap) {
    int[] values = new int[arguments.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluator.value(arguments.get(i), heap);
    }
    return values;
  }

  /** A concrete run must not guess, or what it finds would not be real. */
  private boolean may(int truth, boolean wanted) {
    if (inputs.concrete() && !Value.isNumber(truth)) {
      throw Halt.unmodelled("the outcome of this test");
    }
    return truth != Value.truth(!wanted);
  }

  private void branch(Op op, Expr condition, Heap heap) {
    int truth = evaluator.value(condition, heap);
    if (!may(truth, true)) {
      outcomes.next(op, op.otherwise, heap);
    } else if (!may(truth, false)) {
      outcomes.next(op, op.next, heap);
    } else {
      Heap other = heap.copy();
      if (condition instanceof Variable flag) {
        heap.setVariable(Code.slotOf(flag), Value.TRUE);
        other.setVariable(Code.slotOf(flag), Value.FALSE);
      }
      outcomes.next(op, op.next, heap);
      outcomes.next(op, op.otherwise, other);
    }
  }

  /** A check on data is the safety analysis's to judge, and here is taken to pass. */
  private void check(Op op, Instruction.Check check, Heap heap) {
    int truth = evaluator.value(check.condition(), heap);
    if (truth != Value.TRUE
        && check.kind() == Instruction.CheckKind.NOT_NULL
        && check.condition() instanceof Expr.Binary test) {
      if (truth == Value.FALSE) {
        evaluator.checkValid(test.left(), Value.NULL);
      }
      if (machine.model.kinds.tracks(test.left().type())) {
        throw memory.stray(test.left());
      }
      machine.trustData();
    }
    if (truth == Value.FALSE) {
      raise(op, Exit.CRASH, heap);
      return;
    }
    if (truth != Value.TRUE) {
      mayBeCaught(op, heap);
    }
    proceed(op, heap);
  }

  private void mayBeCaught(Op op, Heap heap) {
    if ((op.handler != Op.NONE || code.mayBeCaught) && !inputs.concrete()) {
      raise(op, Exit.PASS_ON, heap.copy());
    }
  }

  private void allocate(Op op, Action.Allocate allocate, Heap heap) {
    Heap failed = allocate.mayFail() ? heap.copy() : null;
    Model model = machine.model;
    set(op, heap, heap.addNode(allocate.zeroed() ? model.zeroedType : model.rawType));
    if (failed != null) {
      set(op, failed, Value.NULL);
    }
  }

  private void skip(Op op, Action.Skip skip, Heap heap) {
    int[] arguments = values(skip.arguments(), heap);
    for (int i = 0; i < arguments.length; i++) {
      if (skip.harmless().get(i)) {
        continue;
      }
      if (arguments[i] == Value.FREED) {
        evaluator.checkValid(skip.arguments().get(i), Value.FREED);
      }
      memory.giveAway(arguments[i], heap, "what " + skip.name() + " does to a node");
    }
    mayBeCaught(op, heap);
    Type result = op.target == Op.NONE ? Type.VOID : code.variableAt(op.target).type();
    int[] values =
        skip.isInput() && result instanceof Type.Int type
            ? inputs.of(type)
            : new int[] {Value.UNKNOWN};
    for (int value : values) {
      Conditions conditions = new Conditions(machine, arguments, value);
      boolean possible = true;
      for (SpecExpr assumed : skip.assumed()) {
        possible &= conditions.truth(assumed, heap) != Value.FALSE;
      }
      if (possible) {
        set(op, heap.copy(), value);
      }
    }
  }

  private void leave(Op op, Action.Leave leave, Heap heap) {
    if (leave.exit() != Exit.RETURN) {
      raise(op, leave.exit(), heap);
      return;
    }
    if (leave.value() != null) {
      heap.setVariable(Code.RESULT, evaluator.value(leave.value(), heap));
    }
    outcomes.exit(op, Exit.RETURN, heap);
  }
}
