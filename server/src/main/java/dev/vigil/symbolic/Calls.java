package dev.vigil.symbolic;

import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.smt.Bits;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.spec.Contract;
import dev.vigil.spec.Soundness;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a call runs, and runs it: by its body, its spec, its summary, or not at all. */
final class Calls {
  private static final int ALWAYS_RUN = 40;
  private static final int SHORT_LOOP = 120;
  private static final int MAX_DEPTH = 40;
  private static final int MAX_DEPTH_ON_INPUTS = 3;
  private static final int MAX_CONSTANT_RECURSION = 1200;
  private static final int MAX_RECURSION_IN_PROOFS = 12;

  private static final Pattern STOPPING =
      Pattern.compile(
          "(?i:fatal|panic|abort|unreachable|longjmp|throw|usage|assert)|(^|_)(die|oom|fail|exit|bail|raise|bug)(_|$|[A-Z])|[a-z](Die|Fail|Exit)$|^(?!.*(log|print))\\w+_error$");

  /** What the assertions of Linux call that only log their failure. */
  private static final Set<String> COMPLAINING = Set.of("dump_stack", "__warn_printk");

  /** One call, with its callee found. */
  record Call(Signature callee, List<Argument> arguments, Type result, Site site) {
    List<Term> values() {
      return arguments.stream().map(Argument::value).toList();
    }
  }

  private final Run run;
  private final ContractCalls contracts;
  private final SummaryCalls summaries;
  private final Variadics variadics;
  private final KnownTexts texts;

  Calls(Run run) {
    this.run = run;
    this.contracts = new ContractCalls(run);
    this.summaries = new SummaryCalls(run);
    this.variadics = new Variadics(run);
    this.texts = new KnownTexts(run);
  }

  void call(State state, Instruction.Call instruction) {
    Frame frame = run.frame();
    List<Argument> arguments = new ArrayList<>();
    for (Expr argument : instruction.arguments()) {
      Term value = run.evaluator.value(state, argument);
      value =
          run.unknowns.intern(
              argument.type() instanceof Type.Pointer ? run.pointers.narrow(state, value) : value);
      arguments.add(
          new Argument(
              value,
              argument.type(),
              frame.quote(argument),
              run.members.given(state, instruction, argument)));
    }
    Type result = instruction.target() == null ? Type.VOID : instruction.target().type();
    run.objects.notePointer(result);
    Site site = frame.site();
    if (state.dead) {
      return;
    }
    if (instruction.callee() instanceof Callee.Direct(Signature callee)
        && COMPLAINING.contains(callee.name())) {
      run.noteStop(state);
    }
    switch (instruction.callee()) {
      case Callee.Direct(Signature callee) ->
          invoke(state, new Call(callee, arguments, result, site), callee.symbol());
      case Callee.Virtual(Signature method) ->
          dispatch(state, new Call(method, arguments, result, site));
      case Callee.Indirect(Expr pointer) -> throughPointer(state, pointer, arguments, result);
    }
    if (!state.dead) {
      run.executor.assign(
          state, instruction.target(), state.carried == null ? Bits.undefined(1) : state.carried);
      state.carried = null;
      if (run.members.isInUse()) {
        Members.Holder returned = new Members.Result();
        if (instruction.target() != null) {
          run.members.assign(state, instruction.target(), Members.in(state, returned));
        }
        Members.put(state, returned, List.of());
      }
    }
  }

  /** Lets a callee that is not run write what it can reach, and perhaps throw. */
  void giveAway(State state, Call call) {
    giveAway(state, call, List.of());
  }

  /**
   * @param bodies the symbols of the functions that it may be, as far as they are known
   */
  void giveAway(State state, Call call, List<String> bodies) {
    if (!bodies.isEmpty()) {
      call.values().forEach(run.record::giveToWriter);
    }
    run.assignable.checkCall(state, call);
    call.values().forEach(value -> run.memory.escape(state.heap, run.memory.ownIn(value)));
    run.memory.forgetShared(state.heap, call.callee().name() + "()", bodies);
    mayThrow(state, call);
  }

  /** Only code that would then run makes that worth following. */
  void mayThrow(State state, Call call) {
    if (run.environment.isManaged() && run.frame().hasHandler()) {
      String name = call.callee().name();
      Term throwing =
          run.unknowns.fresh(Unknown.Source.THROWING, Type.BOOL, 1, () -> name + "() throws");
      State thrown = Objects.requireNonNull(run.fork(state, throwing));
      Type type = new Type.Pointer(Type.VOID, Long.SIZE);
      Term exception =
          run.unknowns.fresh(
              Unknown.Source.ENVIRONMENT,
              type,
              bitsOfReferences(call),
              () -> "what " + name + "() throws");
      run.assume(thrown, Logic.isNonZero(exception));
      run.note(thrown, () -> name + " throws");
      run.executor.raise(thrown, exception);
    }
  }

