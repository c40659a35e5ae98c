package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Logic.FALSE;
import static dev.vigil.smt.integer.Logic.not;

import com.microsoft.z3.Native;
import dev.vigil.smt.Solver.Answer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A series of Z3 queries that share their terms. Z3 is loaded by the first that is not trivial. */
public final class IntegerSolver implements AutoCloseable {
  /** What a query that reaches its limit counts for, in easy ones. */
  private static final int COST_OF_UNKNOWN = 25;

  private static final int COST_OF_NONLINEAR_UNKNOWN = 150;

  /** Z3 does not count what it takes to set up a query and to read out its solution. */
  private static final int FORMULAS_PER_EASY_QUERY = 2000;

  private static final int SPARE_VARIABLES = 150;
  private static final int LINEAR_MILLISECONDS = 1000;
  private static final int NONLINEAR_MILLISECONDS = 250;

  private final Map<Formula, Boolean> nonlinear = new HashMap<>();
  private final Map<Formula, Long> labels = new HashMap<>();
  private Allowance allowance;
  private @Nullable Z3Context z3;
  private long solver;
  private long model;

  /** How many variables the solver knows the ranges of, and how many slow down every query. */
  private int bounded;

  private int crowded;
  private boolean inQuery;
  private boolean wasHard;

  /** Whether Z3's simplex will do: every query so far was linear, and it settled them all. */
  private boolean isPlain = true;

  public IntegerSolver(Allowance allowance) {
    this.allowance = allowance;
  }

  public Allowance allowance() {
    return allowance;
  }

  /** For the queries that follow. */
  public void allow(Allowance more) {
    if (more.isTimed() || more.unitsPerQuery() != allowance.unitsPerQuery()) {
      restart();
    }
    allowance = more;
  }

  /** Whether the conditions can all hold. */
  public Answer check(List<Formula> conditions) {
    return check(conditions, List.of());
  }

  /** Whether Z3 shows that the premises imply the conclusion. */
  public boolean proves(Collection<Formula> premises, Formula conclusion) {
    if (premises.contains(conclusion)) {
      return true;
    }
    List<Formula> conditions = new ArrayList<>(premises);
    conditions.add(not(conclusion));
    return check(conditions) == Answer.UNSATISFIABLE;
  }

  /** Some of the optional conditions that contradict the others, if Z3 finds that all do. */
  public Optional<List<Formula>> core(List<Formula> conditions, List<Formula> optional) {
    if (conditions.contains(FALSE)) {
      return Optional.of(List.of());
    }
    if (check(conditions, optional) != Answer.UNSATISFIABLE) {
      return Optional.empty();
    }
    long context = context().handle;
    long core = Native.solverGetUnsatCore(context, solver);
    Native.astVectorIncRef(context, core);
    Set<Long> used = new HashSet<>();
    for (int i = Native.astVectorSize(context, core) - 1; i >= 0; i--) {
      used.add(Native.astVectorGet(context, core, i));
    }
    Native.astVectorDecRef(context, core);
    return Optional.of(optional.stream().filter(one -> used.contains(labels.get(one))).toList());
  }

  private Answer check(List<Formula> conditions, List<Formula> optional) {
    if (conditions.contains(FALSE)) {
      return Answer.UNSATISFIABLE;
    }
    if (bounded > crowded) {
      close();
    }
    boolean isFirst = z3 == null;
    Z3Context z3 = context();
    long[] terms = z3.translate(conditions);
    long[] guarded = z3.translate(optional);
    allowance.spend(1 + z3.size() / FORMULAS_PER_EASY_QUERY);
    begin(isNonlinear(conditions) || isNonlinear(optional));
    crowded = isFirst ? 2 * bounded + SPARE_VARIABLES : crowded;
    for (long term : terms) {
      Native.solverAssert(z3.handle, solver, term);
    }
    long[] assumed = new long[guarded.length];
    for (int i = 0; i < assumed.length; i++) {
      assumed[i] = labels.computeIfAbsent(optional.get(i), _ -> z3.freshConstant(z3.booleanSort));
      Native.solverAssert(z3.handle, solver, Native.mkImplies(z3.handle, assumed[i], guarded[i]));
    }
    int status = Native.solverCheckAssumptions(z3.handle, solver, assumed.length, assumed);
    if (status == 0) {
      restart();
      if (isPlain) {
        isPlain = false;
        return check(conditions, optional);
      }
      allowance.spend(wasHard ? COST_OF_NONLINEAR_UNKNOWN : COST_OF_UNKNOWN);
    }
    return answer(status);
  }

  static Answer answer(int status) {
    return status > 0 ? Answer.SATISFIABLE : status < 0 ? Answer.UNSATISFIABLE : Answer.UNKNOWN;
  }

  private void begin(boolean isHard) {
    Z3Context z3 = context();
    forgetModel();
    if (isHard && isPlain) {
      isPlain = false;
      restart();
    }
    if (solver == 0 || isHard != wasHard) {
      if (solver == 0) {
        solver = Native.mkSimpleSolver(z3.handle);
        Native.solverIncRef(z3.handle, solver);
        if (isPlain) {
          z3.useSimplex(solver);
        }
      }
      // A timer costs as much as an easy query.
      int share = isHard ? NONLINEAR_MILLISECONDS : LINEAR_MILLISECONDS;
      z3.limit(
          solver,
          allowance.unitsPerQuery(),
          isHard || allowance.isTimed() ? allowance.milliseconds(share) : 0);
      wasHard = isHard;
    }
    if (inQuery) {
      Native.solverPop(z3.handle, solver, 1);
    }
    while (bounded < z3.variables().size()) {
      for (long bound : z3.boundsOf(z3.variables().get(bounded++))) {
        Native.solverAssert(z3.handle, solver, bound);
      }
    }
    Native.solverPush(z3.handle, solver);
    inQuery = true;
  }

  /** Z3's state after it gave up slows down the queries that follow. */
  private void restart() {
    forgetModel();
    if (solver != 0) {
      Native.solverDecRef(context().handle, solver);
    }
    solver = 0;
    bounded = 0;
    inQuery = false;
  }

  private void forgetModel() {
    if (model != 0) {
      Native.modelDecRef(context().handle, model);
      model = 0;
    }
  }

  public boolean isNonlinear(List<Formula> formulas) {
    for (int i = 0; i < formulas.size(); i++) {
      Formula formula = formulas.get(i);
      Boolean known = nonlinear.get(formula);
      if (known == null) {
        known = formula.isNonlinear() || isNonlinear(formula.parts());
        nonlinear.put(formula, known);
      }
      if (known) {
        return true;
      }
    }
    return false;
  }

  /** The values of terms in the solution that the last query found. */
  public List<BigInteger> values(List<Formula> terms) {
    Z3Context z3 = context();
    if (model == 0) {
      model = Native.solverGetModel(z3.handle, solver);
      Native.modelIncRef(z3.handle, model);
    }
    List<BigInteger> values = new ArrayList<>(terms.size());
    for (long term : z3.translate(terms)) {
      values.add(new BigInteger(Native.getNumeralString(z3.handle, z3.evaluate(model, term))));
    }
    return values;
  }

  private Z3Context context() {
    if (z3 == null) {
      z3 = new Z3Context();
    }
    return z3;
  }

  @Override
  public void close() {
    if (z3 != null) {
      restart();
      z3.close();
      z3 = null;
      labels.clear();
    }
  }
}
