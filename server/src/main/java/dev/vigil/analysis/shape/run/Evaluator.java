package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.OptionalLong;

/** Gives expressions their values in one function. Its methods may throw {@link Halt}. */
final class Evaluator {
  private final Model model;
  private final Code code;
  private final boolean concrete;

  Evaluator(Model model, Code code, boolean concrete) {
    this.model = model;
    this.code = code;
    this.concrete = concrete;
  }

  /** A cast of a fresh block changes the heap, since it gives the block its type. */
  int value(Expr expr, Heap heap) {
    return switch (expr) {
      case Variable variable -> known(heap.variable(Code.slotOf(variable)));
      case Expr.Constant constant -> constant(constant.value(), constant.type());
      case Expr.Binary binary -> binary(binary, heap);
      case Expr.Unary unary -> unary(unary, value(unary.operand(), heap));
      case Expr.Cast cast -> cast(value(cast.operand(), heap), cast.type(), heap);
      case Expr.AddressOf address -> address(model.access(address.place()), heap);
      case Expr.Select select -> select(select, heap);
      case Expr.InstanceOf test -> isInstance(value(test.operand(), heap), test.tested(), heap);
      case Expr.Length length -> length(length.array(), heap);
      case Expr.Text _, Expr.FunctionAddress _ -> Value.OUTSIDE;
      case Expr.Zero _, Expr.FloatConstant _ -> Value.UNKNOWN;
    };
  }

  /** What the base of a place points to. */
  int base(Access access, Heap heap) {
    return switch (access.place().base()) {
      case Place.Deref deref -> value(deref.pointer(), heap);
      case Place.Local local ->
          access.inNode() ? known(heap.variable(Code.slotOf(local.variable()))) : Value.OUTSIDE;
      case Place.Global _ -> access.inNode() ? heap.variable(Code.GLOBALS) : Value.OUTSIDE;
    };
  }

  /** Gives a new node's fields their first values. */
  void initialise(Heap heap, int node, Type type, boolean zeroed) {
    heap.setType(node, model.typeOf(type));
    if (type instanceof Type.Pointer) {
      set(heap, node, Model.CELL, zeroed ? Value.NULL : Value.UNWRITTEN);
    }
    for (Kinds.Field field : model.kinds.fields(type)) {
      boolean isPointer = field.type() instanceof Type.Pointer;
      if (model.kinds.tracksField(type, field) || (concrete && field.type() instanceof Type.Int)) {
        int unwritten = isPointer ? Value.UNWRITTEN : Value.UNKNOWN;
        set(heap, node, field.name(), zeroed ? constant(0, field.type()) : unwritten);
      }
    }
  }

  boolean isRaw(Heap heap, int value) {
    return Value.isNode(value)
        && (heap.type(Value.node(value)) == model.rawType
            || heap.type(Value.node(value)) == model.zeroedType);
  }

  private void set(Heap heap, int node, String name, int value) {
    if (model.fields.find(name) >= 0) {
      heap.setField(node, model.fields.find(name), value);
    }
  }

  private static int known(int value) {
    return value == Value.ABSENT ? Value.UNKNOWN : value;
  }

  private static int constant(long number, Type type) {
    if (type instanceof Type.Pointer) {
      return number == 0 ? Value.NULL : Value.OUTSIDE;
    }
    return Value.number(number);
  }

  private int binary(Expr.Binary binary, Heap heap) {
    int left = value(binary.left(), heap);
    int right = value(binary.right(), heap);
    BinaryOp op = binary.op();
    if (op == BinaryOp.EQUAL || op == BinaryOp.NOT_EQUAL) {
      if (left == Value.UNWRITTEN || right == Value.UNWRITTEN) {
        throw unwritten(left == Value.UNWRITTEN ? binary.left() : binary.right());
      }
      return op == BinaryOp.EQUAL ? Value.equal(left, right) : Value.not(Value.equal(left, right));
    }
    boolean logical = binary.type().equals(Type.BOOL);
    int decisive = op == BinaryOp.AND ? Value.FALSE : Value.TRUE;
    if (logical && (op == BinaryOp.AND || op == BinaryOp.OR)) {
      if (left == decisive || right == decisive) {
        return decisive;
      }
    }
    // Abstract heaps do no arithmetic, or a counter would make a state of each of its values.
    return (concrete || logical)
            && Value.isNumber(left)
            && Value.isNumber(right)
            && binary.left().type() instanceof Type.Int type
        ? number(Arithmetic.binary(op, type, Value.numberOf(left), Value.numberOf(right)))
        : Value.UNKNOWN;
  }

