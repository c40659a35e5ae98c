package dev.vigil.analysis.replay;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Allocation;
import dev.vigil.ir.interpreter.ManagedArray;
import dev.vigil.ir.interpreter.ManagedObject;
import dev.vigil.ir.interpreter.Stop;
import dev.vigil.ir.interpreter.Value;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.SpecExpr.Deref;
import dev.vigil.spec.Typing;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives the expressions of a contract their concrete values at one call. */
final class Valuation {
  private static final Type.Int UNBOUNDED = new Type.Int(256, true);

  private record Cell(Supplier<Value> read, Consumer<Value> write) {}

  /** Bytes in a row. */
  record Stretch(long address, long bytes) {}

  @Nullable Value result;
  private final World world;
  private final Typing typing;
  private final List<Value> arguments;
  private final Map<SpecExpr, Value> before = new HashMap<>();

  /**
   * @param arguments are written by {@link #write}
   */
  Valuation(World world, Typing typing, List<Value> arguments) {
    this.world = world;
    this.typing = typing;
    this.arguments = arguments;
  }

  /** Works out the parts that are about the state before the call, while that is still there. */
  void rememberOld(SpecExpr expr) {
    if (expr instanceof SpecExpr.Old(SpecExpr value)) {
      before.put(value, of(value));
    } else {
      expr.operands().forEach(this::rememberOld);
    }
  }

  boolean holds(SpecExpr condition) {
    return of(condition).isTrue();
  }

  Value of(SpecExpr expr) {
    return switch (expr) {
      case SpecExpr.Literal(long value) -> Value.of(value);
      case SpecExpr.Parameter(int position) when position < arguments.size() ->
          arguments.get(position);
      case SpecExpr.Result _ when result != null -> result;
      case SpecExpr.Global _, Deref _, SpecExpr.Field _, SpecExpr.Index _ ->
          typing.typeOf(expr) instanceof Type.Array
              ? Value.of(address(expr))
              : cell(expr).read().get();
      case SpecExpr.GlobalAddress(String name) -> Value.of(address(new SpecExpr.Global(name)));
      case SpecExpr.AddressOf(SpecExpr lvalue) -> Value.of(address(lvalue));
      case SpecExpr.Old(SpecExpr value) ->
          before.containsKey(value) ? before.get(value) : of(value);
      case SpecExpr.Fresh _ -> Value.of(true);
      case SpecExpr.Declared(SpecExpr value, String name) -> Value.of(world.isA(of(value), name));
      case SpecExpr.Not(SpecExpr operand) -> Value.of(!holds(operand));
      case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
          Value.of(!holds(premise) || holds(conclusion));
      case SpecExpr.Conditional(SpecExpr condition, SpecExpr ifTrue, SpecExpr ifFalse) ->
          of(holds(condition) ? ifTrue : ifFalse);
      case SpecExpr.Cast(Type.Int type, SpecExpr operand) ->
          new Value.Int(Arithmetic.wrap(type, of(operand).asInteger()));
      case SpecExpr.Cast(_, SpecExpr operand) -> of(operand);
      case SpecExpr.Binary binary -> binary(binary);
      case SpecExpr.Builtin builtin -> builtin(builtin.kind(), builtin.arguments().getFirst());
      default -> throw Stop.notModelled("a contract says what cannot be run");
    };
  }

  void write(SpecExpr lvalue, Value value) {
    if (lvalue instanceof SpecExpr.Parameter(int position)) {
      arguments.set(position, value);
    } else {
      cell(lvalue).write().accept(value);
    }
  }

  /** What the pointer points to, which for {@code void *} is a byte. */
  Type elementOf(SpecExpr pointer) {
    Type element = Typing.elementOf(typing.typeOf(pointer));
    return element == null || Type.sizeOf(element) <= 0 ? World.BYTE : element;
  }

  /** A range, or the one element that a pointer points to. */
  Stretch stretch(SpecExpr expr) {
    long stride = World.strideOf(elementOf(expr));
    if (!(expr instanceof SpecExpr.Range(SpecExpr pointer, SpecExpr from, SpecExpr to))) {
      return new Stretch(of(expr).asLong(), stride);
    }
    BigInteger count = of(to).asInteger().subtract(of(from).asInteger()).add(BigInteger.ONE);
    long elements =
        count.max(BigInteger.ZERO).min(BigInteger.valueOf(Integer.MAX_VALUE)).longValue();
    return new Stretch(of(pointer).asLong() + of(from).asLong() * stride, elements * stride);
  }

