package dev.vigil.smt;

import com.microsoft.z3.ArithExpr;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.IntNum;
import com.microsoft.z3.IntSort;
import com.microsoft.z3.Model;
import dev.vigil.ir.flow.Reachable;
import dev.vigil.smt.Term.Op;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Says bit-vector conditions in linear integer arithmetic, with wrapping spelt out. Z3 decides
 * chains of comparisons between indices far faster in this form. What is not linear becomes an
 * unknown, so a refutation is always right, but a solution has to be checked.
 */
@SuppressWarnings("unchecked") // Z3's variadic methods are generic.
final class LinearEncoding extends Encoding {
  /** A signed value, with what it can be at least and at most. */
  private record Ranged(Expr<IntSort> expr, BigInteger low, BigInteger high) {}

  private final Map<Term, Ranged> numbers = new HashMap<>();

  /** What holds of the unknowns that stand for a term or a part of it. */
  private final Map<Term, BoolExpr> definitions = new HashMap<>();

  private int names;

  LinearEncoding(Context z3) {
    super(z3, new HashMap<>());
  }

  @Override
  List<BoolExpr> encode(List<Term> required) {
    List<BoolExpr> all = new ArrayList<>(super.encode(required));
    for (Term term :
        Reachable.from(required, it -> it.op().isUninterpreted() ? List.of() : it.operands())) {
      if (definitions.containsKey(term)) {
        all.add(definitions.get(term));
      }
    }
    return all;
  }

  @Override
  BigInteger valueIn(Model model, Term term) {
    return ((IntNum) model.eval(valueOf(term), true)).getBigInteger();
  }

  private Expr<IntSort> valueOf(Term term) {
    return number(term).expr();
  }

  @Override
  BoolExpr atom(Term term) {
    return switch (term.op()) {
      case XOR -> z3.mkXor(condition(term.left()), condition(term.right()));
      case SELECT ->
          (BoolExpr)
              z3.mkITE(
                  condition(term.left()),
                  condition(term.right()),
                  condition(term.operands().get(2)));
      case EQUAL -> z3.mkEq(valueOf(term.left()), valueOf(term.right()));
      case SIGNED_LESS -> z3.mkLt(valueOf(term.left()), valueOf(term.right()));
      case UNSIGNED_LESS -> z3.mkLt(unsigned(term.left()).expr(), unsigned(term.right()).expr());
      default -> z3.mkBoolConst("b" + names++);
    };
  }

  private Ranged number(Term term) {
    Ranged known = numbers.get(term);
    if (known == null) {
      known =
          term.bits() == 1 && !term.isConstant()
              ? new Ranged(
                  z3.mkITE(condition(term), z3.mkInt(1), z3.mkInt(0)),
                  BigInteger.ZERO,
                  BigInteger.ONE)
              : translate(term);
      numbers.put(term, known);
    }
    return known;
  }

  private Ranged translate(Term term) {
    Op op = term.op();
    if (op == Op.CONSTANT) {
      return constant(BigInteger.valueOf(term.value()));
    }
    if (op.isUninterpreted()) {
      return any(term);
    }
    long by = term.operands().size() == 2 && term.right().isConstant() ? term.right().value() : -1;
    boolean shifts = by >= 0 && by < term.bits();
    return switch (op) {
      case ADD -> wrap(term, plus(number(term.left()), number(term.right())));
      case SUBTRACT ->
          wrap(
              term,
              plus(number(term.left()), times(number(term.right()), BigInteger.ONE.negate())));
      case MULTIPLY ->
          term.right().isConstant()
              ? wrap(term, times(number(term.left()), BigInteger.valueOf(by)))
              : any(term);
      case SHIFT_LEFT -> shifts ? wrap(term, times(number(term.left()), power(by))) : any(term);
      case SIGNED_SHIFT_RIGHT -> shifts ? floor(number(term.left()), power(by)) : any(term);
      case UNSIGNED_SHIFT_RIGHT ->
          shifts ? wrap(term, floor(unsigned(term.left()), power(by))) : any(term);
      case UNSIGNED_DIVIDE ->
          by > 0 ? wrap(term, floor(unsigned(term.left()), BigInteger.valueOf(by))) : any(term);
      case UNSIGNED_REMAINDER ->
          by > 0 ? modulo(unsigned(term.left()), BigInteger.valueOf(by)) : any(term);
      case SIGNED_DIVIDE ->
          by > 0 ? quotient(number(term.left()), BigInteger.valueOf(by)) : any(term);
      case SIGNED_REMAINDER ->
          by > 0 ? remainder(number(term.left()), BigInteger.valueOf(by)) : any(term);
      case AND ->
          by > 0 && (by & (by + 1)) == 0
              ? modulo(number(term.left()), BigInteger.valueOf(by).add(BigInteger.ONE))
              : masked(term, by);
      case SIGN_EXTEND -> number(term.left());
      case ZERO_EXTEND -> unsigned(term.left());
      case EXTRACT -> wrap(term, floor(number(term.left()), power(term.value())));
      case SELECT -> {
        Ranged yes = number(term.right());
        Ranged no = number(term.operands().get(2));
        yield new Ranged(
            z3.mkITE(condition(term.left()), yes.expr(), no.expr()),
            yes.low().min(no.low()),
            yes.high().max(no.high()));
      }
      default -> any(term);
    };
  }

