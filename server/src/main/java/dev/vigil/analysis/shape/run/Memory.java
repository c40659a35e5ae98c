package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.label.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Reads, writes and frees memory for one function, unfolding what is hidden. A heap that is passed
 * in is used up. Its methods may throw {@link Halt}.
 */
final class Memory {
  private final Machine machine;
  private final Model model;
  private final Code code;
  private final Evaluator evaluator;
  private final Inputs inputs;

  Memory(Machine machine, Code code, Evaluator evaluator, Inputs inputs) {
    this.machine = machine;
    this.model = machine.model;
    this.code = code;
    this.evaluator = evaluator;
    this.inputs = inputs;
  }

  void load(Access access, Heap heap, ObjIntConsumer<Heap> then) {
    int base = base(access, heap);
    int field = field(access, heap, base);
    if (field < 0) {
      if (Value.isNode(base) && isWholeNode(access)) {
        throw Halt.unmodelled("copying a whole node");
      }
      then.accept(heap, Value.UNKNOWN);
      return;
    }
    int node = Value.node(base);
    for (Heap shown : machine.unfolder.show(heap, node, field)) {
      int value = shown.field(node, field);
      if (value != Value.ABSENT) {
        then.accept(shown, value);
      } else if (!(access.place().type() instanceof Type.Int type) || !inputs.concrete()) {
        then.accept(shown, Value.UNKNOWN);
      } else {
        for (int chosen : inputs.of(type)) {
          Heap copy = shown.copy();
          copy.setField(node, field, chosen);
          then.accept(copy, chosen);
        }
      }
    }
  }

  List<Heap> store(Access access, Expr stored, Heap heap) {
    int value = evaluator.value(stored, heap);
    int base = base(access, heap);
    int field = field(access, heap, base);
    int node = Value.node(base);
    if (field >= 0) {
      if (Value.isNode(value) && Value.field(value) >= 0) {
        throw Halt.unmodelled("storing the address of a field");
      }
      List<Heap> results = machine.unfolder.show(heap, node, field);
      results.forEach(shown -> shown.setField(node, field, value));
      return results;
    }
    if (Value.isNode(base) && isWholeNode(access)) {
      if (!(stored instanceof Expr.Zero) || !access.place().steps().isEmpty()) {
        throw Halt.unmodelled("copying a whole node");
      }
      List<Heap> results = machine.unfolder.showAll(heap, node);
      results.forEach(shown -> evaluator.initialise(shown, node, stored.type(), true));
      return results;
    }
    boolean pointsToHolder =
        Value.isNode(base)
            && Value.isNode(value)
            && !evaluator.isRaw(heap, value)
            && !model.isManual()
            && !machine.grammar.describes(heap.type(value));
    if (!pointsToHolder) {
      giveAway(value, heap, "storing a node in an array, or in a field that no grammar names,");
    }
    return List.of(heap);
  }

  /** For a value that goes where it cannot be followed. */
  void giveAway(int value, Heap heap, String how) {
    if (evaluator.isRaw(heap, value)) {
      heap.replace(value, Value.OUTSIDE);
    } else if (Value.isNode(value) && heap.exists(Value.node(value))) {
      throw Halt.unmodelled(how);
    }
  }

  List<Heap> free(Expr pointer, Heap heap) {
    int value = evaluator.value(pointer, heap);
    if (value == Value.FREED) {
      throw Halt.fault("double-free", code.describe(pointer) + " is freed twice");
    }
    if (value == Value.UNWRITTEN) {
      throw evaluator.unwritten(pointer);
    }
    if (!Value.isNode(value)) {
      if (value != Value.NULL && model.kinds.tracks(Labels.uncast(pointer).type())) {
        throw stray(pointer);
      }
      return List.of(heap);
    }
    if (Value.field(value) >= 0 || machine.isOnStack(heap, value)) {
      throw Halt.fault("invalid-free", code.describe(pointer) + " was not allocated, but is freed");
    }
    return release(heap, value);
  }

  /** Gives each variable whose address is taken a node. A parameter starts with its argument. */
  void makeCells(Heap heap) {
    for (Variable variable : code.cells) {
      int node = heap.addNode(model.rawType);
      evaluator.initialise(heap, node, variable.type(), false);
      if (variable.index() < code.parameterCount()) {
        heap.clearFields(node);
        if (variable.type() instanceof Type.Pointer) {
          heap.setField(node, model.fields.find(Model.CELL), heap.variable(Code.slotOf(variable)));
        }
      }
      machine.putOnStack(heap, node);
      heap.setVariable(Code.slotOf(variable), node);
    }
  }

  List<Heap> releaseCells(Heap heap) {
    List<Heap> results = List.of(heap);
    for (Variable variable : code.cells) {
      List<Heap> further = new ArrayList<>();
      results.forEach(each -> further.addAll(release(each, each.variable(Code.slotOf(variable)))));
      results = further;
    }
    return results;
  }

  private List<Heap> release(Heap heap, int node) {
    List<Heap> results = machine.unfolder.showAll(heap, node);
    results.forEach(shown -> shown.replace(node, Value.FREED));
    return results;
  }

  /** A node, the address of a field, or something that is no part of the heap. */
  private int base(Access access, Heap heap) {
    int base = evaluator.base(access, heap);
    if (Value.isNode(base) || !(access.place().base() instanceof Place.Deref(Expr pointer))) {
      return base;
    }
    evaluator.checkValid(pointer, base);
    if (access.inNode()) {
      throw stray(pointer);
    }
    if (base == Value.UNKNOWN) {
      machine.trustData();
    }
    return base;
  }

  Halt stray(Expr pointer) {
    return Halt.unmodelled("what " + code.describe(pointer) + " points to");
  }

  /** The field that an access reads or writes; -1 if heaps of this kind do not have it. */
  private int field(Access access, Heap heap, int base) {
    if (!Value.isNode(base)) {
      return -1;
    }
    if (access.movesPointer()) {
      throw Halt.unmodelled("arithmetic on a pointer to a node");
    }
    if (Value.field(base) >= 0 && access.field() == model.fields.find(Model.CELL)) {
      return Value.field(base);
    }
    boolean fits =
        access.inNode() && (access.owner() < 0 || access.owner() == heap.type(Value.node(base)));
    if (!fits || Value.field(base) >= 0) {
      throw Halt.unmodelled("using a node as an object of another type");
    }
    boolean followed =
        !access.isData()
            || (inputs.concrete()
                && access.field() >= 0
                && !model.aliasedFields.get(access.field()));
    return followed ? access.field() : -1;
  }

  private boolean isWholeNode(Access access) {
    Type type = access.place().type();
    return type instanceof Type.Aggregate && (inputs.concrete() || model.kinds.tracks(type));
  }
}
