package dev.vigil.smt;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether conditions can hold together, in the cheapest way that does: from an earlier
 * question of the same form, by local search, by a plain refutation, or by Z3. It is for one
 * function, so that its answers depend on nothing else.
 */
public final class Decider implements AutoCloseable {
  private static final int UNITS_TO_AFFORD_A_GATE = 4;
  private static final int LINEAR_GATES_PER_UNIT = 6;
  private static final int SHRINKING = 3;
  private static final int MAX_SHRINKING = 9;
  private static final int MAX_NODES_TO_KEEP = 1000;
  private static final int SMALL = 1000;
  private static final int UNITS_PER_QUERY = 1000;
  private static final long UNITS_PER_NODE = 20;
  private static final long UNITS_PER_GATE = 4;
  private static final int UNITS_PER_SEARCH = 200;

  /**
   * Whether they can.
   *
   * @param model null unless they can hold
   * @param isCertain false if the solver gave up
   */
  public record Answer(@Nullable Model model, boolean isCertain) {
    public static final Answer UNKNOWN = new Answer(null, false);
    public static final Answer IMPOSSIBLE = new Answer(null, true);

    public boolean isImpossible() {
      return model == null && isCertain;
    }
  }

  private final Map<Circuit.Form, Answer> asked = new HashMap<>();
  private final int leastUnits;
  private @Nullable Solver solver;
  private int unitsPerQuery;
  private long counted;
  private long estimated;

  public Decider(int unitsPerQuery) {
    this.unitsPerQuery = unitsPerQuery;
    this.leastUnits = Math.max(1, unitsPerQuery / MAX_SHRINKING);
  }

  /** What all questions so far have cost, in Z3's units. */
  public long unitsSpent() {
    return counted + estimated;
  }

  /**
   * Gives a solution, or says that there is none, or gives up.
   *
   * @param withZ3 false to give up sooner
   */
  public Answer decide(List<Term> conditions, boolean withZ3) {
    Circuit circuit = new Circuit(conditions);
    Circuit.Form form = circuit.form();
    Answer known = asked.get(form);
    if (known != null) {
      return known.model() == null
          ? known
          : new Answer(circuit.assign(List.copyOf(known.model().values().values())), true);
    }
    estimated += UNITS_PER_SEARCH;
    LocalSearch search = new LocalSearch(circuit);
    Optional<Model> found = search.run(LocalSearch.HASTY);
    if (found.isPresent()) {
      return new Answer(found.get(), true);
    }
    Answer answer =
        Refutation.refutes(circuit, search.byDifficulty())
            ? Answer.IMPOSSIBLE
            : search
                .run(LocalSearch.PATIENT)
                .map(it -> new Answer(it, true))
                .orElse(Answer.UNKNOWN);
    boolean asksZ3 = withZ3 && !answer.isCertain();
    if (asksZ3) {
      answer = ask(conditions, circuit);
    }
    if (asksZ3 || (answer.isCertain() && circuit.size <= MAX_NODES_TO_KEEP)) {
      asked.put(form, answer);
    }
    return answer;
  }

  @Override
  public void close() {
    if (solver != null) {
      solver.close();
    }
  }

  private Answer ask(List<Term> conditions, Circuit circuit) {
    long gates = circuit.gates();
    Answer linear =
        gates / LINEAR_GATES_PER_UNIT > unitsPerQuery
            ? Answer.UNKNOWN
            : ask(conditions, circuit, true);
    Model model = linear.model();
    if (model == null || conditions.stream().allMatch(model::satisfies)) {
      return linear;
    }
    return gates * UNITS_TO_AFFORD_A_GATE > unitsPerQuery
        ? Answer.UNKNOWN
        : ask(conditions, circuit, false);
  }

  private Answer ask(List<Term> conditions, Circuit circuit, boolean linearly) {
    if (solver == null) {
      solver = new Solver(unitsPerQuery);
    }
    Solver.Answer answer = linearly ? solver.checkLinearly(conditions) : solver.check(conditions);
    // Z3 does not count what it takes to build its tables and circuits.
    estimated +=
        UNITS_PER_QUERY
            + (linearly ? UNITS_PER_NODE * circuit.size : UNITS_PER_GATE * circuit.gates());
    // Asking what a small query took costs about as much as the query.
    if (circuit.gates() >= SMALL || answer == Solver.Answer.UNKNOWN) {
      counted = solver.unitsSpent();
    }
    // A function that has one hopeless question tends to have many.
    if (answer == Solver.Answer.UNKNOWN) {
      unitsPerQuery = Math.max(leastUnits, unitsPerQuery / SHRINKING);
      solver.limitTo(unitsPerQuery);
    }
    return answer == Solver.Answer.SATISFIABLE
        ? new Answer(
            circuit.assign(circuit.unknowns().stream().map(solver::valueOf).toList()), true)
        : new Answer(null, answer == Solver.Answer.UNSATISFIABLE);
  }
}
