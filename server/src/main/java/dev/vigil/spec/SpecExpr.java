package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An expression in a contract. It has no types of its own: values take those of the call.
 * Arithmetic is mathematical. In what {@link Contracts} answers, adding to a pointer moves it by
 * elements, as in C; in what {@link Specs} answers, by bytes.
 */
public sealed interface SpecExpr {
  /** Also null and the truth values. */
  record Literal(long value) implements SpecExpr {
    public static final Literal FALSE = new Literal(0);
    public static final Literal TRUE = new Literal(1);
  }

  /** The argument, as it was passed. A receiver comes first. */
  record Parameter(int position) implements SpecExpr {}

  /** {@code ...}: each argument from this position on. */
  record Rest(int position) implements SpecExpr {}

  record Result() implements SpecExpr {}

  /** A global's value, under the name that {@link dev.vigil.ir.Program#globalNamed} takes. */
  record Global(String name) implements SpecExpr {}

  /** {@code &name}: the address of a global, real or one that exists only in contracts. */
  record GlobalAddress(String name) implements SpecExpr {}

  /** {@code *pointer}; in a postcondition, as it is after the call. */
  record Deref(SpecExpr pointer) implements SpecExpr {}

  /**
   * {@code object.name} in a spec file: the address of a 64-bit part that exists only in contracts.
   */
  record Member(SpecExpr object, String name) implements SpecExpr {}

  /** A real member, of a C struct's value or of the object that a Java reference names. */
  record Field(SpecExpr object, String name) implements SpecExpr {}

  record Index(SpecExpr array, SpecExpr index) implements SpecExpr {}

  record AddressOf(SpecExpr lvalue) implements SpecExpr {}

  /** The value before the call. */
  record Old(SpecExpr value) implements SpecExpr {}

  /**
   * {@code value instanceof C}: whether it is declared as that class, or is the {@link Member} so
   * named.
   */
  record Declared(SpecExpr value, String className) implements SpecExpr {}

  record Not(SpecExpr operand) implements SpecExpr {}

  /**
   * {@code &&} and {@code ||} are {@code AND} and {@code OR} of tests against zero, each written as
   * two {@link Not}s.
   */
  record Binary(BinaryOp op, SpecExpr left, SpecExpr right) implements SpecExpr {}

  record Conditional(SpecExpr condition, SpecExpr ifTrue, SpecExpr ifFalse) implements SpecExpr {}

  record Implies(SpecExpr premise, SpecExpr conclusion) implements SpecExpr {}

  record Cast(Type type, SpecExpr operand) implements SpecExpr {}

  /**
   * {@code pointer + (from .. to)}, both inclusive, in elements of the pointer's declared type, or
   * in bytes for {@code void *}.
   */
  record Range(SpecExpr pointer, SpecExpr from, SpecExpr to) implements SpecExpr {}

  /** The integer that the {@link Forall} around it names. */
  record Bound(String name) implements SpecExpr {}

  /**
   * A claim about every integer.
   *
   * @param isLong whether JML's {@code int} would leave out some of the values that it is about
   */
  record Forall(String name, boolean isLong, SpecExpr body) implements SpecExpr {}

  /** {@code \fresh(value)}: it names something that did not exist before the call. */
  record Fresh(SpecExpr value) implements SpecExpr {}

  /** What the notation cannot say. Hovers show it, and generated specs leave it out. */
  record Informal(String text) implements SpecExpr {}

  record Builtin(Kind kind, List<SpecExpr> arguments) implements SpecExpr {
    public Builtin(Kind kind, SpecExpr... arguments) {
      this(kind, List.of(arguments));
    }
  }

  /**
   * In a postcondition, {@code VALID} or {@code INITIALIZED} of the result or of a written pointer
   * means new memory.
   */
  enum Kind {
    /** A pointer's element, or a {@link Range}, may be read and written. */
    VALID("\\valid", 1),
    VALID_READ("\\valid_read", 1),
    INITIALIZED("\\initialized", 1),
    /** Readable and written up to a zero element, whose width is that of the pointer's type. */
    VALID_STRING("valid_read_string", 1),
    /** The elements before that zero. */
    STRLEN("strlen", 1),
    FREEABLE("\\freeable", 1),
    CALLABLE("\\valid_function", 1),
    /** Of a Java array or string. */
    LENGTH("\\length", 1),
    SEPARATED("\\separated", 2),
    /**
     * A null-terminated acyclic chain of valid nodes. The second argument is a {@link Bound} that
     * names the field.
     */
    LIST("\\list", 2),
    /** A pointer is to a new, unwritten heap block of so many bytes. */
    ALLOCATED("\\allocated", 2);

