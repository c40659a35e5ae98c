package dev.vigil.ir.interpreter;

import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variables of one call, and the values of expressions and places in it. */
final class Frame {
  private final Interpreter interpreter;
  private final Memory memory;
  private final List<Value> variadicArguments;

  /** Null stands for an indeterminate value. */
  private final @Nullable Value[] registers;

  private final @Nullable Region[] locals;
  private final List<Region> stack = new ArrayList<>();

  Frame(Interpreter interpreter, Body body, List<Value> arguments) {
    this.interpreter = interpreter;
    this.memory = interpreter.memory();
    this.registers = new Value[body.variables().size()];
    this.locals = new Region[registers.length];
    int named = Math.min(arguments.size(), body.parameterCount());
    for (int i = 0; i < named; i++) {
      registers[i] = Operations.received(arguments.get(i), body.variables().get(i).type());
    }
    this.variadicArguments = arguments.subList(named, arguments.size());
  }

  List<Value> variadicArguments() {
    return variadicArguments;
  }

  void set(Variable variable, @Nullable Value value) {
    registers[variable.index()] = value;
  }

  void declare(Variable variable) {
    set(variable, null);
    Region local = locals[variable.index()];
    if (local != null) {
      local.forget();
    }
  }

  Region allocateOnStack(long size) {
    Region region = memory.allocate(size);
    stack.add(region);
    return region;
  }

  void release() {
    stack.forEach(memory::free);
  }

  Value evaluate(Expr expr) {
    return switch (expr) {
      case Variable variable -> read(variable);
      case Expr.Constant constant -> Operations.constant(constant);
      case Expr.FloatConstant constant -> Floats.round(constant.type(), constant.value());
      case Expr.Zero zero -> Operations.zero(zero.type());
      case Expr.Text text -> interpreter.statics().text(text);
      case Expr.FunctionAddress address -> interpreter.statics().code(address.function());
      case Expr.AddressOf address -> Operations.cast(address(address.place()), address.type());
      case Expr.Unary unary -> Operations.unary(unary, evaluate(unary.operand()));
      case Expr.Binary(var op, var left, var right, var overflow) ->
          Operations.binary(op, left.type(), overflow, evaluate(left), evaluate(right));
      case Expr.Cast cast -> Operations.cast(evaluate(cast.operand()), cast.type());
      case Expr.Select(var condition, var ifTrue, var ifFalse) ->
          evaluate(evaluate(condition).isTrue() ? ifTrue : ifFalse);
      case Expr.InstanceOf test ->
          Value.of(interpreter.isInstance(evaluate(test.operand()), test.tested()));
      case Expr.Length length ->
          Value.of(memory.at(evaluate(length.array()), ManagedArray.class).length());
    };
  }

  Cell cell(Place place) {
    Value base = base(place);
    Place.Step last = place.steps().isEmpty() ? null : place.steps().getLast();
    Allocation allocation = memory.at(base, Allocation.class);
    return switch (allocation) {
      case Region region -> {
        long start = (base.asLong() - region.address()) * Byte.SIZE;
        int width = last instanceof Place.Field field ? field.bitWidth() : 0;
        yield new Cell.Bytes(region, start + bitOffset(place), width, place.type());
      }
      case ManagedObject object when last instanceof Place.Field field ->
          new Cell.Member(object, field, place.type());
      case ManagedArray array when last instanceof Place.Index index ->
          new Cell.Element(array, evaluate(index.index()).asLong());
      default -> throw Stop.undefined("an access does not fit what the pointer points to");
    };
  }

  /** Counting from an address that is in no object is allowed, as {@code offsetof} does it. */
  private Value address(Place place) {
    long base = base(place).asLong();
    long address = base + bitOffset(place) / Byte.SIZE;
    Allocation within = memory.find(base).orElse(null);
    if (within != null && Long.compareUnsigned(address - within.address(), within.size()) > 0) {
      throw Stop.undefined("pointer arithmetic leaves an object of size " + within.size());
    }
    return Value.of(address);
  }

  private Value base(Place place) {
    return switch (place.base()) {
      case Place.Local local -> local(local.variable()).pointer();
      case Place.Global global -> interpreter.statics().global(global, place).pointer();
      case Place.Deref deref -> evaluate(deref.pointer());
    };
  }

  private long bitOffset(Place place) {
    long offset = 0;
    for (Place.Step step : place.steps()) {
      offset +=
          switch (step) {
            case Place.Field field -> known(field.bitOffset());
            case Place.Index index ->
                evaluate(index.index()).asLong() * known(index.elementSize()) * Byte.SIZE;
          };
    }
    return offset;
  }

  private static long known(long layout) {
    if (layout < 0) {
      throw Stop.notModelled("an address in an object whose layout is hidden");
    }
    return layout;
  }

  private Region local(Variable variable) {
    Region local = locals[variable.index()];
    if (local == null) {
      local = allocateOnStack(Type.sizeOf(variable.type()));
      locals[variable.index()] = local;
      Value argument = registers[variable.index()];
      if (argument != null) {
        memory.store(local.address(), variable.type(), argument);
      }
    }
    return local;
  }

  private Value read(Variable variable) {
    Value value = registers[variable.index()];
    if (value == null) {
      String name = variable.isTemporary() ? "a result" : variable.name();
      throw Stop.undefined(name + " is read, but has no value");
    }
    return value;
  }
}