  private static int bitsOfReferences(Call call) {
    return call.result() instanceof Type.Pointer(_, int bits) ? bits : Long.SIZE;
  }

  /** Makes what a callee that is not run returns. */
  @Nullable Term reply(State state, Call call, Unknown.Source source) {
    if (call.result().equals(Type.VOID)) {
      return null;
    }
    run.casts.noteResult(call);
    String name = call.callee().name();
    Supplier<String> label = () -> name + (call.arguments().isEmpty() ? "()" : "(…)");
    Term value = run.memory.input(new Unknown(source, call.result(), label, null, call.site()));
    if (source.isInput()) {
      run.unknowns.noteArguments(value, call.values());
    }
    run.record.replies.add(
        new Execution.Reply(state.guard, run.unknowns.next(), name, call.result(), value));
    return value;
  }

  private boolean mayStop(String callee) {
    String caller = run.frame().caller == null ? "" : run.frame().name;
    return Stream.of(callee, caller)
        .anyMatch(name -> STOPPING.matcher(name.substring(name.lastIndexOf('.') + 1)).find());
  }

  void skip(State state, Call call, List<String> bodies) {
    call.callee().secondReturn().ifPresent(why -> run.checks.giveUp(state, Term.TRUE, () -> why));
    if (!run.environment.level().admits(Soundness.INDEFINITE)) {
      String name = call.callee().name();
      run.checks.giveUp(
          state,
          Term.TRUE,
          () -> name + " has no body, and no spec that is " + run.environment.level().word());
    }
    call.arguments().forEach(argument -> run.accesses.checkHandedOver(state, argument));
    if (call.result().equals(Type.VOID) && mayStop(call.callee().name())) {
      run.noteStop(state);
    }
    run.record.skipped.add(new Execution.SkippedCall(call.callee(), call.result(), call.site()));
    giveAway(state, call, bodies);
    state.carried = reply(state, call, Unknown.Source.ENVIRONMENT);
  }

  /**
   * @param symbol of the body to run; null if it is not known
   */
  void invoke(State state, Call call, @Nullable String symbol) {
    if (state.dead) {
      return;
    }
    Specs.Match match =
        run.environment.contract(call.callee(), call.arguments().size()).orElse(null);
    Function body =
        symbol == null
                || (match != null && match.replacesBody() && symbol.equals(call.callee().symbol()))
            ? null
            : run.environment.function(symbol).orElse(null);
    if (body == null && match != null) {
      Term known = texts.resultOf(state, call);
      if (known != null) {
        contracts.checkRequirements(state, call, match.contract());
        state.carried = known;
      } else if (!variadics.apply(state, call)) {
        contracts.apply(state, call, match);
      }
    } else if (body == null) {
      skip(state, call, symbol == null ? run.environment.bodiesOf(call.callee()) : List.of());
    } else {
      if (match != null && !match.fallback() && !isAboutGhosts(match.contract())) {
        contracts.checkRequirements(state, call, match.contract());
      }
      if (!state.dead) {
        follow(state, call, body);
      }
    }
  }

  /**
   * A body keeps its state in real fields, of which a library's spec for a supertype knows nothing.
   */
  private static boolean isAboutGhosts(Contract contract) {
    return contract.behaviors().stream()
        .flatMap(behavior -> behavior.requires().stream())
        .anyMatch(clause -> clause.contains(SpecExpr.Member.class::isInstance));
  }

  private void follow(State state, Call call, Function callee) {
    int depth = 0;
    int nested = 0;
    // Only a constant that is counted down is sure to end a recursion soon.
    boolean mayCount =
        call.arguments().stream()
            .anyMatch(
                argument ->
                    argument.value().isConstant() || Logic.isObject(argument.value().base()));
    int symbolic = 0;
    Guard inner = state.guard;
    for (Frame frame = run.frame(); frame != null; frame = frame.parent) {
      depth++;
      if (frame.symbol.equals(callee.symbol())) {
        nested++;
        symbolic +=
            mayCount && inner.branchesSince(frame.entry).isEmpty() && frame.caller != null ? 0 : 1;
        inner = frame.entry;
      }
    }
    Strategy strategy = run.strategy;
    if (nested == 0) {
      if (isWorthRunning(state, call, callee) && (depth < MAX_DEPTH || strategy.unrolls())) {
        inline(state, call, callee);
      } else {
        summaries.apply(state, call, callee);
      }
    } else if (strategy.unrolls()) {
      if (symbolic <= Math.min(strategy.bound(), MAX_DEPTH_ON_INPUTS)
          && nested < MAX_CONSTANT_RECURSION
          && run.steps() < strategy.steps() / 2
          && (symbolic == 0 || run.steps() < strategy.patience())) {
        inline(state, call, callee);
      } else {
        int reached = nested;
        run.checks.reachBound(state, () -> "recursion is followed to depth " + reached);
      }
    } else if (callee.symbol().equals(run.root.symbol())) {
      recurse(state, call);
    } else if (symbolic == 0
        && nested < MAX_RECURSION_IN_PROOFS
        && run.steps() < strategy.allowance()) {
      inline(state, call, callee);
    } else if (symbolic == 0) {
      run.checks.giveUp(state, Term.TRUE, () -> "the recursion of " + callee.name() + " is deep");
      run.record.isBlind = true;
      giveAway(state, call, List.of(callee.symbol()));
      state.carried = reply(state, call, Unknown.Source.VAGUE);
    } else {
      summaries.apply(state, call, callee);
    }
  }