    final String word;
    final int arity;

    Kind(String word, int arity) {
      this.word = word;
      this.arity = arity;
    }
  }

  /** The value of a global, as contracts in that notation name it. */
  static SpecExpr global(Place place, Notation notation) {
    Place.Global global = (Place.Global) place.base();
    return new Global(notation == Notation.JML ? global.symbol() : global.name());
  }

  static SpecExpr and(SpecExpr left, SpecExpr right) {
    return new Binary(BinaryOp.AND, new Not(new Not(left)), new Not(new Not(right)));
  }

  static SpecExpr or(SpecExpr left, SpecExpr right) {
    return new Binary(BinaryOp.OR, new Not(new Not(left)), new Not(new Not(right)));
  }

  static SpecExpr all(List<SpecExpr> conditions) {
    return conditions.stream().reduce(SpecExpr::and).orElse(Literal.TRUE);
  }

  /** As a condition, the parts that {@code &&} joins. */
  default List<SpecExpr> conjuncts() {
    return switch (this) {
      case Not(Not(SpecExpr inner)) -> inner.conjuncts();
      case Binary(BinaryOp op, Not left, Not right) when op == BinaryOp.AND ->
          Stream.concat(left.conjuncts().stream(), right.conjuncts().stream()).toList();
      default -> List.of(this);
    };
  }

  /** The same with each direct operand replaced. */
  default SpecExpr map(UnaryOperator<SpecExpr> f) {
    return switch (this) {
      case Literal _, Parameter _, Rest _, Result _, Global _, GlobalAddress _ -> this;
      case Bound _, Informal _ -> this;
      case Deref(SpecExpr pointer) -> new Deref(f.apply(pointer));
      case Member(SpecExpr object, String name) -> new Member(f.apply(object), name);
      case Field(SpecExpr object, String name) -> new Field(f.apply(object), name);
      case Index(SpecExpr array, SpecExpr index) -> new Index(f.apply(array), f.apply(index));
      case AddressOf(SpecExpr lvalue) -> new AddressOf(f.apply(lvalue));
      case Old(SpecExpr value) -> new Old(f.apply(value));
      case Declared(SpecExpr value, String name) -> new Declared(f.apply(value), name);
      case Not(SpecExpr operand) -> new Not(f.apply(operand));
      case Binary(BinaryOp op, SpecExpr left, SpecExpr right) ->
          new Binary(op, f.apply(left), f.apply(right));
      case Conditional(SpecExpr condition, SpecExpr ifTrue, SpecExpr ifFalse) ->
          new Conditional(f.apply(condition), f.apply(ifTrue), f.apply(ifFalse));
      case Implies(SpecExpr premise, SpecExpr conclusion) ->
          new Implies(f.apply(premise), f.apply(conclusion));
      case Cast(Type type, SpecExpr operand) -> new Cast(type, f.apply(operand));
      case Range(SpecExpr pointer, SpecExpr from, SpecExpr to) ->
          new Range(f.apply(pointer), f.apply(from), f.apply(to));
      case Forall(String name, boolean isLong, SpecExpr body) ->
          new Forall(name, isLong, f.apply(body));
      case Fresh(SpecExpr value) -> new Fresh(f.apply(value));
      case Builtin(Kind kind, List<SpecExpr> arguments) ->
          new Builtin(kind, arguments.stream().map(f).toList());
    };
  }

  default List<SpecExpr> operands() {
    List<SpecExpr> operands = new ArrayList<>();
    var _ =
        map(
            operand -> {
              operands.add(operand);
              return operand;
            });
    return operands;
  }

  /** Whether it or any part of it passes the test. */
  default boolean contains(Predicate<SpecExpr> test) {
    return test.test(this) || operands().stream().anyMatch(operand -> operand.contains(test));
  }
}
