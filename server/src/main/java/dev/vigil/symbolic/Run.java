package dev.vigil.symbolic;

import dev.vigil.ir.Function;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.source.Cancellation;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One execution of a function on unknown inputs: its parts, and what they share. */
public final class Run {
  private static final int WORDS_PER_STEP = 4;
  private static final int STEPS_BETWEEN_CHECKS = 2048;

  /** Ends a run that has used up its steps. */
  public static final class OutOfSteps extends RuntimeException {
    OutOfSteps() {
      super(null, null, false, false);
    }
  }

  final Environment environment;
  final Strategy strategy;
  final Function root;
  final Execution record = new Execution();
  final Unknowns unknowns = record.unknowns;
  final Contents contents = new Contents(this);
  final Joins joins = new Joins(this);
  final Storages objects = new Storages(this);
  final Pointers pointers = new Pointers(this);
  final Checks checks = new Checks(this);
  final Accesses accesses = new Accesses(this);
  final Memory memory = new Memory(this);
  final Locations locations = new Locations(this);
  final Places places = new Places(this);
  final Strings strings = new Strings(this);
  final Members members = new Members(this);
  final Lifetimes lifetimes = new Lifetimes(this);
  final Assignable assignable = new Assignable(this);
  final Casts casts = new Casts(this);
  final Views views = new Views(this);
  final Evaluator evaluator = new Evaluator(this);
  final Operators operators = new Operators(this);
  final Executor executor = new Executor(this);
  final Loops loops = new Loops(this);
  final Calls calls = new Calls(this);
  final ClassInitializers classes = new ClassInitializers(this);
  private final Cancellation cancellation;
  private @Nullable Frame frame;
  private @Nullable Guard bounded;
  private Bounds bounds = new Bounds(List.of());
  private int steps;
  private long words;
  private int nextCheck;
  private int links;
  private boolean isOver;

  private Run(
      Environment environment, Function root, Strategy strategy, Cancellation cancellation) {
    this.environment = environment;
    this.root = root;
    this.strategy = strategy;
    this.cancellation = cancellation;
  }

  /**
   * Runs a function.
   *
   * @throws OutOfSteps if the strategy's steps do not suffice
   */
  public static Execution of(
      Environment environment, Function function, Strategy strategy, Cancellation cancellation) {
    Run run = new Run(environment, function, strategy, cancellation);
    new Entry(run).execute();
    // Memory is read lazily, also by those who judge the result, and they have their own budget.
    run.isOver = true;
    return run.record;
  }

  Frame frame() {
    return Objects.requireNonNull(frame);
  }

  void enter(@Nullable Frame running) {
    frame = running;
  }

  /** Memory that is kept to the end counts against the budget, but not against the allowance. */
  void retain(int moreWords) {
    words += moreWords;
  }

  void spend(int cost) {
    steps += cost;
    if (steps > nextCheck) {
      cancellation.check();
      if (!isOver && steps + (words + unknowns.words()) / WORDS_PER_STEP > strategy.steps()) {
        throw new OutOfSteps();
      }
      nextCheck = steps + STEPS_BETWEEN_CHECKS;
    }
  }

  int steps() {
    return steps;
  }

  /** How many branches and facts were not constant, which is what the solver will pay for. */
  int links() {
    return links;
  }

  Guard link(@Nullable Guard parent, boolean isFact, Term condition) {
    links++;
    spend(4);
    return new Guard(parent, isFact, Logic.conjuncts(unknowns.intern(condition)), unknowns.next());
  }

  void branch(State state, Term condition) {
    if (condition.isConstant()) {
      state.dead |= condition.value() == 0;
    } else {
      state.guard = link(state.guard, false, condition);
    }
  }

  /** Splits off the paths on which a condition holds; null if there are none. */
  @Nullable State fork(State state, Term condition) {
    Term decided = decide(state, condition);
    if (state.dead || decided.equals(Term.FALSE)) {
      return null;
    }
    State taken = decided.isConstant() ? state.moved() : state.copy();
    branch(taken, decided);
    branch(state, Logic.not(decided));
    return taken;
  }

  /** The condition without the parts that are plain from the guard. */
  Term decide(State state, Term condition) {
    if (condition.isConstant()) {
      return condition;
    }
    return boundsAt(state).simplify(condition);
  }

  /** Pays for what the last ones were used for. */
  Bounds boundsAt(State state) {
    spend(2 + bounds.takeEffort());
    if (!state.guard.equals(bounded)) {
      bounded = state.guard;
      bounds = new Bounds(state.guard);
      spend(Math.min(state.guard.depth(), 256) / 16);
    }
    return bounds;
  }

  /** Executions in which the condition is false end here. */
  void assume(State state, Term condition) {
    if (!condition.equals(Term.TRUE)) {
      state.guard = link(state.guard, true, condition);
      record.facts.add(state.guard);
      state.dead |= condition.isConstant();
    }
  }

  void note(State state, Supplier<String> text) {
    record.notes.add(new Execution.Note(state.guard, frame().site(), unknowns.next(), text, false));
  }

  /** The width of the term for a value; an aggregate's is that of a handle. */
  static int bitsOf(Type type) {
    return switch (type) {
      case Type.Int(int bits, _) -> Math.min(bits, Long.SIZE);
      case Type.Floating(int bits) -> Math.min(bits, Long.SIZE);
      case Type.Pointer(_, int bits) -> bits;
      default -> Long.SIZE;
    };
  }

  /** No bug is blamed on a path that has been here. */
  void noteStop(State state) {
    record.stops.add(new Execution.Stop(state.guard, unknowns.next()));
  }
}
