package dev.vigil.symbolic;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.smt.Bits;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Conditions in a form that cancels when paths join: only {@code AND} and {@code NOT}, with
 * comparisons pushed into choices between constants.
 */
public final class Logic {
  private static final int MAX_LIFT_DEPTH = 8;

  private Logic() {}

  public static Term number(long value) {
    return Term.constant(value, Long.SIZE);
  }

  public static Term not(Term condition) {
    return Terms.not(condition);
  }

  public static Term and(Term left, Term right) {
    if (left.equals(right)) {
      return left;
    }
    return areOpposite(left, right) ? Term.FALSE : Terms.apply(Op.AND, left, right);
  }

  public static Term or(Term left, Term right) {
    return not(and(not(left), not(right)));
  }

  public static Term implies(Term premise, Term conclusion) {
    return not(and(premise, not(conclusion)));
  }

  public static Term all(List<Term> conditions) {
    Term all = Term.TRUE;
    for (int i = conditions.size() - 1; i >= 0; i--) {
      all = and(conditions.get(i), all);
    }
    return all;
  }

  public static List<Term> conjuncts(Term condition) {
    if (condition.op() != Op.AND) {
      return condition.equals(Term.TRUE) ? List.of() : List.of(condition);
    }
    Set<Term> parts = new LinkedHashSet<>();
    addConjuncts(condition, parts, new HashSet<>());
    return List.copyOf(parts);
  }

  public static boolean areOpposite(Term left, Term right) {
    return (left.op() == Op.NOT && left.left().equals(right))
        || (right.op() == Op.NOT && right.left().equals(left));
  }

  public static Term select(Term condition, Term ifTrue, Term ifFalse) {
    if (condition.op() == Op.NOT) {
      return select(condition.left(), ifFalse, ifTrue);
    }
    Term yes =
        ifTrue.op() == Op.SELECT && ifTrue.left().equals(condition) ? ifTrue.right() : ifTrue;
    Term no =
        ifFalse.op() == Op.SELECT && ifFalse.left().equals(condition)
            ? otherwise(ifFalse)
            : ifFalse;
    if (condition.op() == Op.EQUAL
        && yes.op().isUninterpreted()
        && no.op().isUninterpreted()
        && (condition.operands().equals(List.of(yes, no))
            || condition.operands().equals(List.of(no, yes)))) {
      return no;
    }
    // Only a choice keeps apart the paths on which a flag has been written.
    if (Bits.mayBeUndefined(yes) || Bits.mayBeUndefined(no)) {
      return Terms.select(condition, yes, no);
    }
    if (yes.bits() == 1 && yes.isConstant()) {
      return yes.value() != 0 ? or(condition, no) : and(not(condition), no);
    }
    if (no.bits() == 1 && no.isConstant()) {
      return no.value() != 0 ? implies(condition, yes) : and(condition, yes);
    }
    return Terms.select(condition, yes, no);
  }

  /** The last operand of a choice. */
  public static Term otherwise(Term choice) {
    return choice.operands().get(2);
  }

  public static Term isZero(Term term) {
    return equal(term, Term.constant(0, term.bits()));
  }

  public static Term isNonZero(Term term) {
    return not(isZero(term));
  }

  public static Term equal(Term left, Term right) {
    return compare(Op.EQUAL, left, right, 0);
  }

  public static Term less(boolean signed, Term left, Term right) {
    return compare(signed && left.bits() > 1 ? Op.SIGNED_LESS : Op.UNSIGNED_LESS, left, right, 0);
  }

  public static Term atMost(boolean signed, Term value, Term limit) {
    return not(less(signed, limit, value));
  }

  /** Sizes are far from the ends of their type, so constants can change sides. */
  public static Term sizeAtMost(Term left, Term right) {
    if (left.withoutOffset().equals(right.withoutOffset())) {
      return Terms.truth(left.offset() <= right.offset());
    }
    if (right.isConstant()) {
      return atMost(true, left.withoutOffset(), Terms.add(right, -left.offset()));
    }
    if (left.isConstant()) {
      return atMost(true, Terms.add(left, -right.offset()), right.withoutOffset());
    }
    long slack = right.offset() - left.offset();
    Term a = left.withoutOffset();
    Term b = right.withoutOffset();
    return slack == -1 ? less(true, a, b) : atMost(true, a, Terms.add(b, slack));
  }

  /** The IR's operator on operands of one type. */
  public static Term binary(BinaryOp op, boolean signed, Term left, Term right) {
    boolean logical = left.bits() == 1;
    return switch (op) {
      case EQUAL -> equal(left, right);
      case NOT_EQUAL -> not(equal(left, right));
      case LESS -> less(signed, left, right);
      case LESS_EQUAL -> atMost(signed, left, right);
      case GREATER -> less(signed, right, left);
      case GREATER_EQUAL -> atMost(signed, right, left);
      case AND -> logical ? and(left, right) : Terms.binary(op, signed, left, right);
      case OR -> logical ? or(left, right) : Terms.binary(op, signed, left, right);
      default -> Terms.binary(op, signed, left, right);
    };
  }