  private Ranged any(Term term) {
    BigInteger half = power(term.bits() - 1L);
    return within(term, half.negate(), half.subtract(BigInteger.ONE));
  }

  private Ranged masked(Term term, long mask) {
    return mask >= 0 ? within(term, BigInteger.ZERO, BigInteger.valueOf(mask)) : any(term);
  }

  private Ranged within(Term term, BigInteger low, BigInteger high) {
    Expr<IntSort> value = z3.mkIntConst("n" + names++);
    definitions.put(term, z3.mkAnd(z3.mkLe(literal(low), value), z3.mkLe(value, literal(high))));
    return new Ranged(value, low, high);
  }

  /** Brings a mathematical value into the range of the term's width. */
  private Ranged wrap(Term term, Ranged value) {
    BigInteger size = power(term.bits());
    BigInteger low = size.shiftRight(1).negate();
    BigInteger high = low.add(size).subtract(BigInteger.ONE);
    boolean mayExceed = value.high().compareTo(high) > 0;
    boolean mayFall = value.low().compareTo(low) < 0;
    if (!mayExceed && !mayFall) {
      return value;
    }
    if (value.high().compareTo(high.add(size)) > 0
        || value.low().compareTo(low.subtract(size)) < 0) {
      return plus(modulo(plus(value, constant(low.negate())), size), constant(low));
    }
    Expr<IntSort> result = value.expr();
    if (mayExceed) {
      result =
          z3.mkITE(
              z3.mkLe(value.expr(), literal(high)), result, z3.mkSub(value.expr(), literal(size)));
    }
    if (mayFall) {
      result =
          z3.mkITE(
              z3.mkGe(value.expr(), literal(low)), result, z3.mkAdd(value.expr(), literal(size)));
    }
    return new Ranged(result, low, high);
  }

  private Ranged unsigned(Term term) {
    Ranged value = number(term);
    BigInteger size = power(term.bits());
    if (value.low().signum() >= 0 || value.high().signum() < 0) {
      return value.low().signum() >= 0 ? value : plus(value, constant(size));
    }
    Expr<IntSort> result =
        z3.mkITE(
            z3.mkGe(value.expr(), z3.mkInt(0)),
            value.expr(),
            z3.mkAdd(value.expr(), literal(size)));
    return new Ranged(result, BigInteger.ZERO, size.subtract(BigInteger.ONE));
  }

  private Ranged plus(Ranged left, Ranged right) {
    return new Ranged(
        z3.mkAdd(left.expr(), right.expr()),
        left.low().add(right.low()),
        left.high().add(right.high()));
  }

  private Ranged times(Ranged value, BigInteger factor) {
    BigInteger one = value.low().multiply(factor);
    BigInteger other = value.high().multiply(factor);
    return new Ranged(z3.mkMul(literal(factor), value.expr()), one.min(other), one.max(other));
  }

  private Ranged floor(Ranged value, BigInteger divisor) {
    return divisor.equals(BigInteger.ONE)
        ? value
        : new Ranged(
            z3.mkDiv(value.expr(), literal(divisor)),
            value.low().subtract(value.low().mod(divisor)).divide(divisor),
            value.high().divide(divisor));
  }

  private Ranged modulo(Ranged value, BigInteger divisor) {
    return new Ranged(
        z3.mkMod(value.expr(), literal(divisor)),
        BigInteger.ZERO,
        divisor.subtract(BigInteger.ONE));
  }

  /** Rounded towards zero. */
  private Ranged quotient(Ranged value, BigInteger divisor) {
    Expr<IntSort> up = z3.mkUnaryMinus(z3.mkDiv(z3.mkUnaryMinus(value.expr()), literal(divisor)));
    Expr<IntSort> result =
        z3.mkITE(z3.mkGe(value.expr(), z3.mkInt(0)), floor(value, divisor).expr(), up);
    return new Ranged(result, value.low().divide(divisor), value.high().divide(divisor));
  }

  private Ranged remainder(Ranged value, BigInteger divisor) {
    BigInteger most = divisor.subtract(BigInteger.ONE);
    return new Ranged(
        plus(value, times(quotient(value, divisor), divisor.negate())).expr(), most.negate(), most);
  }

  private Ranged constant(BigInteger value) {
    return new Ranged(literal(value), value, value);
  }

  private ArithExpr<IntSort> literal(BigInteger value) {
    return value.bitLength() < Long.SIZE ? z3.mkInt(value.longValue()) : z3.mkInt(value.toString());
  }

  private static BigInteger power(long exponent) {
    return BigInteger.ONE.shiftLeft((int) exponent);
  }
}
