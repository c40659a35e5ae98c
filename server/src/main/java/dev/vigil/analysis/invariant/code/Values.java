package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.indicator;
import static dev.vigil.smt.integer.Integers.minus;
import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.negative;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.wrap;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.ifElse;
import static dev.vigil.smt.integer.Logic.isZero;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Interval;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the expressions and places of one copy of a function as terms over slots. */
final class Values {
  private static final int MAX_REMEMBERED_NODES = 30;

  private final Symbols symbols;
  private final Operations operations;
  private final int call;
  private final boolean managed;
  private final Set<Variable> inMemory;
  private final Set<Variable> escaping = new HashSet<>();

  /** Parameters that are another name for a slot of the caller. */
  private final Map<Variable, Formula> aliases = new HashMap<>();

  /** What temporaries of the current block hold, so that tests speak of the user's variables. */
  private final Map<Formula, Formula> remembered = new HashMap<>();

  private record Register(int call, int index) {}

  /**
   * @param call zero for the function itself, and another number for each inlined call
   */
  Values(Symbols symbols, Operations operations, Body body, int call, boolean managed) {
    this.symbols = symbols;
    this.operations = operations;
    this.call = call;
    this.managed = managed;
    this.inMemory = managed ? Set.of() : body.variablesInMemory();
    Consumer<Expr> addresses =
        expr -> {
          if (expr instanceof Expr.AddressOf address
              && address.place().base() instanceof Place.Local local) {
            escaping.add(local.variable());
          }
        };
    if (!inMemory.isEmpty()) {
      Operands.forEach(body, addresses);
    }
  }

  boolean isInMemory(Variable variable) {
    return inMemory.contains(variable);
  }

  void alias(Variable parameter, Formula slot) {
    aliases.put(parameter, slot);
  }

  /** The slot of a register, or of a variable in memory, whose type is modelled. */
  Formula slot(Variable variable) {
    if (isInMemory(variable)) {
      return slot(cell(Place.of(variable)));
    }
    Formula alias = aliases.get(variable);
    return alias != null
        ? alias
        : symbols.slot(
            new Register(call, variable.index()),
            () ->
                call == 0
                    ? new Symbols.Slot(variable.name(), variable.type(), variable, null)
                    : new Symbols.Slot("", variable.type(), null, null));
  }

  /** The slot of a cell that {@link #hasSlot}. */
  Formula slot(Cell cell) {
    return symbols.slot(
        cell,
        () ->
            switch (cell.base()) {
              case Cell.Local(int in, Variable variable, _) ->
                  new Symbols.Slot(
                      name(in == 0 ? variable.name() : "", ".", cell), cell.type(), null, cell);
              case Place.Global global ->
                  new Symbols.Slot(name(global.name(), ".", cell), cell.type(), null, cell);
              default -> {
                Symbols.Slot pointer = symbols.describe((Formula) cell.base());
                String name = name(pointer.name(), managed ? "." : "->", cell);
                yield new Symbols.Slot(name, cell.type(), pointer.register(), cell);
              }
            });
  }

  private static String name(String base, String arrow, Cell cell) {
    if (base.isEmpty() || cell.fields().isEmpty()) {
      return base.isEmpty() || arrow.equals(".") ? base : "(*" + base + ")";
    }
    return cell.fields().stream()
        .map(Place.Field::name)
        .filter(field -> !field.isEmpty())
        .collect(Collectors.joining(".", base + arrow, ""));
  }

  static boolean hasSlot(Cell cell) {
    return cell.whole() && Symbols.isModelled(cell.type());
  }

  Cell cell(Place place) {
    Object base =
        switch (place.base()) {
          case Place.Local(Variable local) -> new Cell.Local(call, local, escaping.contains(local));
          case Place.Global global -> global;
          case Place.Deref(Expr pointer) ->
              Objects.<Object>requireNonNullElse(pointerSlot(pointer), Cell.ANYWHERE);
        };
    return new Cell(base, List.of(), place.type(), !base.equals(Cell.ANYWHERE))
        .then(place.steps(), place.type());
  }

  /** The slot that holds the very pointer, not just one that is null when it is. */
  @Nullable Formula pointerSlot(Expr pointer) {
    if (pointer instanceof Expr.Cast cast && cast.operand().type() instanceof Type.Pointer) {
      return managed ? pointerSlot(cast.operand()) : null;
    }
    if (!(pointer instanceof Variable variable)) {
      return null;
    }
    Formula slot = slot(variable);
    Formula source = remembered.getOrDefault(slot, slot);
    return symbols.isSlot(source) ? source : slot;
  }