  public static Term times(Term term, long factor) {
    Term constant = Term.constant(factor, term.bits());
    return Terms.add(
        Terms.apply(Op.MULTIPLY, term.withoutOffset(), constant), term.offset() * factor);
  }

  public static Term minus(Term left, Term right) {
    Term difference = Terms.apply(Op.SUBTRACT, left, right);
    if (difference.op() != Op.SUBTRACT) {
      return difference;
    }
    Linear sum = Linear.of(difference);
    boolean cancels =
        sum.coefficients().size()
            < Linear.of(left).coefficients().size() + Linear.of(right).coefficients().size();
    return cancels ? sum.toTerm(left.bits()) : difference;
  }

  /** Whether it is the address of a variable, a function or a new object. */
  public static boolean isObject(Term base) {
    return base.op() == Op.LOCAL || base.op() == Op.GLOBAL;
  }

  public static boolean isExtension(Term term) {
    return term.op() == Op.SIGN_EXTEND || term.op() == Op.ZERO_EXTEND;
  }

  private static void addConjuncts(Term condition, Set<Term> parts, Set<Term> seen) {
    if (condition.op() != Op.AND) {
      parts.add(condition);
    } else if (seen.add(condition)) {
      addConjuncts(condition.left(), parts, seen);
      addConjuncts(condition.right(), parts, seen);
    }
  }

  private static Term compare(Op op, Term left, Term right, int depth) {
    if (op == Op.EQUAL && left.isConstant() && !right.isConstant()) {
      return compare(op, right, left, depth);
    }
    boolean constantRight = right.isConstant();
    Term varying = constantRight ? left : right;
    Term constant = constantRight ? right : left;
    if (constant.isConstant() && !varying.isConstant()) {
      BinaryOperator<Term> test =
          (value, bound) ->
              constantRight
                  ? compare(op, value, bound, depth + 1)
                  : compare(op, bound, value, depth + 1);
      if (op == Op.SIGNED_LESS
          && constant.value() == 0
          && varying.op() == Op.MULTIPLY
          && isExtension(varying.left())
          && varying.bits() == Long.SIZE
          && varying.right().isConstant()
          && varying.right().value() > 0
          && varying.right().value() <= Integer.MAX_VALUE
          && varying.left().left().bits() <= Integer.SIZE) {
        return test.apply(varying.left(), constant);
      }
      if (varying.op() == Op.SELECT && depth < MAX_LIFT_DEPTH) {
        Term yes = test.apply(varying.right(), constant);
        Term no = test.apply(otherwise(varying), constant);
        if (yes.isConstant() || no.isConstant() || yes.size() + no.size() < varying.size()) {
          return select(varying.left(), yes, no);
        }
      }
      if (isExtension(varying)
          && (varying.left().bits() % Byte.SIZE == 0 || varying.left().bits() < Byte.SIZE)) {
        Term narrow = narrowed(op, varying, constant, constantRight, depth);
        if (narrow != null) {
          return narrow;
        }
      }
    }
    if (isExtension(left) && left.op() == right.op() && left.left().bits() == right.left().bits()) {
      boolean unsigned = op == Op.SIGNED_LESS && left.op() == Op.ZERO_EXTEND;
      // A length is narrower than any of the program's types, and stays an int.
      if (left.left().bits() % Byte.SIZE == 0) {
        return compare(unsigned ? Op.UNSIGNED_LESS : op, left.left(), right.left(), depth);
      }
    }
    if (op == Op.EQUAL) {
      return differ(left, right) || differ(right, left) ? Term.FALSE : Terms.equal(left, right);
    }
    if (left.base().equals(right.base()) && isObject(left.base()) && left.bits() == Long.SIZE) {
      // No object lies near an end of the address space.
      return Terms.apply(Op.SIGNED_LESS, minus(left, left.base()), minus(right, right.base()));
    }
    if (op == Op.UNSIGNED_LESS && right.isConstant() && right.value() == 0) {
      return Term.FALSE;
    }
    if (op == Op.UNSIGNED_LESS && left.isConstant() && left.value() == 0) {
      return isNonZero(right);
    }
    return Terms.apply(op, left, right);
  }

  private static @Nullable Term narrowed(
      Op op, Term wide, Term constant, boolean constantRight, int depth) {
    boolean signed = wide.op() == Op.SIGN_EXTEND;
    Term inner = wide.left();
    Term bound = Term.constant(constant.value(), inner.bits());
    if (!Terms.resize(bound, wide.bits(), signed).equals(constant)) {
      return null;
    }
    Op narrow = op == Op.SIGNED_LESS && !signed ? Op.UNSIGNED_LESS : op;
    return constantRight
        ? compare(narrow, inner, bound, depth)
        : compare(narrow, bound, inner, depth);
  }

  /** An object is neither null nor another object, and a new one is no argument. */
  private static boolean differ(Term pointer, Term other) {
    Term base = pointer.base();
    Term otherBase = other.base();
    if (!isObject(base) || base.equals(otherBase)) {
      return false;
    }
    boolean isOlder =
        otherBase.op() == Op.INPUT || (otherBase.op() == Op.CELL && otherBase.value() == 0);
    return isObject(otherBase)
        || (other.isConstant() && other.value() == 0)
        || (base.op() == Op.LOCAL && isOlder);
  }
}
