package dev.vigil.analysis.monitor;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.Liveness;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import dev.vigil.source.Cancellation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks one function. Blocks are taken in order, each with all the states that reach it side by
 * side, and loops are gone round a few times; so the states form a graph with no cycles, in which
 * every unknown value has a name of its own.
 */
final class Explorer {
  private static final int CELLS_PER_STEP = 4;
  private static final int STATES_BEFORE_MERGE = 8;

  private final Run run;
  private final Body body;
  private final Cancellation cancellation;
  private final Liveness liveness;
  private final Evaluator evaluator;
  private final Access access;
  private final Reporter reporter;
  private final Demands demands;
  private final Effects effects;
  private final Steps steps;
  private final Calls calls;
  private final Merger merger;
  private final Map<Integer, List<State>> waiting = new HashMap<>();
  private final List<Exit> exits = new ArrayList<>();
  private final Inevitability inevitability = new Inevitability(exits);
  private long stepsLeft;

  /** A bit for each loop around the current block that is past its first turn. */
  private long laterTurns;

  private int loopsAround;

  private Explorer(Run run, Cancellation cancellation) {
    this.run = run;
    this.body = run.function.body();
    this.cancellation = cancellation;
    this.liveness = new Liveness(body);
    this.evaluator = new Evaluator(run, liveness);
    this.access = new Access(run);
    this.reporter = new Reporter(run);
    this.demands = new Demands(run, access, reporter);
    Tracker tracker = new Tracker(run);
    this.effects = new Effects(run, demands, tracker);
    this.steps = new Steps(run, evaluator, access, tracker, effects);
    this.calls = new Calls(run, evaluator, access, tracker, effects, demands);
    this.merger = new Merger(run, liveness);
    this.stepsLeft = run.budget.steps();
  }

  static FunctionResult analyze(Run run, Cancellation cancellation) {
    return new Explorer(run, cancellation).explore();
  }

  private FunctionResult explore() {
    State entry = new State(liveness.slotCount());
    Set<Variable> inMemory = body.variablesInMemory();
    for (Variable parameter : body.parameters()) {
      Term argument =
          Term.numbered(Term.Op.INPUT, parameter.index(), Evaluator.bitsOf(parameter.type()));
      if (inMemory.contains(parameter)
          && (Type.isScalar(parameter.type()) || Evaluator.isSmallAggregate(parameter.type()))) {
        access.write(entry, Evaluator.local(parameter), argument);
      } else {
        evaluator.assign(entry, parameter, argument);
      }
    }
    send(entry, 0);
    LoopTree.of(body).forEach(tree -> visit(tree, 0));
    if (stepsLeft < 0) {
      run.limits.add(
          new Cause(
              run.function.nameSpan(),
              "the budget of "
                  + run.budget.steps()
                  + " steps ran out, so the rest of this function is not checked"));
    }
    boolean complete = stepsLeft >= 0 && !steps.metOpaqueCode;
    exits.forEach(effects::signalExit);
    demands.conclude(inevitability);
    List<FunctionResult.Handover> handovers =
        new Obligations(run, access, demands, reporter, exits, inevitability).judge(complete);
    Beliefs.noteCounts(exits);
    Normalizer normalizer = new Normalizer(run.function.symbol());
    Summary summary =
        normalizer.normalize(
            new Summarizer(run, access)
                .summarize(exits, demands.requirements.toList(exits), complete));
    return new FunctionResult(
        summary,
        demands.drafts.stream()
            .filter(draft -> !run.evidence.sites.isExcused(draft.since()))
            .toList(),
        handovers,
        Set.copyOf(run.evidence.redeemed),
        Set.copyOf(run.evidence.counterparts),
        Set.copyOf(run.evidence.cleared),
        Set.copyOf(run.evidence.exemptions),
        Map.copyOf(normalizer.causes),
        List.copyOf(run.limits));
  }

