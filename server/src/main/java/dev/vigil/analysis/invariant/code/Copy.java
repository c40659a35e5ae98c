package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;

import dev.vigil.analysis.invariant.code.Flow.Node;
import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import dev.vigil.spec.Contract;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates one copy of a body: the function itself, or a callee at one call. */
final class Copy {
  final FlowBuilder flow;
  final Values values;
  final Body body;
  final @Nullable Copy caller;

  /** The node to which what is thrown now goes. */
  int handler = Node.NONE;

  Copy(FlowBuilder flow, Body body, @Nullable Copy caller) {
    this.flow = flow;
    this.body = body;
    this.caller = caller;
    this.values = new Values(flow.symbols, flow.operations, body, flow.nextCall(), flow.managed);
  }

  int depth() {
    return caller == null ? 0 : caller.depth() + 1;
  }

  void receiveInputs(@Nullable Contract contract) {
    for (Variable parameter : body.parameters()) {
      String name = parameter.type() instanceof Type.Int ? parameter.name() : "";
      Formula input =
          flow.symbols.unknown(name, Symbols.range(parameter.type()), Symbols.Source.PARAMETER);
      assign(
          parameter,
          input,
          () ->
              flow.symbols.unknown(
                  parameter.name() + ".length", Cell.LENGTHS, Symbols.Source.PARAMETER));
    }
    if (contract != null) {
      flow.dependencies.add(contract);
      SpecValues spec = SpecValues.before(this, body.parameters());
      flow.assume(
          or(
              contract.behaviors().stream()
                  .map(way -> and(spec.all(way.assumes()), spec.all(way.requires())))
                  .toList()));
      if (!spec.isComplete()) {
        flow.mayStop();
      }
    }
  }

  /**
   * @param onReturn the node that follows the call
   * @param result the caller's variable for the result
   */
  void translate(int onReturn, int onThrow, @Nullable Variable result) {
    int first = flow.size();
    body.blocks().forEach(_ -> flow.newNode());
    flow.edge(TRUE, first, null);
    for (int i = 0; i < body.blocks().size(); i++) {
      Block block = body.blocks().get(i);
      flow.node(first + i).block = caller == null ? i : Node.NONE;
      flow.enter(first + i);
      values.forget();
      handler = block.handler() == Block.NO_HANDLER ? onThrow : first + block.handler();
      block.instructions().forEach(this::translate);
      switch (block.terminator()) {
        case Terminator.Jump(int target) -> flow.edge(TRUE, first + target, null);
        case Terminator.Branch(Expr test, int ifTrue, int ifFalse, Span span) -> {
          Formula condition = values.condition(test);
          flow.edge(condition, first + ifTrue, caller == null ? span : null);
          flow.edge(not(condition), first + ifFalse, caller == null ? span : null);
        }
        case Terminator.Return(Expr value, _) -> {
          if (caller != null && result != null) {
            caller.assign(result, value, values);
          }
          flow.edge(TRUE, onReturn, null);
        }
        case Terminator.Throw _ -> flow.edge(TRUE, handler, null);
        case Terminator.Unreachable _ -> {}
      }
    }
  }

  private void translate(Instruction instruction) {
    flow.assignedBefore(instruction).forEach(this::forget);
    switch (instruction) {
      case Instruction.Assign(Variable target, Expr value, _) -> assign(target, value, values);
      case Instruction.Load load -> load(load);
      case Instruction.Store(Place place, Expr value, _) -> store(place, value);
      case Instruction.Call call -> new Calls(this, call).translate();
      case Instruction.Allocate(Variable target, _, Expr count, _, _) ->
          assign(target, number(1), () -> count == null ? opaqueLength() : values.value(count));
      case Instruction.Declare(Variable variable, _) -> declare(variable);
      case Instruction.Assume(Expr condition, _) -> flow.assume(values.condition(condition));
      case Instruction.Check(Instruction.CheckKind kind, Expr condition, _, Span span) -> {
        if (kind == Instruction.CheckKind.ASSERTION) {
          check(values.condition(condition), span, handler);
        } else {
          flow.require(values.condition(condition), handler, null);
        }
      }
      case Instruction.Havoc havoc when havoc.clobbersMemory() -> {
        clobber(Cell.SHARED);
        havoc.outputs().forEach(this::forget);
      }
      default -> Operands.written(instruction).forEach(this::forget);
    }
  }