  private Value binary(SpecExpr.Binary binary) {
    BinaryOp op = binary.op();
    BigInteger left = of(binary.left()).asInteger();
    boolean isLogical =
        binary.left() instanceof SpecExpr.Not && binary.right() instanceof SpecExpr.Not;
    if (isLogical && op == (left.signum() == 0 ? BinaryOp.AND : BinaryOp.OR)) {
      return new Value.Int(left);
    }
    BigInteger right = of(binary.right()).asInteger();
    if (typing.typeOf(binary) instanceof Type.Pointer) {
      right = right.multiply(BigInteger.valueOf(World.strideOf(elementOf(binary))));
    }
    return new Value.Int(
        Arithmetic.binary(op, UNBOUNDED, left, right)
            .orElseThrow(() -> Stop.notModelled("a contract divides by zero")));
  }

  private Value builtin(SpecExpr.Kind kind, SpecExpr subject) {
    return switch (kind) {
      case VALID, VALID_READ, INITIALIZED -> {
        Stretch stretch = stretch(subject);
        yield Value.of(world.holds(stretch.address(), stretch.bytes()));
      }
      case VALID_STRING ->
          Value.of(world.stringLength(of(subject).asLong(), elementOf(subject)) >= 0);
      case STRLEN -> Value.of(world.stringLength(of(subject).asLong(), elementOf(subject)));
      case LENGTH -> Value.of(world.lengthOf(of(subject)));
      case FREEABLE -> Value.of(world.isFreeable(of(subject)));
      case CALLABLE ->
          Value.of(world.memory.find(of(subject).asLong()).orElse(null) instanceof Allocation.Code);
      case SEPARATED, LIST, ALLOCATED -> Value.of(true);
    };
  }

  private Cell cell(SpecExpr lvalue) {
    if (lvalue instanceof Deref(SpecExpr.Member(SpecExpr object, String name))) {
      World.Ghost ghost = new World.Ghost(of(object).asLong(), name);
      return new Cell(
          () -> world.ghosts.getOrDefault(ghost, Value.ZERO), it -> world.ghosts.put(ghost, it));
    }
    Type known = typing.typeOf(lvalue);
    Type type = known == null || known instanceof Type.Nothing ? World.BYTE : known;
    if (lvalue instanceof SpecExpr.Field(SpecExpr object, String name)
        && typing.typeOf(object) instanceof Type.Pointer
        && member(object, name).steps().getFirst() instanceof Place.Field field) {
      ManagedObject owner = world.memory.at(of(object), ManagedObject.class);
      return new Cell(() -> owner.get(field, type), it -> owner.set(field, it));
    }
    if (lvalue instanceof SpecExpr.Index(SpecExpr array, SpecExpr index)
        && world.memory.find(of(array).asLong()).orElse(null) instanceof ManagedArray elements) {
      long position = of(index).asLong();
      return new Cell(() -> elements.get(position), it -> elements.set(position, it));
    }
    long address = address(lvalue);
    return new Cell(
        () -> world.memory.load(address, type), it -> world.memory.store(address, type, it));
  }

  private long address(SpecExpr lvalue) {
    return switch (lvalue) {
      case Deref(SpecExpr pointer) -> of(pointer).asLong();
      case SpecExpr.Index(SpecExpr array, SpecExpr index) ->
          of(array).asLong() + of(index).asLong() * World.strideOf(elementOf(array));
      case SpecExpr.Global(String name) ->
          typing
              .program()
              .globalNamed(name)
              .map(world.interpreter::addressOf)
              .orElseGet(() -> world.ghostGlobal(name))
              .asLong();
      case SpecExpr.Field(SpecExpr object, String name) -> {
        long address = address(object);
        for (Place.Step step : member(object, name).steps()) {
          if (!(step instanceof Place.Field field) || field.bitWidth() > 0) {
            throw Stop.notModelled("a bit-field is an input");
          }
          address += field.bitOffset() / Byte.SIZE;
        }
        yield address;
      }
      default -> throw Stop.notModelled("a contract takes an address that there is not");
    };
  }

  private Program.Member member(SpecExpr object, String name) {
    Program.Member member = typing.member(object, name);
    if (member == null) {
      throw Stop.notModelled("there is no member " + name);
    }
    return member;
  }
}
