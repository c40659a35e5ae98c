package dev.vigil.smt;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** Builds terms in normal form: constants folded and on the right, a constant offset outermost. */
public final class Terms {
  private Terms() {}

  /** The IR's operator on operands of the given signedness. */
  public static Term binary(BinaryOp op, boolean signed, Term left, Term right) {
    Op less = signed ? Op.SIGNED_LESS : Op.UNSIGNED_LESS;
    Term fitted = resize(right, left.bits(), signed);
    return switch (op) {
      case ADD -> add(left, fitted);
      case SUBTRACT -> apply(Op.SUBTRACT, left, fitted);
      case MULTIPLY -> apply(Op.MULTIPLY, left, fitted);
      case DIVIDE -> apply(signed ? Op.SIGNED_DIVIDE : Op.UNSIGNED_DIVIDE, left, fitted);
      case REMAINDER -> apply(signed ? Op.SIGNED_REMAINDER : Op.UNSIGNED_REMAINDER, left, fitted);
      case AND -> apply(Op.AND, left, fitted);
      case OR -> apply(Op.OR, left, fitted);
      case XOR -> apply(Op.XOR, left, fitted);
      case SHIFT_LEFT -> apply(Op.SHIFT_LEFT, left, fitted);
      case SHIFT_RIGHT ->
          apply(signed ? Op.SIGNED_SHIFT_RIGHT : Op.UNSIGNED_SHIFT_RIGHT, left, fitted);
      case EQUAL -> equal(left, fitted);
      case NOT_EQUAL -> not(equal(left, fitted));
      case LESS -> apply(less, left, fitted);
      case LESS_EQUAL -> not(apply(less, fitted, left));
      case GREATER -> apply(less, fitted, left);
      case GREATER_EQUAL -> not(apply(less, left, fitted));
    };
  }

  /** A two-operand operator on terms of one width. */
  public static Term apply(Op op, Term left, Term right) {
    if (left.isConstant() && right.isConstant()) {
      OptionalLong folded = fold(op, left.value(), right.value(), left.bits());
      if (folded.isPresent()) {
        return Term.constant(folded.getAsLong(), isComparison(op) ? 1 : left.bits());
      }
    }
    return switch (op) {
      case ADD -> add(left, right);
      case SUBTRACT -> subtract(left, right);
      case EQUAL -> equal(left, right);
      case MULTIPLY, AND, OR, XOR ->
          left.isConstant() ? commutative(op, right, left) : commutative(op, left, right);
      case SIGNED_LESS, UNSIGNED_LESS -> left.equals(right) ? Term.FALSE : node(op, 1, left, right);
      default -> node(op, left.bits(), left, right);
    };
  }

  public static Term add(Term term, long offset) {
    if (offset == 0) {
      return term;
    }
    if (term.isConstant()) {
      return Term.constant(term.value() + offset, term.bits());
    }
    Term sum = Term.constant(term.offset() + offset, term.bits());
    return sum.value() == 0
        ? term.withoutOffset()
        : node(Op.ADD, term.bits(), term.withoutOffset(), sum);
  }

  public static Term add(Term left, Term right) {
    if (right.isConstant()) {
      return add(left, right.value());
    }
    if (left.isConstant()) {
      return add(right, left.value());
    }
    return add(
        node(Op.ADD, left.bits(), left.withoutOffset(), right.withoutOffset()),
        left.offset() + right.offset());
  }

  public static Term equal(Term left, Term right) {
    if (left.isConstant() && right.isConstant()) {
      return truth(left.value() == right.value());
    }
    if (left.isConstant()) {
      return equal(right, left);
    }
    if (right.isConstant()) {
      return equalToConstant(left, right);
    }
    if (left.withoutOffset().equals(right.withoutOffset())) {
      return truth(left.offset() == right.offset());
    }
    if ((isStorage(left) && isStorage(right))
        || isNewerThan(left, right)
        || isNewerThan(right, left)) {
      return Term.FALSE;
    }
    return left.hashCode() <= right.hashCode()
        ? node(Op.EQUAL, 1, left, right)
        : node(Op.EQUAL, 1, right, left);
  }

