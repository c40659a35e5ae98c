package dev.vigil.smt;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One Z3 query. Each has a context of its own and is limited in resource units, not seconds, so its
 * answer depends on nothing that ran before or beside it.
 */
public final class Solver implements AutoCloseable {
  public enum Answer {
    SATISFIABLE,
    UNSATISFIABLE,
    UNKNOWN
  }

  private final Context z3 = new Context();
  private final com.microsoft.z3.Solver solver = z3.mkSimpleSolver();
  private final Map<Term, BitVecExpr> unknowns = new HashMap<>();
  private final IdentityHashMap<Term, BitVecExpr> translated = new IdentityHashMap<>();
  private @Nullable Model model;

  public Solver(int resourceLimit) {
    Params params = z3.mkParams();
    params.add("rlimit", resourceLimit);
    solver.setParameters(params);
  }

  public void require(Term condition) {
    solver.add(new BoolExpr[] {condition(condition)});
  }

  public Answer check() {
    return switch (solver.check()) {
      case SATISFIABLE -> Answer.SATISFIABLE;
      case UNSATISFIABLE -> Answer.UNSATISFIABLE;
      case UNKNOWN -> Answer.UNKNOWN;
    };
  }

  /** Whether the condition holds in the solution that {@link #check} found. */
  public boolean holds(Term condition) {
    if (model == null) {
      model = solver.getModel();
    }
    return model.eval(condition(condition), true).isTrue();
  }

  @Override
  public void close() {
    z3.close();
  }

  private BoolExpr condition(Term term) {
    return switch (term.op()) {
      case CONSTANT -> z3.mkBool(term.value() != 0);
      case NOT -> z3.mkNot(condition(term.left()));
      case AND -> z3.mkAnd(new BoolExpr[] {condition(term.left()), condition(term.right())});
      case OR -> z3.mkOr(new BoolExpr[] {condition(term.left()), condition(term.right())});
      case EQUAL -> z3.mkEq(vector(term.left()), vector(term.right()));
      case SIGNED_LESS -> z3.mkBVSLT(vector(term.left()), vector(term.right()));
      case UNSIGNED_LESS -> z3.mkBVULT(vector(term.left()), vector(term.right()));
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
      case EQUAL, SIGNED_LESS, UNSIGNED_LESS, NOT ->
          (BitVecExpr) z3.mkITE(condition(term), z3.mkBV(1, 1), z3.mkBV(0, 1));
      case SELECT ->
          (BitVecExpr)
              z3.mkITE(
                  condition(term.left()), vector(term.right()), vector(term.operands().get(2)));
      case SIGN_EXTEND -> z3.mkSignExt(term.bits() - term.left().bits(), vector(term.left()));
      case ZERO_EXTEND -> z3.mkZeroExt(term.bits() - term.left().bits(), vector(term.left()));
      case TRUNCATE -> z3.mkExtract(term.bits() - 1, 0, vector(term.left()));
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
