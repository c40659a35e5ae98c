package dev.vigil.symbolic;

import dev.vigil.ir.Block;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.smt.Term;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs loops: turn by turn while that is cheap or asked for, and otherwise all turns at once. */
final class Loops {
  private static final int MAX_PLAIN_TURNS = 40;
  private static final int MAX_PLAIN_STEPS = 1500;
  private static final int MAX_SYMBOLIC_STEPS = 250_000;
  private static final int LINKS_PER_TURN = 40;
  private static final int MAX_LINKS = 9000;
  private static final int MAX_LINKS_IN_CALLEES = 1500;

  /** Tells whether the constants that end a loop are still changing. */
  static final class Progress {
    private final BitSet blocks;
    private final Map<Integer, List<Term>> tested = new HashMap<>();
    private boolean counts;

    private Progress(BitSet blocks) {
      this.blocks = blocks;
    }

    boolean mayEnd(Terminator.Branch branch) {
      return !blocks.get(branch.ifTrue()) || !blocks.get(branch.ifFalse());
    }

    void noteDecided(int block, Terminator.Branch branch, List<Term> operands) {
      if (mayEnd(branch)) {
        List<Term> earlier = tested.put(block, operands);
        counts |= !operands.equals(earlier);
      }
    }
  }

  /**
   * @param back the paths that go round; null if none does
   * @param exits the others, by where they wait
   */
  record Turn(@Nullable State back, Map<Integer, List<State>> exits) {}

  private final Run run;
  private final Set<Term> cursors = new HashSet<>();
  private int watchers;
  private int symbolicSteps;

  Loops(Run run) {
    this.run = run;
  }

  /** Whether some loop needs to know what is written. */
  boolean isWatching() {
    return watchers > 0;
  }

  boolean isCursor(Term base) {
    return cursors.contains(base);
  }

  void noteCursor(Term symbol) {
    cursors.add(symbol);
  }

  void run(LoopTree loop) {
    Frame frame = run.frame();
    BitSet blocks = frame.code.blocksOf(loop);
    Progress outer = frame.loop;
    Progress progress = new Progress(blocks);
    frame.loop = progress;
    State state = run.executor.arrivals(loop.head());
    Map<Integer, List<State>> jumpedIn = new LinkedHashMap<>(frame.pending);
    jumpedIn.keySet().removeIf(block -> block < 0 || !blocks.get(block));
    if (!jumpedIn.isEmpty()) {
      frame.pending.keySet().removeAll(jumpedIn.keySet());
      state = keep(turn(loop, state, jumpedIn));
    }
    if (run.strategy.unrolls()) {
      unroll(loop, state, progress);
    } else {
      watchers++;
      prove(loop, state, progress);
      if (--watchers == 0) {
        run.memory.writes.clear();
      }
    }
    frame.loop = outer;
  }

  Turn turn(LoopTree loop, @Nullable State state, Map<Integer, List<State>> waiting) {
    Frame frame = run.frame();
    Map<Integer, List<State>> outer = frame.pending;
    frame.pending = waiting;
    run.executor.block(loop.head(), state);
    run.executor.trees(loop.inside());
    State back = run.executor.arrivals(loop.head());
    frame.pending = outer;
    return new Turn(back, waiting);
  }

  /** Lets the paths that leave the loop go on, and gives those that do not. */
  @Nullable State keep(Turn turn) {
    turn.exits()
        .forEach((target, states) -> states.forEach(state -> run.frame().send(target, state)));
    return turn.back();
  }

  private void unroll(LoopTree loop, @Nullable State entry, Progress progress) {
    int links = run.links();
    int limit = run.frame().caller == null ? MAX_LINKS : MAX_LINKS_IN_CALLEES;
    long turns = 0;
    int uncounted = 0;
    for (State state = entry; state != null; turns++) {
      if (uncounted >= run.strategy.bound()) {
        long reached = turns;
        run.frame().span = spanOf(loop);
        run.checks.reachBound(
            state, () -> "a loop is followed for " + reached + (reached == 1 ? " turn" : " turns"));
        return;
      }
      progress.counts = false;
      Guard before = state.guard;
      int steps = run.steps();
      int linked = run.links();
      state = keep(turn(loop, state, new LinkedHashMap<>()));
      // A turn that tested nothing unknown costs the solver nothing either.
      boolean isFree = progress.counts || (state != null && state.guard.equals(before));
      symbolicSteps += run.links() > linked ? run.steps() - steps : 0;
      boolean affordable =
          run.links() - links < limit
              && run.steps() < run.strategy.steps() / 2
              && symbolicSteps < (isFree ? MAX_SYMBOLIC_STEPS : run.strategy.patience());
      // A large body gets fewer turns, for it is the solver that pays for them.
      uncounted += isFree ? 0 : (run.links() - linked) / LINKS_PER_TURN;
      uncounted += !affordable ? run.strategy.bound() / 2 + 1 : isFree ? 0 : 1;
    }
  }

  private void prove(LoopTree loop, @Nullable State entry, Progress progress) {
    int steps = run.steps();
    State state = entry;
    for (int turns = 0; state != null; turns++) {
      Execution.Mark mark = run.record.mark();
      Generalizer generalizer = new Generalizer(run, loop, state);
      progress.counts = false;
      Turn turn = generalizer.trial();
      State back = turn.back();
      boolean isPlain =
          back == null
              || (progress.counts
                  && turn.exits().isEmpty()
                  && back.guard.branchesSince(state.guard).isEmpty()
                  && run.record.mark().obligations() - mark.obligations() < 3
                  && turns < MAX_PLAIN_TURNS
                  && run.steps() - steps < MAX_PLAIN_STEPS);
      state = keep(isPlain ? turn : generalizer.generalize(turn, mark));
      state = isPlain ? state : null;
    }
  }

  Span spanOf(LoopTree loop) {
    Block head = run.frame().code.body.blocks().get(loop.head());
    if (head.terminator() instanceof Terminator.Branch branch) {
      return branch.span();
    }
    return head.instructions().isEmpty() ? run.frame().span : head.instructions().getFirst().span();
  }
}