  /** A long loop on nothing but inputs would show no more here than in its own function. */
  private boolean isWorthRunning(State state, Call call, Function callee) {
    Environment.Size size = run.environment.sizeOf(callee);
    if (size.steps() <= ALWAYS_RUN || run.steps() + size.steps() > run.strategy.allowance()) {
      return size.steps() <= ALWAYS_RUN;
    }
    return !size.hasLoop()
        || size.steps() <= SHORT_LOOP
        || call.values().stream()
            .noneMatch(value -> run.unknowns.has(value, Unknown.Source::isInput))
        || call.values().stream()
            .flatMap(value -> run.memory.ownIn(value).stream())
            .anyMatch(object -> !state.heap.escaped.contains(object));
  }

  /** By induction, the call is safe if it meets the preconditions that this run is to find. */
  private void recurse(State state, Call call) {
    Supplier<String> text =
        () ->
            call.arguments().stream()
                .map(argument -> argument.name().get().replace("'", ""))
                .collect(Collectors.joining(", ", call.callee().name() + "(", ")"));
    run.record.recursions.add(new Execution.Recursion(state.guard, call.values(), text));
    giveAway(state, call, List.of(run.root.symbol()));
    state.carried = reply(state, call, Unknown.Source.VAGUE);
  }

  private void inline(State state, Call call, Function callee) {
    Frame caller = run.frame();
    Code code = run.environment.codeOf(callee.body());
    List<Term> values = call.values();
    // The list of unnamed arguments may be handed to code that is not run.
    List<Term> unnamed = values.stream().skip(callee.body().parameterCount()).toList();
    unnamed.forEach(value -> run.memory.escape(state.heap, run.memory.ownIn(value)));
    if (caller.caller == null
        && call.arguments().stream()
            .allMatch(
                argument ->
                    argument.value().op() == Op.INPUT
                        || Logic.isObject(argument.value())
                        || argument.value().bits() == 1
                        || (argument.value().isConstant()
                            && argument.type() instanceof Type.Pointer))) {
      run.record.handOvers.add(call.site());
    }
    State inner = state.moved();
    run.enter(
        new Frame(callee.symbol(), callee.name(), code, caller, state.guard, callee.nameSpan()));
    run.frame().firstUnnamed =
        unnamed.isEmpty()
            ? 0
            : variadics.pass(
                call.arguments().subList(callee.body().parameterCount(), values.size()));
    for (int i = 0; i < Math.min(values.size(), callee.body().parameterCount()); i++) {
      run.members.assign(
          inner, callee.body().variables().get(i), call.arguments().get(i).members());
    }
    Executor.Outcome outcome = run.executor.run(inner, values);
    run.enter(caller);
    State thrown = outcome.thrown();
    if (thrown != null) {
      thrown.registers = state.registers.clone();
      thrown.written = state.written.clone();
      run.executor.raise(thrown, Objects.requireNonNull(thrown.carried));
    }
    State returned = outcome.returned();
    if (returned != null) {
      returned.registers = state.registers;
      returned.written = state.written;
      boolean passedThrough =
          returned.guard.branchesSince(returned.guard.commonWith(state.guard)).isEmpty();
      returned.decision =
          passedThrough ? state.decision : new State.Decision(returned.guard, List.of(), null);
    }
    state.become(returned);
  }

  private void dispatch(State state, Call call) {
    List<Pointers.Target> targets = run.pointers.targets(state, call.values().getFirst());
    Map<Optional<String>, Term> conditions = new LinkedHashMap<>();
    for (Pointers.Target target : targets) {
      Storage object = target.object();
      if (object != null) {
        Optional<String> symbol =
            object.type instanceof Type.Instance exact
                ? run.environment.dispatch(exact, call.callee())
                : Optional.of(call.callee().symbol())
                    .filter(only -> run.environment.isSoleTarget(call.callee()) && !isStub(only));
        conditions.merge(symbol, target.when(), Logic::or);
      }
    }
    Call exact = withExactReceiver(call, targets);
    eachCase(state, conditions, (taken, symbol) -> invoke(taken, exact, symbol.orElse(null)));
  }

