package dev.vigil.analysis.invariant;

import static dev.vigil.smt.integer.Integers.minus;

import dev.vigil.analysis.invariant.code.Cell;
import dev.vigil.analysis.invariant.code.Symbols;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Infix;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.Sides;
import java.math.BigInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns facts about registers back into expressions of the IR. */
final class RegisterFacts {
  private static final Interval LONGS = Interval.of(Type.LONG);

  private final Symbols symbols;

  RegisterFacts(Symbols symbols) {
    this.symbols = symbols;
  }

  /** A condition that the fact implies, or null if the IR has no simple one. */
  @Nullable Expr condition(Formula fact) {
    if (fact.isComparison()) {
      return comparison(fact);
    }
    BinaryOp op = fact.op() == Formula.Op.AND ? BinaryOp.AND : BinaryOp.OR;
    Expr joined = null;
    for (Formula part : fact.parts()) {
      Expr next = condition(part);
      if (next == null) {
        return null;
      }
      joined = joined == null ? next : binary(op, joined, next);
    }
    return joined;
  }

  private @Nullable Expr comparison(Formula fact) {
    Sides sides = Sides.of(fact).constantLast();
    BinaryOp op =
        Stream.of(BinaryOp.values())
            .filter(one -> one.symbol.equals(sides.relation()))
            .findFirst()
            .orElseThrow();
    Expr left = register(sides.left());
    if (left != null && left.type() instanceof Type.Int type) {
      Expr right =
          sides.right().isConstant() ? constant(sides.right(), type) : register(sides.right());
      if (right != null && right.type().equals(type)) {
        return binary(op, left, right);
      }
    }
    if (Infix.isCongruence(fact)) {
      Formula modulus = sides.left().part(1);
      Formula multiple = minus(sides.left().part(0), sides.right());
      boolean fits = LONGS.containsAll(multiple.range()) || modulus.offset().bitCount() == 1;
      Expr wide = fits ? wide(multiple) : null;
      Expr by = constant(modulus, Type.LONG);
      return wide == null || by == null
          ? null
          : binary(op, binary(BinaryOp.REMAINDER, wide, by), new Expr.Constant(0, Type.LONG));
    }
    // An equation stays true when both sides wrap.
    boolean fits =
        op == BinaryOp.EQUAL
            || (LONGS.containsAll(sides.left().range())
                && LONGS.containsAll(sides.right().range()));
    Expr one = wide(sides.left());
    Expr other = wide(sides.right());
    return fits && one != null && other != null ? binary(op, one, other) : null;
  }

  private @Nullable Expr wide(Formula term) {
    Expr sum = new Expr.Constant(term.offset().longValue(), Type.LONG);
    for (int i = 0; i < term.monomials().size(); i++) {
      Expr register = register(term.monomials().get(i));
      if (register == null || !(register.type() instanceof Type.Int)) {
        return null;
      }
      Expr part = register.type().equals(Type.LONG) ? register : new Expr.Cast(register, Type.LONG);
      if (!term.factor(i).equals(BigInteger.ONE)) {
        part =
            binary(
                BinaryOp.MULTIPLY, part, new Expr.Constant(term.factor(i).longValue(), Type.LONG));
      }
      sum = i == 0 && term.offset().signum() == 0 ? part : binary(BinaryOp.ADD, part, sum);
    }
    return sum;
  }

  private static @Nullable Expr constant(Formula number, Type.Int type) {
    return Interval.of(type).contains(number.offset()) && type.bits() <= Long.SIZE
        ? new Expr.Constant(number.offset().longValue(), type)
        : null;
  }

  private @Nullable Expr register(Formula term) {
    if (!symbols.isSlot(term)) {
      return null;
    }
    Symbols.Slot slot = symbols.describe(term);
    Cell cell = slot.cell();
    if (cell == null) {
      return slot.register();
    }
    return cell.isLength() && register((Formula) cell.base()) instanceof Variable array
        ? new Expr.Length(array)
        : null;
  }

  private static Expr binary(BinaryOp op, Expr left, Expr right) {
    return new Expr.Binary(op, left, right, Expr.Overflow.WRAPS);
  }
}
