package dev.vigil.smt;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.IntNum;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Statistics;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Z3 queries about one function. They have a context of their own and are limited in resource
 * units, not seconds, so the answers depend on nothing that ran before or beside them.
 */
public final class Solver implements AutoCloseable {
  public enum Answer {
    SATISFIABLE,
    UNSATISFIABLE,
    UNKNOWN
  }

  /** Only for what Z3 does without counting it. */
  private static final int BACKSTOP_MILLISECONDS = 10_000;

  private final Context z3 = new Context();
  private final com.microsoft.z3.Solver solver = z3.mkSimpleSolver();
  private final Map<Term, BitVecExpr> unknowns = new HashMap<>();
  private final IdentityHashMap<Term, BitVecExpr> translated = new IdentityHashMap<>();
  private final IdentityHashMap<Term, BoolExpr> conditions = new IdentityHashMap<>();
  private final LinearEncoding linear = new LinearEncoding(z3);
  private boolean isLinear;
  private @Nullable Model model;

  public Solver(int resourceLimit) {
    Params params = z3.mkParams();
    params.add("rlimit", resourceLimit);
    params.add("timeout", BACKSTOP_MILLISECONDS);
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

  /** Checks these conditions, in place of those of the last such call. */
  public Answer check(List<Term> required) {
    restart(false);
    required.forEach(this::require);
    return check();
  }

  /** The same, faster, but a solution that it finds may be none: see {@link LinearEncoding}. */
  public Answer checkLinearly(List<Term> required) {
    restart(true);
    solver.add(linear.encode(required).toArray(BoolExpr[]::new));
    return check();
  }

  private void restart(boolean linearly) {
    if (solver.getNumScopes() > 0) {
      solver.pop();
    }
    solver.push();
    model = null;
    isLinear = linearly;
  }

  /** The resource units of all its queries so far. */
  public long unitsSpent() {
    Statistics.Entry count = solver.getStatistics().get("rlimit count");
    return count == null ? 0 : count.getUIntValue();
  }

  /** The constant that a term has in the solution that {@link #check} found. */
  public Term valueOf(Term term) {
    BigInteger value =
        isLinear
            ? ((IntNum) model().eval(linear.valueOf(term), true)).getBigInteger()
            : ((BitVecNum) model().eval(vector(term), true)).getBigInteger();
    return Term.constant(value.longValue(), term.bits());
  }

  /** Whether the condition holds in the solution that {@link #check} found. */
  public boolean holds(Term condition) {
    return model().eval(condition(condition), true).isTrue();
  }

  @Override
  public void close() {
    z3.close();
  }

  private Model model() {
    if (model == null) {
      model = solver.getModel();
    }
    return model;
  }

  private BoolExpr condition(Term term) {
    BoolExpr known = conditions.get(term);
    if (known == null) {
      known = translateCondition(term);
      conditions.put(term, known);
    }
    return known;
  }

  private BoolExpr translateCondition(Term term) {
    return switch (term.op()) {
      case CONSTANT -> z3.mkBool(term.value() != 0);
      case NOT -> z3.mkNot(condition(term.left()));
      case AND -> z3.mkAnd(new BoolExpr[] {condition(term.left()), condition(term.right())});
      case OR -> z3.mkOr(new BoolExpr[] {condition(term.left()), condition(term.right())});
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