  public static Term not(Term condition) {
    if (condition.isConstant()) {
      return truth(condition.value() == 0);
    }
    return condition.op() == Op.NOT ? condition.left() : node(Op.NOT, 1, condition);
  }

  public static Term isNonZero(Term term) {
    return not(equal(term, Term.constant(0, term.bits())));
  }

  public static Term select(Term condition, Term ifTrue, Term ifFalse) {
    if (condition.isConstant()) {
      return condition.value() != 0 ? ifTrue : ifFalse;
    }
    return ifTrue.equals(ifFalse)
        ? ifTrue
        : node(Op.SELECT, ifTrue.bits(), condition, ifTrue, ifFalse);
  }

  /** Truncates, or extends as a value of the given signedness. A condition is never signed. */
  public static Term resize(Term term, int bits, boolean signed) {
    if (bits == term.bits()) {
      return term;
    }
    boolean extended = term.op() == Op.SIGN_EXTEND || term.op() == Op.ZERO_EXTEND;
    if (bits < term.bits()) {
      if (term.isConstant()) {
        return Term.constant(term.value(), bits);
      }
      return extended
          ? resize(term.left(), bits, term.op() == Op.SIGN_EXTEND)
          : node(Op.EXTRACT, bits, term);
    }
    boolean bySign = signed && term.bits() > 1;
    if (term.isConstant()) {
      return Term.constant(
          bySign ? term.value() : term.value() & (-1L >>> (64 - term.bits())), bits);
    }
    if (term.op() == Op.ZERO_EXTEND || (extended && bySign)) {
      return node(term.op(), bits, term.left());
    }
    return node(bySign ? Op.SIGN_EXTEND : Op.ZERO_EXTEND, bits, term);
  }

  /** Rebuilds a term with each outermost uninterpreted part replaced by one of the same width. */
  public static Term substitute(Term term, UnaryOperator<Term> replacement) {
    if (term.op().isUninterpreted()) {
      return replacement.apply(term);
    }
    List<Term> parts = new ArrayList<>(term.operands().size());
    for (Term operand : term.operands()) {
      parts.add(substitute(operand, replacement));
    }
    return rebuild(term, parts);
  }

  /** The same operator on other operands. */
  public static Term rebuild(Term term, List<Term> parts) {
    return switch (term.op()) {
      case CONSTANT -> term;
      case NOT -> not(parts.get(0));
      case SELECT -> select(parts.get(0), parts.get(1), parts.get(2));
      case SIGN_EXTEND, ZERO_EXTEND ->
          resize(parts.get(0), term.bits(), term.op() == Op.SIGN_EXTEND);
      case EXTRACT -> Bits.extract(parts.get(0), (int) term.value(), term.bits());
      case CONCAT -> Bits.concat(parts.get(0), parts.get(1));
      case PRODUCT_FITS -> productFits(parts.get(0), parts.get(1));
      default ->
          term.op().isUninterpreted()
              ? new Term(term.op(), term.bits(), term.value(), term.name(), List.copyOf(parts))
              : apply(term.op(), parts.get(0), parts.get(1));
    };
  }

  /** Whether the product of two signed values has no more bits than they have. */
  public static Term productFits(Term left, Term right) {
    if (!left.isConstant() || !right.isConstant()) {
      return node(Op.PRODUCT_FITS, 1, left, right);
    }
    return truth(productFits(left.value(), right.value(), left.bits()));
  }

  static boolean productFits(long left, long right, int bits) {
    long product = left * right;
    return Math.multiplyHigh(left, right) == product >> 63
        && Term.normalize(product, bits) == product;
  }

  private static Term subtract(Term left, Term right) {
    if (right.isConstant()) {
      return add(left, -right.value());
    }
    if (left.withoutOffset().equals(right.withoutOffset())) {
      return Term.constant(left.offset() - right.offset(), left.bits());
    }
    return node(Op.SUBTRACT, left.bits(), left, right);
  }