  /** Notes that slots are set, and what to if they are temporaries. */
  void assigned(Map<Formula, Formula> values) {
    Predicate<Formula> isStale =
        variable -> symbols.isSlot(variable) && symbols.restsOn(variable, values::containsKey);
    remembered.keySet().removeAll(values.keySet());
    remembered.values().removeIf(value -> value.variables().stream().anyMatch(isStale));
    values.forEach(
        (slot, value) -> {
          Symbols.Slot about = symbols.describe(slot);
          if (about.name().isEmpty() && about.cell() == null) {
            Set<Formula> nodes = value.nodes();
            if (nodes.size() <= MAX_REMEMBERED_NODES && nodes.stream().noneMatch(isStale)) {
              remembered.put(slot, value);
            }
          }
        });
  }

  void memoryChanged() {
    Predicate<Formula> isCell = one -> symbols.isSlot(one) && symbols.describe(one).cell() != null;
    remembered.values().removeIf(value -> value.variables().stream().anyMatch(isCell));
  }

  void forget() {
    remembered.clear();
  }

  Formula condition(Expr expr) {
    return not(isZero(value(expr)));
  }

  /** The length of the array that the expression points to. */
  Formula length(Expr array) {
    Formula pointer = pointerSlot(array);
    return pointer == null ? symbols.opaque(Cell.LENGTHS) : symbols.length(pointer);
  }

  Formula value(Expr expr) {
    if (!Symbols.isModelled(expr.type())) {
      return opaque(expr);
    }
    return switch (expr) {
      case Variable variable -> {
        Formula slot = slot(variable);
        yield remembered.getOrDefault(slot, slot);
      }
      case Expr.Constant(long value, Type.Int type) -> number(Arithmetic.exact(type, value));
      case Expr.Constant(long address, _) -> number(address == 0 ? 0 : 1);
      case Expr.Text _ -> number(1);
      case Expr.AddressOf(Place place, _) when place.base() instanceof Place.Local -> number(1);
      case Expr.Length(Expr array) -> length(array);
      case Expr.Cast cast -> cast(cast);
      case Expr.Select(Expr test, Expr ifTrue, Expr ifFalse) when expr.type() instanceof Type.Int ->
          choice(condition(test), value(ifTrue), value(ifFalse));
      case Expr.Unary unary when unary.type() instanceof Type.Int type -> unary(unary, type);
      case Expr.Binary binary when binary.op().isComparison() -> indicator(comparison(binary));
      case Expr.Binary binary when binary.type() instanceof Type.Int type -> binary(binary, type);
      default -> opaque(expr);
    };
  }

  private Formula opaque(Expr expr) {
    return symbols.opaque(Symbols.range(expr.type()));
  }

  private Formula cast(Expr.Cast cast) {
    if (cast.operand().type() instanceof Type.Int from && cast.type() instanceof Type.Int to) {
      Formula value = value(cast.operand());
      return Interval.of(to).containsAll(Interval.of(from)) ? value : wrap(value, to);
    }
    return cast.operand().type() instanceof Type.Pointer && cast.type() instanceof Type.Pointer
        ? value(cast.operand())
        : opaque(cast);
  }

  private Formula unary(Expr.Unary unary, Type.Int type) {
    if (unary.op() == Expr.UnaryOp.NEGATE) {
      return operations.fit(negative(value(unary.operand())), type, unary.overflow());
    }
    return type.equals(Type.BOOL)
        ? indicator(not(condition(unary.operand())))
        : minus(number(Arithmetic.wrap(type, BigInteger.ONE.negate())), value(unary.operand()));
  }

  private Formula comparison(Expr.Binary test) {
    boolean isEquality = test.op() == BinaryOp.EQUAL || test.op() == BinaryOp.NOT_EQUAL;
    if (isEquality
        && test.right() instanceof Expr.Constant(long zero, _)
        && zero == 0
        && test.left() instanceof Expr.Binary(BinaryOp op, Expr left, Expr.Constant by, _)
        && op == BinaryOp.REMAINDER
        && by.value() != 0) {
      // Whether a number divides another does not depend on how a quotient is rounded.
      return Operations.compare(test.op(), modulo(value(left), value(by)), number(0));
    }
    boolean isNullTest =
        isEquality
            && test.left().type() instanceof Type.Pointer
            && (isNull(test.left()) || isNull(test.right()));
    return test.left().type() instanceof Type.Int || isNullTest
        ? Operations.compare(test.op(), value(test.left()), value(test.right()))
        : symbols.opaqueCondition();
  }

  private static boolean isNull(Expr pointer) {
    return pointer instanceof Expr.Constant constant && constant.value() == 0;
  }

  private Formula binary(Expr.Binary binary, Type.Int type) {
    if (!type.equals(Type.BOOL)) {
      return operations.apply(
          binary.op(), value(binary.left()), value(binary.right()), type, binary.overflow());
    }
    Formula left = condition(binary.left());
    Formula right = condition(binary.right());
    return switch (binary.op()) {
      case AND -> indicator(and(left, right));
      case OR -> indicator(or(left, right));
      case XOR -> indicator(ifElse(left, not(right), right));
      default -> opaque(binary);
    };
  }
}