  /** A callee's assertion is not the caller's to prove. */
  void check(Formula condition, Span span, int onFailure) {
    int failure = caller == null ? flow.failure(new Flow.Goal(span, false), onFailure) : onFailure;
    flow.require(condition, failure, span);
  }

  private void declare(Variable variable) {
    fill(variable);
    if (variable.type() instanceof Type.Int type) {
      Formula any = flow.symbols.unknown(variable.name(), Interval.of(type), Symbols.Source.CHOSEN);
      assign(variable, any, this::opaqueLength);
    } else {
      forget(variable);
    }
  }

  private void load(Instruction.Load load) {
    Cell cell = values.cell(load.place());
    if (load.isVolatile() || !Values.hasSlot(cell) || !isLike(cell.type(), load.target().type())) {
      forget(load.target());
    } else {
      Formula slot = values.slot(cell);
      Formula value = Objects.requireNonNullElse(flow.initialValue(cell, true), slot);
      assign(load.target(), value, () -> flow.symbols.length(slot));
    }
  }

  private void store(Place place, Expr value) {
    Cell cell = values.cell(place);
    if (Values.hasSlot(cell)) {
      assign(values.slot(cell), cell.type(), value, values);
    }
    clobber(cell);
  }

  void clobber(Cell cell) {
    flow.add(new Flow.Clobber(cell));
    values.memoryChanged();
  }

  private void forget(Place place) {
    Cell cell = values.cell(place);
    if (Values.hasSlot(cell)) {
      Formula slot = values.slot(cell);
      set(slot, cell.type(), flow.symbols.opaque(slot.range()), this::opaqueLength);
    }
    clobber(cell);
  }

  void forget(Variable target) {
    if (Symbols.isModelled(target.type())) {
      assign(target, flow.symbols.opaque(Symbols.range(target.type())), this::opaqueLength);
    }
  }

  /**
   * @param scope the copy in which the expression stands
   */
  void assign(Variable target, @Nullable Expr value, Values scope) {
    if (value == null) {
      forget(target);
    } else if (Symbols.isModelled(target.type())) {
      assign(values.slot(target), target.type(), value, scope);
    } else {
      fill(target);
    }
  }

  private void assign(Formula slot, Type type, Expr value, Values scope) {
    if (isLike(value.type(), type)) {
      set(slot, type, scope.value(value), () -> scope.length(value));
    } else {
      set(slot, type, flow.symbols.opaque(slot.range()), this::opaqueLength);
    }
  }

  static boolean isLike(Type one, Type other) {
    return one instanceof Type.Pointer ? other instanceof Type.Pointer : one.equals(other);
  }

  void assign(Variable target, Formula value, Supplier<Formula> length) {
    if (Symbols.isModelled(target.type())) {
      set(values.slot(target), target.type(), value, length);
    } else {
      fill(target);
    }
  }

  /** Gives the members of a struct values that are not followed. */
  private void fill(Variable variable) {
    if (values.isInMemory(variable)) {
      clobber(values.cell(Place.of(variable)));
    }
  }

  private void set(Formula slot, Type type, Formula value, Supplier<Formula> length) {
    Map<Formula, Formula> assigned = new LinkedHashMap<>();
    assigned.put(slot, value);
    if (flow.managed && type instanceof Type.Pointer(Type.Array _, _)) {
      assigned.put(flow.symbols.length(slot), length.get());
    }
    flow.add(new Flow.Assign(assigned));
    values.assigned(assigned);
  }

  Formula opaqueLength() {
    return flow.symbols.opaque(Cell.LENGTHS);
  }
}