  private static Term commutative(Op op, Term left, Term right) {
    if (right.isConstant()) {
      boolean allOnes = right.equals(Term.constant(-1, right.bits()));
      if (right.value() == 0) {
        return op == Op.AND || op == Op.MULTIPLY ? right : left;
      }
      if ((op == Op.MULTIPLY && right.value() == 1) || (op == Op.AND && allOnes)) {
        return left;
      }
      if (op == Op.OR && allOnes) {
        return right;
      }
      if (op == Op.XOR && right.bits() == 1) {
        return not(left);
      }
      boolean nested = (left.op() == Op.AND || left.op() == Op.OR) && left.right().isConstant();
      if (nested && left.op() == op) {
        return apply(op, left.left(), apply(op, left.right(), right));
      }
      if (nested && op == Op.AND) {
        // (x | a) & b, as when a flag is set and then tested.
        long unset = right.value() & ~left.right().value();
        return apply(
            Op.OR,
            apply(Op.AND, left.left(), Term.constant(unset, left.bits())),
            apply(Op.AND, left.right(), right));
      }
    }
    return node(op, left.bits(), left, right);
  }

  private static Term equalToConstant(Term term, Term constant) {
    if (term.bits() == 1) {
      return constant.value() != 0 ? term : not(term);
    }
    if (term.op() == Op.SIGN_EXTEND || term.op() == Op.ZERO_EXTEND) {
      Term narrow = Term.constant(constant.value(), term.left().bits());
      boolean fits = resize(narrow, term.bits(), term.op() == Op.SIGN_EXTEND).equals(constant);
      return fits ? equal(term.left(), narrow) : Term.FALSE;
    }
    return node(Op.EQUAL, 1, term, constant);
  }

  private static boolean isStorage(Term address) {
    Op op = address.withoutOffset().op();
    return op == Op.LOCAL || op == Op.GLOBAL;
  }

  private static boolean isNewerThan(Term pointer, Term other) {
    return pointer.op() == Op.FRESH
        && pointer.bits() == 64
        && (isStorage(other)
            || (other.offset() != 0 && other.base().op() == Op.FRESH)
            || other.base().op() == Op.INPUT
            || (other.base().op() == Op.CELL
                && !other.usesAny(
                    Term.maskOf(Op.FRESH) | Term.maskOf(Op.SYMBOL) | Term.maskOf(Op.LOCAL))));
  }

  private static boolean isComparison(Op op) {
    return op == Op.EQUAL || op == Op.SIGNED_LESS || op == Op.UNSIGNED_LESS;
  }

  static OptionalLong fold(Op op, long left, long right, int bits) {
    BinaryOp operator =
        switch (op) {
          case ADD -> BinaryOp.ADD;
          case SUBTRACT -> BinaryOp.SUBTRACT;
          case MULTIPLY -> BinaryOp.MULTIPLY;
          case SIGNED_DIVIDE, UNSIGNED_DIVIDE -> BinaryOp.DIVIDE;
          case SIGNED_REMAINDER, UNSIGNED_REMAINDER -> BinaryOp.REMAINDER;
          case AND -> BinaryOp.AND;
          case OR -> BinaryOp.OR;
          case XOR -> BinaryOp.XOR;
          case SHIFT_LEFT -> BinaryOp.SHIFT_LEFT;
          case SIGNED_SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT -> BinaryOp.SHIFT_RIGHT;
          case EQUAL -> BinaryOp.EQUAL;
          case SIGNED_LESS, UNSIGNED_LESS -> BinaryOp.LESS;
          default -> throw new IllegalArgumentException(op + " does not take two operands");
        };
    boolean signed =
        op == Op.SIGNED_DIVIDE
            || op == Op.SIGNED_REMAINDER
            || op == Op.SIGNED_SHIFT_RIGHT
            || op == Op.SIGNED_LESS;
    Type.Int type = new Type.Int(bits, signed && bits > 1);
    return Arithmetic.binary(operator, type, type.normalize(left), type.normalize(right));
  }

  public static Term truth(boolean holds) {
    return holds ? Term.TRUE : Term.FALSE;
  }

  private static Term node(Op op, int bits, Term... operands) {
    return new Term(op, bits, 0, "", List.of(operands));
  }
}
