package dev.vigil.smt;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Model;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Says terms exactly, as Z3's bit-vectors. */
final class BitVectorEncoding extends Encoding {
  private final Map<Term, BitVecExpr> unknowns = new HashMap<>();
  private final IdentityHashMap<Term, BitVecExpr> translated = new IdentityHashMap<>();

  BitVectorEncoding(Context z3) {
    super(z3, new IdentityHashMap<>());
  }

  @Override
  BigInteger valueIn(Model model, Term term) {
    return ((BitVecNum) model.eval(vector(term), true)).getBigInteger();
  }

  @Override
  BoolExpr atom(Term term) {
    return switch (term.op()) {
      case EQUAL -> z3.mkEq(vector(term.left()), vector(term.right()));
      case SIGNED_LESS -> z3.mkBVSLT(vector(term.left()), vector(term.right()));
      case UNSIGNED_LESS -> z3.mkBVULT(vector(term.left()), vector(term.right()));
      case PRODUCT_FITS -> {
        int bits = term.left().bits();
        BitVecExpr exact =
            z3.mkBVMul(
                z3.mkSignExt(bits, vector(term.left())), z3.mkSignExt(bits, vector(term.right())));
        yield z3.mkEq(exact, z3.mkSignExt(bits, z3.mkExtract(bits - 1, 0, exact)));
      }
      default -> z3.mkEq(vector(term), z3.mkBV(1, 1));
    };
  }

  private BitVecExpr vector(Term term) {
    if (term.op().isUninterpreted()) {
      return unknowns.computeIfAbsent(term, _ -> z3.mkBVConst("v" + unknowns.size(), term.bits()));
    }
    BitVecExpr known = translated.get(term);
    if (known == null) {
      known = translate(term);
      translated.put(term, known);
    }
    return known;
  }

  private BitVecExpr translate(Term term) {
    return switch (term.op()) {
      case CONSTANT -> z3.mkBV(term.value(), term.bits());
      case EQUAL, SIGNED_LESS, UNSIGNED_LESS, NOT, PRODUCT_FITS ->
          (BitVecExpr) z3.mkITE(condition(term), z3.mkBV(1, 1), z3.mkBV(0, 1));
      case SELECT ->
          (BitVecExpr)
              z3.mkITE(
                  condition(term.left()), vector(term.right()), vector(term.operands().get(2)));
      case SIGN_EXTEND -> z3.mkSignExt(term.bits() - term.left().bits(), vector(term.left()));
      case ZERO_EXTEND -> z3.mkZeroExt(term.bits() - term.left().bits(), vector(term.left()));
      case EXTRACT ->
          z3.mkExtract(
              (int) term.value() + term.bits() - 1, (int) term.value(), vector(term.left()));
      case CONCAT -> z3.mkConcat(vector(term.left()), vector(term.right()));
      default -> arithmetic(term.op(), vector(term.left()), vector(term.right()));
    };
  }

  private BitVecExpr arithmetic(Term.Op op, BitVecExpr left, BitVecExpr right) {
    return switch (op) {
      case ADD -> z3.mkBVAdd(left, right);
      case SUBTRACT -> z3.mkBVSub(left, right);
      case MULTIPLY -> z3.mkBVMul(left, right);
      case SIGNED_DIVIDE -> z3.mkBVSDiv(left, right);
      case UNSIGNED_DIVIDE -> z3.mkBVUDiv(left, right);
      case SIGNED_REMAINDER -> z3.mkBVSRem(left, right);
      case UNSIGNED_REMAINDER -> z3.mkBVURem(left, right);
      case AND -> z3.mkBVAND(left, right);
      case OR -> z3.mkBVOR(left, right);
      case XOR -> z3.mkBVXOR(left, right);
      case SHIFT_LEFT -> z3.mkBVSHL(left, right);
      case SIGNED_SHIFT_RIGHT -> z3.mkBVASHR(left, right);
      case UNSIGNED_SHIFT_RIGHT -> z3.mkBVLSHR(left, right);
      default -> throw new IllegalArgumentException(op + " is not arithmetic");
    };
  }
}