  /** Halts at the fault of using a pointer with this value, if it is one. */
  void checkValid(Expr pointer, int value) {
    switch (value) {
      case Value.NULL ->
          throw Halt.fault("null-dereference", code.describe(pointer) + " is null here");
      case Value.FREED ->
          throw Halt.fault("use-after-free", code.describe(pointer) + " is used after it is freed");
      case Value.UNWRITTEN -> throw unwritten(pointer);
      default -> {}
    }
  }

  Halt unwritten(Expr pointer) {
    return Halt.fault("uninitialized-read", code.describe(pointer) + " is used before it is set");
  }

  private static int unary(Expr.Unary unary, int operand) {
    return Value.isNumber(operand) && unary.type() instanceof Type.Int type
        ? number(Arithmetic.unary(unary.op(), type, Value.numberOf(operand)))
        : Value.UNKNOWN;
  }

  private static int number(OptionalLong result) {
    return result.isPresent() ? Value.number(result.getAsLong()) : Value.UNKNOWN;
  }

  private int cast(int value, Type type, Heap heap) {
    if (!(type instanceof Type.Pointer pointer)) {
      if (Value.isNode(value)) {
        throw Halt.unmodelled("a pointer that is turned into a number");
      }
      return Value.isNumber(value) && type instanceof Type.Int integer
          ? Value.number(integer.normalize(Value.numberOf(value)))
          : Value.UNKNOWN;
    }
    if (Value.isNumber(value)) {
      return constant(Value.numberOf(value), type);
    }
    if (isRaw(heap, value) && !pointer.target().equals(Type.VOID)) {
      if (!model.kinds.tracks(pointer.target())) {
        heap.replace(value, Value.OUTSIDE);
        return Value.OUTSIDE;
      }
      initialise(heap, value, pointer.target(), heap.type(value) == model.zeroedType);
    }
    return value;
  }

  private int address(Access access, Heap heap) {
    int base = base(access, heap);
    boolean whole =
        !(access.place().base() instanceof Place.Global)
            && access.place().steps().stream().noneMatch(Place.Field.class::isInstance);
    if (!Value.isNode(base)) {
      // The address of a member is taken in order to use it, as in strlen(cell->name).
      if (!whole && access.inNode() && access.place().base() instanceof Place.Deref(Expr pointer)) {
        checkValid(pointer, base);
      }
      return base == Value.NULL ? Value.UNKNOWN : base;
    }
    if (access.movesPointer()) {
      throw Halt.unmodelled("arithmetic on a pointer to a node");
    }
    if (whole) {
      return base;
    }
    if (access.field() >= 0 && !access.isData()) {
      return Value.address(Value.node(base), access.field());
    }
    if (model.kinds.tracks(access.place().type())) {
      throw Halt.unmodelled("a node that lies inside another object");
    }
    return Value.OUTSIDE;
  }

  private int select(Expr.Select select, Heap heap) {
    int condition = value(select.condition(), heap);
    int ifTrue = value(select.ifTrue(), heap);
    int ifFalse = value(select.ifFalse(), heap);
    if (condition == Value.TRUE || ifTrue == ifFalse) {
      return ifTrue;
    }
    return condition == Value.FALSE ? ifFalse : Value.UNKNOWN;
  }

  private int isInstance(int value, Type tested, Heap heap) {
    if (value == Value.NULL) {
      return Value.FALSE;
    }
    if (!Value.isNode(value) || !(tested instanceof Type.Instance wanted)) {
      return Value.UNKNOWN;
    }
    Type.Instance actual = model.classes.get(heap.type(value));
    return actual == null ? Value.UNKNOWN : Value.truth(actual.isA(wanted));
  }

  private int length(Expr array, Heap heap) {
    boolean isArgument =
        array instanceof Variable variable
            && variable.index() < code.parameterCount()
            && concrete
            && code.ops.stream().filter(op -> op.target == Code.slotOf(variable)).count() == 1;
    return isArgument
        ? known(heap.variable(code.lengthSlot(((Variable) array).index())))
        : Value.UNKNOWN;
  }
}