  private void visit(LoopTree tree, int depth) {
    if (!tree.isLoop()) {
      runBlock(tree.head(), take(tree.head()), null);
      return;
    }
    Widening widening = new Widening(run, liveness.liveAt(tree.head()), depth);
    Expr attemptsRemain = Beliefs.attemptsRemain(tree, body).orElse(null);
    int start = run.escapes.now();
    long outerTurns = laterTurns;
    loopsAround++;
    // Even with no state at its head, a goto may have entered the loop further down.
    do {
      List<State> atHead = take(tree.head());
      atHead.forEach(run.evidence.sites::noteLoopHead);
      List<State> admitted = widening.admit(atHead);
      atHead.stream().filter(it -> !admitted.contains(it)).forEach(inevitability::noteCutOff);
      if (attemptsRemain != null) {
        admitted.forEach(
            state -> Beliefs.assumeIfPossible(state, evaluator.value(state, attemptsRemain)));
      }
      runBlock(tree.head(), admitted, widening);
      for (LoopTree inner : tree.inside()) {
        visit(inner, depth + 1);
      }
      laterTurns |= 1L << depth;
    } while (waiting.containsKey(tree.head()));
    laterTurns = outerTurns;
    loopsAround--;
    // What a loop hands on is not lost just because the loop might not have run at all.
    List<Term> handedOn = run.escapes.handedOnSince(start);
    for (int next : body.blocks().get(tree.head()).terminator().targets()) {
      for (State state : waiting.getOrDefault(next, List.of())) {
        if (state.ownsAnything()) {
          handedOn.forEach(object -> run.escapes.escape(state, object));
        }
      }
    }
  }

  private List<State> take(int block) {
    List<State> states = waiting.remove(block);
    if (states == null || stepsLeft < 0) {
      return List.of();
    }
    // An interpreter's loop merges the large states of all its cases on each turn.
    if (loopsAround > 0) {
      states.stream()
          .skip(1)
          .forEach(state -> stepsLeft -= state.memory.cells().size() / CELLS_PER_STEP);
    }
    return merger.merge(states, liveness.liveAt(block));
  }

  private void send(State state, int block) {
    waiting.computeIfAbsent(block, _ -> new ArrayList<>(2)).add(state);
  }

  private void runBlock(int index, List<State> arriving, @Nullable Widening loop) {
    if (arriving.isEmpty()) {
      return;
    }
    cancellation.check();
    Block block = body.blocks().get(index);
    List<State> states = runAll(block, block.instructions(), arriving);
    if (block.terminator() instanceof Terminator.Branch branch) {
      Beliefs.beforeNullTest(branch.condition(), states, evaluator, run.labels);
      if (Beliefs.isUnusedWarning(branch, body, liveness)) {
        states = Beliefs.withoutWarning(branch.condition(), states, evaluator);
      }
    }
    for (State state : states) {
      switch (block.terminator()) {
        case Terminator.Jump jump -> send(state, jump.target());
        case Terminator.Branch branch -> branch(state, index, branch, loop);
        case Terminator.Return exit -> leave(state, exit);
        case Terminator.Throw thrown -> raise(state, block, thrown);
        case Terminator.Unreachable _ -> {}
      }
    }
  }

  private List<State> runAll(Block block, List<Instruction> instructions, List<State> arriving) {
    List<State> states = arriving;
    for (int i = 0; i < instructions.size() && !states.isEmpty(); i++) {
      Instruction instruction = instructions.get(i);
      stepsLeft -= states.size();
      access.beginStep(states);
      if (instruction instanceof Instruction.Call call) {
        states = call(block, call, states);
      } else if (instruction instanceof Instruction.Unsequenced operands) {
        permute(
            block, instructions.subList(i + 1, instructions.size()), operands.lengths(), states);
      } else {
        boolean allAlive = true;
        for (State state : states) {
          steps.run(state, instruction);
          allAlive &= state.alive;
        }
        states = allAlive ? states : states.stream().filter(state -> state.alive).toList();
      }
    }
    return states;
  }

  private List<State> call(Block block, Instruction.Call call, List<State> states) {
    List<State> after = new ArrayList<>();
    for (State state : states) {
      after.addAll(calls.run(state, call, block.handler() != Block.NO_HANDLER));
    }
    List<State> returned = new ArrayList<>(after.size());
    for (State state : after) {
      if (state.thrown == null) {
        returned.add(state);
      } else {
        unwind(state, block, call.span());
      }
    }
    return returned.size() > Math.max(states.size(), STATES_BEFORE_MERGE)
        ? merger.merge(returned, null)
        : returned;
  }