  /** Lets a spec for an interface ask which class implements it. */
  private static Call withExactReceiver(Call call, List<Pointers.Target> targets) {
    List<Type> types =
        targets.stream()
            .map(Pointers.Target::object)
            .filter(Objects::nonNull)
            .map(object -> object.type)
            .distinct()
            .toList();
    Argument receiver = call.arguments().getFirst();
    if (types.size() != 1
        || !(types.getFirst() instanceof Type.Instance exact)
        || !(receiver.type() instanceof Type.Pointer(_, int bits))) {
      return call;
    }
    List<Argument> arguments = new ArrayList<>(call.arguments());
    arguments.set(
        0,
        new Argument(
            receiver.value(), new Type.Pointer(exact, bits), receiver.name(), receiver.members()));
    return new Call(call.callee(), arguments, call.result(), call.site());
  }

  /** A method that only returns null is there to be overridden, if elsewhere. */
  private boolean isStub(String symbol) {
    return run.environment
        .function(symbol)
        .map(method -> method.body().blocks())
        .filter(
            blocks ->
                blocks.size() == 1
                    && blocks.getFirst().instructions().isEmpty()
                    && blocks.getFirst().terminator()
                        instanceof Terminator.Return(Expr.Constant(_, Type.Pointer _), _))
        .isPresent();
  }

  private void throughPointer(State state, Expr expr, List<Argument> arguments, Type result) {
    Term pointer = run.evaluator.value(state, expr);
    Frame frame = run.frame();
    Supplier<String> name = frame.quote(expr);
    Map<Optional<Signature>, Term> conditions = new LinkedHashMap<>();
    run.accesses.checkKind(
        state, Term.TRUE, new Accesses.Use(Demand.Kind.CALL, pointer, Type.CODE, name));
    for (Pointers.Target target : run.pointers.targets(state, pointer)) {
      Storage object = target.object();
      if (object != null) {
        conditions.merge(Optional.ofNullable(object.function), target.when(), Logic::or);
      }
    }
    Site site = frame.site();
    eachCase(
        state,
        conditions,
        (taken, function) -> {
          if (function.isPresent()) {
            checkType(taken, pointer, function.get(), arguments, result);
            invoke(
                taken, new Call(function.get(), arguments, result, site), function.get().symbol());
          } else {
            String label = frame.code.labels().of(expr).text();
            skip(
                taken,
                new Call(
                    new Signature("", label, List.of(), List.of(), List.of()),
                    arguments,
                    result,
                    site),
                List.of());
          }
        });
  }

  /** Lets pass what programs rely on: more arguments, other pointers, other widths of integers. */
  private void checkType(
      State state, Term pointer, Signature function, List<Argument> arguments, Type result) {
    List<Type> parameters = function.parameters();
    Type returned =
        run.environment
            .function(function.symbol())
            .map(body -> body.body().result())
            .orElse(result);
    boolean fits =
        arguments.size() >= parameters.size()
            && (result.equals(Type.VOID) || isPassedAs(returned, result))
            && IntStream.range(0, parameters.size())
                .allMatch(i -> isPassedAs(arguments.get(i).type(), parameters.get(i)));
    run.checks.require(
        state,
        Fault.INVALID_ACCESS,
        Term.TRUE,
        Terms.truth(fits),
        List.of(pointer),
        () -> function.name() + " is called through a pointer of another type");
  }

  private static boolean isPassedAs(Type given, Type wanted) {
    boolean areWords =
        !(given instanceof Type.Floating)
            && !(wanted instanceof Type.Floating)
            && Type.isScalar(given)
            && Type.isScalar(wanted);
    return areWords
        ? !(wanted instanceof Type.Pointer) || Type.sizeOf(given) == Type.sizeOf(wanted)
        : given.getClass() == wanted.getClass() && Type.sizeOf(given) == Type.sizeOf(wanted);
  }

  /** Runs each case under its condition, the last one under what remains, and joins them. */
  private <T> void eachCase(State state, Map<T, Term> conditions, BiConsumer<State, T> action) {
    List<State> done = new ArrayList<>();
    int left = conditions.size();
    for (Map.Entry<T, Term> next : conditions.entrySet()) {
      State taken = run.fork(state, --left == 0 ? Term.TRUE : next.getValue());
      if (taken != null) {
        action.accept(taken, next.getKey());
        if (!taken.dead) {
          done.add(taken);
        }
      }
    }
    state.become(run.joins.all(done, null));
  }
}
