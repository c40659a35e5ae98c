package dev.vigil.symbolic;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.ir.flow.Warnings;
import dev.vigil.ir.label.Label;
import dev.vigil.ir.label.Labels;
import dev.vigil.smt.Bits;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the blocks of a function, each once all the paths to it have arrived. */
final class Executor {
  /** What argument checks throw. Other exceptions are results like any other. */
  private static final Set<String> COMPLAINTS =
      Set.of(
          "java.lang.IllegalArgumentException",
          "java.lang.IllegalStateException",
          "java.lang.NullPointerException",
          "java.lang.IndexOutOfBoundsException",
          "java.lang.ArithmeticException",
          "java.lang.AssertionError",
          "java.util.NoSuchElementException");

  /** The ways out of a call; each is null if no path takes it. */
  record Outcome(@Nullable State returned, @Nullable State thrown) {}

  private final Run run;
  private final Set<Term> thrownBefore = new HashSet<>();
  private int asides;

  /**
   * That code which is not modelled came back. One unknown serves, so loops do not pile them up.
   */
  private @Nullable Term wentOn;

  Executor(Run run) {
    this.run = run;
  }

  /** Runs the current frame from its start. */
  Outcome run(State state, List<Term> arguments) {
    Frame frame = run.frame();
    state.registers = new Term[frame.code.liveness().slotCount()];
    state.written = new int[state.registers.length];
    List<Variable> parameters = frame.code.body.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Variable parameter = parameters.get(i);
      int bits = Run.bitsOf(parameter.type());
      Term value =
          i < arguments.size()
              ? Terms.resize(arguments.get(i), bits, true)
              : run.unknowns.vague(bits);
      // A lambda or a bridge method casts what it is given.
      if (i > 0 && frame.parent != null) {
        run.casts.checkDeclaredClass(state, parameter.type(), value);
      }
      if (frame.code.isInMemory(parameter)) {
        run.places.store(
            state, run.locations.locate(state, Place.of(parameter), false), value, false);
      } else {
        state.set(frame.slotOf(parameter), value);
      }
    }
    if (frame.parent == null && run.environment.isManaged()) {
      run.classes.enterProgram(state);
    }
    frame.send(0, state);
    trees(frame.code.trees());
    BitSet none = new BitSet();
    Outcome outcome = new Outcome(leave(Frame.RETURNED, none), leave(Frame.THROWN, none));
    frame.hasReturned = true;
    return outcome;
  }

  /** Runs an initialiser on memory of its own, leaving no trace in the run. */
  @Nullable Heap runAside(String name, Body body) {
    Frame outer = run.frame();
    Execution.Mark mark = run.record.mark();
    boolean wrote = run.record.writesInputs;
    int writes = run.memory.writes.size();
    State state = new State(run.link(null, true, Term.TRUE), new Heap());
    run.enter(
        new Frame(outer.symbol, name, run.environment.codeOf(body), null, state.guard, outer.span));
    asides++;
    State returned = run(state, List.of()).returned();
    asides--;
    run.enter(outer);
    run.record.undo(mark);
    run.record.writesInputs = wrote;
    run.memory.writes.subList(writes, run.memory.writes.size()).clear();
    return returned == null ? null : returned.heap;
  }

  boolean isAside() {
    return asides > 0;
  }

  void trees(List<LoopTree> trees) {
    for (LoopTree tree : trees) {
      if (tree.isLoop()) {
        run.loops.run(tree);
      } else {
        block(tree.head(), arrivals(tree.head()));
      }
    }
  }

  @Nullable State arrivals(int block) {
    Frame frame = run.frame();
    return run.joins.all(frame.pending.remove(block), frame.code.liveness().liveAt(block));
  }

  void block(int index, @Nullable State state) {
    if (state == null) {
      return;
    }
    Frame frame = run.frame();
    Block block = frame.code.body.blocks().get(index);
    frame.handler = block.handler();
    run.spend(1 + block.instructions().size());
    for (Instruction instruction : block.instructions()) {
      frame.span = instruction.span();
      run.classes.before(state, instruction);
      if (!state.dead) {
        step(state, instruction);
      }
      if (state.dead) {
        return;
      }
    }
    finish(state, block, index);
  }

  /** Sends the state to the current handler. */
  void raise(@Nullable State state, Term exception) {
    if (state != null) {
      thrownBefore.add(exception);
      state.carried = exception;
      run.frame().send(run.frame().handler, state);
    }
  }

  void assign(State state, @Nullable Variable target, Term value) {
    if (target != null) {
      Term fitted =
          value.op() == Op.UNDEFINED
              ? Bits.undefined(Run.bitsOf(target.type()))
              : Terms.resize(value, Run.bitsOf(target.type()), true);
      run.casts.checkDeclaredClass(state, target.type(), fitted);
      state.set(run.frame().slotOf(target), run.unknowns.intern(fitted));
    }
  }

  private @Nullable State leave(int exit, BitSet live) {
    Frame frame = run.frame();
    List<State> states = frame.pending.remove(exit);
    if (states != null) {
      for (State state : states) {
        frame.objects.forEach(local -> state.heap.drop(local.base));
        run.members.leave(state, frame);
      }
    }
    return run.joins.all(states, live);
  }

  private void step(State state, Instruction instruction) {
    Evaluator evaluator = run.evaluator;
    switch (instruction) {
      case Instruction.Assign assign -> {
        // Some code silences compilers with "int x = x".
        if (!assign.value().equals(assign.target())) {
          assign(state, assign.target(), evaluator.value(state, assign.value()));
          run.members.assign(state, assign.target(), run.members.of(state, assign.value()));
        }
      }
      case Instruction.Load load -> assign(state, load.target(), run.places.load(state, load));
      case Instruction.Store store -> run.places.store(state, store);
      case Instruction.Call call -> run.calls.call(state, call);
      case Instruction.Allocate allocate -> allocate(state, allocate);
      case Instruction.Declare declare -> declare(state, declare.variable());
      case Instruction.Expire expire -> run.lifetimes.end(state, expire.variable());
      case Instruction.Assume assume ->
          run.assume(state, evaluator.value(state, assume.condition()));
      case Instruction.Check check -> check(state, check);
      case Instruction.Catch taken -> {
        assign(state, taken.target(), Objects.requireNonNull(state.carried));
        state.carried = null;
      }
      case Instruction.Havoc havoc -> havoc(state, havoc);
      case Instruction.Opaque opaque -> {
        run.checks.giveUp(state, Term.TRUE, opaque::reason);
        // It may have set any variable, or not have come back, so no bug is certain from here on.
        wentOn = wentOn == null ? run.unknowns.vague(1) : wentOn;
        run.branch(state, run.decide(state, wentOn));
        run.frame().objects.forEach(local -> run.memory.escape(state.heap, Set.of(local.base)));
        run.memory.forgetShared(state.heap, "code that is not modelled");
        assign(state, opaque.target(), run.unknowns.vague(Long.SIZE));
      }
      case Instruction.Unsequenced _ -> {}
    }
  }

  private void declare(State state, Variable variable) {
    if (run.frame().code.isInMemory(variable)) {
      state.heap.contents.remove(run.objects.local(variable).base);
    } else if (run.frame().slotOf(variable) >= 0) {
      assign(state, variable, Bits.undefined(1));
    }
  }

  private void allocate(State state, Instruction.Allocate allocate) {
    run.objects.notePointer(allocate.target().type());
    Expr count = allocate.count();
    Term size =
        count == null
            ? null
            : Terms.resize(
                run.evaluator.value(state, count), Long.SIZE, Type.isSigned(count.type()));
    Storage object;
    if (allocate.storage() == Instruction.Storage.MANAGED) {
      Type type = size == null ? allocate.type() : new Type.Array(allocate.type(), -1);
      object = run.objects.create(Storage.Kind.MANAGED, type, "", size);
    } else {
      Term elements = size == null ? Logic.number(1) : size;
      run.checks.require(
          state,
          Fault.OUT_OF_BOUNDS,
          Term.TRUE,
          Logic.atMost(true, Logic.number(0), elements),
          List.of(elements),
          () -> "an array on the stack gets a negative size");
      Term bytes = Logic.times(elements, Math.max(1, Type.sizeOf(allocate.type())));
      object =
          run.objects.create(Storage.Kind.STACK, allocate.type(), allocate.target().name(), bytes);
      object.variable = allocate.target();
      run.frame().locals.put(allocate.target(), object);
    }
    assign(state, allocate.target(), object.base);
  }

  private void havoc(State state, Instruction.Havoc havoc) {
    if (havoc.clobbersMemory()) {
      for (Expr input : havoc.inputs()) {
        // Calls through assembly take their pointers as words.
        if (input.type() instanceof Type.Pointer || Run.bitsOf(input.type()) >= Integer.SIZE) {
          run.memory.escape(state.heap, run.memory.ownIn(run.evaluator.value(state, input)));
        }
      }
      run.memory.forgetShared(state.heap, "inline assembly");
    }
    Frame frame = run.frame();
    for (Variable output : havoc.outputs()) {
      Supplier<String> label =
          () -> frame.caller != null ? frame.name + "()" : frame.code.labels().of(output).text();
      assign(
          state,
          output,
          run.memory.input(
              new Unknown(Unknown.Source.ENVIRONMENT, output.type(), label, null, null)));
    }
  }

  private void check(State state, Instruction.Check check) {
    Term holds = run.evaluator.value(state, check.condition());
    if (holds.equals(Term.TRUE)) {
      return;
    }
    Frame frame = run.frame();
    if (frame.swallows(check.thrown())) {
      run.record.caught.add(holds);
      raise(
          run.fork(state, Logic.not(holds)),
          run.objects.create(Storage.Kind.MANAGED, check.thrown(), "", null).base);
      return;
    }
    if (check.kind() == Instruction.CheckKind.ASSERTION
        && check.condition() instanceof Expr.Constant) {
      // "assert false" denies the test before it. With none, the object's method is not to be
      // called.
      boolean isStub = state.decision.frame() == null && frame.code.hasReceiver();
      run.checks.fail(
          state, isStub ? Fault.ARGUMENT_CHECK : Fault.ASSERTION, () -> describe(frame, check));
      state.dead = true;
      return;
    }
    Fault fault =
        switch (check.kind()) {
          case NOT_NULL -> Fault.NULL;
          case IN_BOUNDS, ARRAY_SIZE -> Fault.OUT_OF_BOUNDS;
          case NONZERO_DIVISOR -> Fault.DIVISION;
          case CAST -> Fault.CAST;
          case ASSERTION -> Fault.ASSERTION;
        };
    List<Term> suspects = run.evaluator.suspects(state, check.condition());
    run.checks.require(state, fault, Term.TRUE, holds, suspects, () -> describe(frame, check));
  }

  private static String describe(Frame frame, Instruction.Check check) {
    Expr subject = check.condition();
    while (subject instanceof Expr.Binary binary) {
      subject = binary.left();
      if (binary.op().isComparison()) {
        break;
      }
    }
    String name = frame.quote(subject).get();
    return switch (check.kind()) {
      case NOT_NULL -> name + " is null";
      case IN_BOUNDS -> "index " + name + " is outside the array";
      case ARRAY_SIZE -> "the array's size, " + name + ", is negative";
      case NONZERO_DIVISOR -> "division by " + name + ", which is zero";
      case CAST -> name + " is not of the class that it is cast to";
      case ASSERTION ->
          "the assertion '"
              + Label.plainly(frame.code.labels().condition(check.condition(), true))
              + "' fails";
    };
  }

  private void finish(State state, Block block, int index) {
    Frame frame = run.frame();
    switch (block.terminator()) {
      case Terminator.Jump jump -> frame.send(jump.target(), state);
      case Terminator.Branch branch -> branch(state, branch, index);
      case Terminator.Return(Expr value, Span span) -> {
        frame.span = span;
        state.carried =
            value == null ? null : run.unknowns.intern(run.evaluator.value(state, value));
        if (value != null) {
          Members.put(state, new Members.Result(), run.members.of(state, value));
        }
        frame.send(Frame.RETURNED, state);
      }
      case Terminator.Throw(Expr thrown, Span span) -> {
        frame.span = span;
        Term exception = run.evaluator.value(state, thrown);
        if (!thrownBefore.contains(exception)
            && exception.op() == Op.LOCAL
            && run.objects.of(exception).type instanceof Type.Instance type
            && !Collections.disjoint(type.supertypes(), COMPLAINTS)
            && !frame.swallows(type)) {
          String name = type.name().substring(type.name().lastIndexOf('.') + 1);
          run.checks.fail(state, Fault.ARGUMENT_CHECK, () -> frame.name + " throws " + name);
        }
        raise(state, exception);
      }
      case Terminator.Unreachable _ -> {
        if (block.instructions().isEmpty()
            || !(block.instructions().getLast() instanceof Instruction.Call)) {
          run.checks.fail(
              state,
              Fault.ARGUMENT_CHECK,
              () -> frame.name + " gets to code that must not be reached");
        }
      }
    }
  }

  private void branch(State state, Terminator.Branch branch, int index) {
    Frame frame = run.frame();
    frame.span = branch.span();
    Term condition = run.evaluator.value(state, branch.condition());
    List<Term> suspects = run.evaluator.suspects(state, branch.condition());
    // "error == EAGAIN || error == EWOULDBLOCK" is one test where the two are equal.
    boolean repeats =
        frame.lastTestLine == branch.span().line()
            && frame.equals(state.decision.frame())
            && state
                .guard
                .branchesSince(state.guard.commonWith(state.decision.before()))
                .equals(List.of(Logic.not(condition)));
    frame.lastTestLine = branch.span().line();
    state.decision = repeats ? state.decision : new State.Decision(state.guard, suspects, frame);
    if (condition.isConstant()) {
      if (frame.loop != null) {
        frame.loop.noteDecided(index, branch, suspects);
      }
      if (condition.value() != 0) {
        noteWarning(state, branch);
      }
      frame.send(condition.value() != 0 ? branch.ifTrue() : branch.ifFalse(), state);
      return;
    }
    boolean isInMacro = frame.caller == null && frame.code.givesNullInMacro(branch);
    if (isInMacro) {
      run.record.macroTests.add(Joins.partsOf(condition));
    }
    for (Term unknown : run.unknowns.in(condition)) {
      if ((frame.caller != null || isInMacro) && unknown.op() == Op.INPUT) {
        run.record.calleeTests.add(unknown);
      }
      Map<Site, Integer> tests =
          unknown.bits() == 1 ? run.record.allocationTests.get(unknown) : null;
      if (tests != null && settles(condition, unknown)) {
        tests.putIfAbsent(frame.site(), run.unknowns.next());
      }
    }
    if (frame.loop != null && frame.loop.mayEnd(branch)) {
      run.record.loopTests.addAll(run.unknowns.in(condition));
    }
    Guard before = state.guard;
    State taken = run.fork(state, condition);
    if (taken != null && !state.dead) {
      noteBranch(taken, branch, true, before);
      noteBranch(state, branch, false, before);
      noteWarning(taken, branch);
      if (branch.condition() instanceof Expr.Binary test
          && test.left().type() instanceof Type.Pointer
          && frame.caller == null
          && frame.loop == null) {
        identify(condition.op() == Op.NOT ? state : taken, condition);
      }
    }
    frame.send(branch.ifTrue(), taken);
    frame.send(branch.ifFalse(), state);
  }

  private void noteWarning(State taken, Terminator.Branch branch) {
    if (Warnings.testedBy(branch, run.frame().code.body).isPresent()) {
      run.noteStop(taken);
    }
  }

  /**
   * Whether one way of a branch tells the outcome, and does not just use a value that hangs on it.
   */
  private static boolean settles(Term condition, Term outcome) {
    return Stream.of(condition, Logic.not(condition))
        .flatMap(way -> Logic.conjuncts(way).stream())
        .anyMatch(part -> part.equals(outcome) || Logic.areOpposite(part, outcome));
  }

  /** Where an argument was found to equal another, or a global's address, they are one object. */
  private void identify(State state, Term condition) {
    Term test = condition.op() == Op.NOT ? condition.left() : condition;
    if (test.op() != Op.EQUAL) {
      return;
    }
    for (List<Term> pair : List.of(test.operands().reversed(), test.operands())) {
      Term alias = pair.getFirst();
      Term kept = pair.getLast();
      if (alias.op() == Op.INPUT
          && (kept.op() == Op.INPUT || kept.op() == Op.GLOBAL)
          && !state.heap.contents.containsKey(alias)
          && !state.heap.freed.containsKey(alias)
          && !run.record.isGranted(alias)) {
        for (int slot = 0; slot < state.registers.length; slot++) {
          if (alias.equals(state.registers[slot])) {
            state.set(slot, kept);
          }
        }
        return;
      }
    }
  }

  /**
   * Macros test what they are given whether or not it can be null. Their code spans the whole of
   * their use, which is longer than a test that was written out, and their variables have reserved
   * names.
   */
  private static boolean isPlainTest(Terminator.Branch branch) {
    Span span = branch.span();
    return branch.condition() instanceof Expr.Binary comparison
        && Labels.uncast(comparison.left()) instanceof Variable variable
        && !variable.isTemporary()
        && !variable.name().startsWith("__")
        && span.line() == span.endLine()
        && span.endColumn() - span.column() <= variable.name().length() + " == NULL ".length();
  }

  private void noteBranch(State state, Terminator.Branch branch, boolean holds, Guard before) {
    Frame frame = run.frame();
    Supplier<String> text =
        () ->
            "'"
                + Label.plainly(frame.code.labels().condition(branch.condition(), holds))
                + "' holds";
    run.record.notes.add(
        new Execution.Note(state.guard, frame.site(), state.guard.serial(), text, true));
    List<Term> tested = state.guard.branchesSince(before);
    if (frame.caller == null
        && isPlainTest(branch)
        && !frame.code.givesNullInMacro(branch)
        && tested.size() == 1
        && tested.getFirst().op() == Op.EQUAL
        && tested.getFirst().right().equals(Term.constant(0, tested.getFirst().right().bits()))) {
      run.record.zeroTests.add(new Execution.ZeroTest(tested.getFirst().left(), state.guard));
    }
  }
}