  /** Runs the operands last to first as well, only to see whether a fault comes of that. */
  private void permute(
      Block block, List<Instruction> following, List<Integer> lengths, List<State> states) {
    List<Instruction> reversed = new ArrayList<>();
    int start = 0;
    for (int length : lengths) {
      reversed.addAll(0, following.subList(start, start + length));
      start += length;
    }
    if (!demands.permuting
        && reversed.stream()
            .anyMatch(
                instruction ->
                    instruction instanceof Instruction.Call call && calls.hasEffects(call))) {
      demands.permuting = true;
      runAll(block, reversed, states.stream().map(State::copy).toList());
      demands.permuting = false;
    }
  }

  private void branch(State state, int block, Terminator.Branch branch, @Nullable Widening loop) {
    stepsLeft--;
    Term condition = Terms.isNonZero(evaluator.value(state, branch.condition()));
    Ranges decision = state.facts.rangeOf(condition);
    boolean isFree = !condition.isConstant() && run.isFree(condition);
    Path.Edge ifTrue = new Path.Edge(2 * block, laterTurns, isFree);
    Path.Edge ifFalse = new Path.Edge(ifTrue.opposite(), laterTurns, isFree);
    if (decision.isSingle()) {
      boolean holds = decision.min() != 0;
      if (!(branch.condition() instanceof Expr.Constant)) {
        state.path = state.path.then(Term.TRUE, holds ? ifTrue : ifFalse);
      }
      send(state, holds ? branch.ifTrue() : branch.ifFalse());
      return;
    }
    follow(state.copy(), condition, branch, true, ifTrue, loop);
    follow(state, Terms.not(condition), branch, false, ifFalse, loop);
  }

  private void follow(
      State state,
      Term condition,
      Terminator.Branch branch,
      boolean holds,
      Path.Edge edge,
      @Nullable Widening loop) {
    if (!state.assume(
        condition, new Path.Decision(branch.condition(), holds, branch.span(), edge))) {
      return;
    }
    Term exact = loop == null ? Term.TRUE : loop.onExit(condition);
    if (state.facts.rangeOf(exact).contains(1)) {
      state.assume(exact, null);
    }
    if (state.alive) {
      send(state, holds ? branch.ifTrue() : branch.ifFalse());
    }
  }

  private void leave(State state, Terminator.Return exit) {
    Expr value = exit.value();
    Term result = value == null ? null : evaluator.value(state, value);
    if (result != null && body.result() instanceof Type.Pointer) {
      Beliefs.noteResult(state, result);
    }
    // Whether or not a stream was wrapped on the way out, the caller gets the same thing to close.
    if (result != null && Escapes.isBareWrapper(state, result)) {
      result = Escapes.unwrapped(state, result);
    }
    exits.add(new Exit(state, exit.span(), body.result(), result, null));
  }

  private void raise(State state, Block block, Terminator.Throw thrown) {
    Term value = evaluator.value(state, thrown.exception());
    Exceptions.Kind inFlight = run.exceptions.kindOf(value);
    // A temporary is what a finally block throws on; anything else is the user's own statement.
    boolean passedOn =
        inFlight != null
            && thrown.exception() instanceof Variable variable
            && variable.isTemporary();
    if (passedOn) {
      state.thrown = value;
    } else if (thrown.exception().type() instanceof Type.Pointer(Type.Instance declared, _)) {
      Type.Instance type =
          inFlight != null && inFlight.type().isA(declared) ? inFlight.type() : declared;
      state.thrown = run.exceptions.of(new Exceptions.Kind(type, true));
      state.path =
          state.path.then(
              Term.TRUE,
              new Path.Raised(new Cause(thrown.span(), "an exception is thrown"), false));
    } else {
      return;
    }
    unwind(state, block, thrown.span());
  }

  private void unwind(State state, Block block, Span span) {
    Exceptions.Kind kind = state.thrown == null ? null : run.exceptions.kindOf(state.thrown);
    if (block.handler() != Block.NO_HANDLER) {
      send(state, block.handler());
    } else if (kind != null && kind.explicit() && !state.hypothetical) {
      exits.add(new Exit(state, span, body.result(), null, kind.type()));
    }
  }
}
