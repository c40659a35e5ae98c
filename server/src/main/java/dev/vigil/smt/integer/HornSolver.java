package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.isZero;
import static dev.vigil.smt.integer.Logic.not;

import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import dev.vigil.smt.Solver.Answer;
import dev.vigil.source.MalformedText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of Z3's Spacer, on rules with at most one relation in their body. */
public final class HornSolver implements AutoCloseable {
  /** A relation, by its number, applied to terms. */
  public record Application(int relation, List<Formula> arguments) {}

  private final Z3Context z3 = new Z3Context();
  private final long solver = Native.mkSolverForLogic(z3.handle, z3.symbol("HORN"));
  private final List<List<Formula>> parameters;
  private final long[] relations;

  /**
   * @param parameters the variables of each relation
   */
  public HornSolver(List<List<Formula>> parameters, int units, int milliseconds) {
    Native.solverIncRef(z3.handle, solver);
    z3.limit(solver, units, milliseconds);
    // An inlined relation comes back with quantifiers.
    long options = Native.mkParams(z3.handle);
    Native.paramsIncRef(z3.handle, options);
    for (String option : List.of("inline_linear", "inline_eager", "slice")) {
      Native.paramsSetBool(z3.handle, options, z3.symbol("xform." + option), false);
    }
    Native.solverSetParams(z3.handle, solver, options);
    Native.paramsDecRef(z3.handle, options);
    this.parameters = parameters;
    relations = new long[parameters.size()];
    for (int i = 0; i < relations.length; i++) {
      long[] sorts = parameters.get(i).stream().mapToLong(this::sort).toArray();
      relations[i] =
          Native.mkFuncDecl(z3.handle, z3.symbol("loop" + i), sorts.length, sorts, z3.booleanSort);
    }
  }

  private long sort(Formula variable) {
    return variable.isBit() ? z3.booleanSort : z3.integerSort;
  }

  /** A rule with no head says that its body never holds. */
  public void add(@Nullable Application body, Formula condition, @Nullable Application head) {
    List<Formula> all = new ArrayList<>(List.of(condition));
    all.addAll(body == null ? List.of() : body.arguments());
    all.addAll(head == null ? List.of() : head.arguments());
    long[] bound = Formula.variables(all).stream().mapToLong(z3::constant).toArray();
    List<Long> premises = new ArrayList<>(List.of(z3.translate(condition)));
    for (Formula variable : Formula.variables(all)) {
      premises.addAll(z3.boundsOf(variable));
    }
    if (body != null) {
      premises.add(apply(body));
    }
    long[] conjuncts = premises.stream().mapToLong(Long::longValue).toArray();
    long rule =
        Native.mkImplies(
            z3.handle,
            Native.mkAnd(z3.handle, conjuncts.length, conjuncts),
            head == null ? Native.mkFalse(z3.handle) : apply(head));
    Native.solverAssert(
        z3.handle,
        solver,
        bound.length == 0
            ? rule
            : Native.mkForallConst(z3.handle, 0, bound.length, bound, 0, new long[0], rule));
  }

  private long apply(Application application) {
    List<Formula> variables = parameters.get(application.relation());
    long[] terms = new long[variables.size()];
    for (int i = 0; i < terms.length; i++) {
      Formula argument = application.arguments().get(i);
      terms[i] = z3.translate(variables.get(i).isBit() ? not(isZero(argument)) : argument);
    }
    return Native.mkApp(z3.handle, relations[application.relation()], terms.length, terms);
  }

  /** Satisfiable means that the relations have a {@link #solution}. */
  public Answer check() {
    try {
      return IntegerSolver.answer(Native.solverCheck(z3.handle, solver));
    } catch (Z3Exception beyondSpacer) {
      return Answer.UNKNOWN;
    }
  }

  /** A condition on the relation's parameters; true if Spacer's has quantifiers. */
  public Formula solution(int relation) {
    long model = Native.solverGetModel(z3.handle, solver);
    Native.modelIncRef(z3.handle, model);
    List<Formula> variables = parameters.get(relation);
    long[] names = new long[variables.size()];
    Map<String, Fraction> scope = new HashMap<>();
    for (int i = 0; i < names.length; i++) {
      scope.put("V" + i, Fraction.of(TermReader.use(variables.get(i))));
      names[i] = Native.mkConst(z3.handle, z3.symbol("V" + i), sort(variables.get(i)));
    }
    long applied = Native.mkApp(z3.handle, relations[relation], names.length, names);
    Native.LongPtr value = new Native.LongPtr();
    boolean hasValue = Native.modelEval(z3.handle, model, applied, false, value);
    String text = hasValue ? Native.astToString(z3.handle, value.value) : "true";
    Native.modelDecRef(z3.handle, model);
    try {
      return new TermReader().condition(SExpression.parse(text).getFirst(), scope);
    } catch (MalformedText quantified) {
      return TRUE;
    }
  }

  @Override
  public void close() {
    Native.solverDecRef(z3.handle, solver);
    z3.close();
  }
}
