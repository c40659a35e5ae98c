package dev.vigil.symbolic;

import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.spec.Contract;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.Soundness;
import dev.vigil.spec.Specs;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that a run may ask about the rest of the program. It notes each question with its answer,
 * since a result stays good for as long as the answers stay the same.
 */
public final class Environment {
  private static final int SIZE_DEPTH = 5;
  private static final int DEEPER_CALL_SIZE = 10;
  private static final int LOOP_FACTOR = 3;

  /** Something that a result can depend on. */
  public sealed interface Question {}

  private record BodyOf(String symbol) implements Question {}

  private record OwnContract(String symbol) implements Question {}

  private record ContractOf(Signature callee, int arguments) implements Question {}

  private record TargetsOf(Signature method) implements Question {}

  private record Dispatch(Type.Instance receiver, Signature method) implements Question {}

  private record GlobalOf(Place.Global global) implements Question {}

  private record Initializer(String symbol) implements Question {}

  private record Named(String name) implements Question {}

  private record StoresOf(String symbol) implements Question {}

  private record Members(Type owner) implements Question {}

  /**
   * @param type null if it is not even declared
   */
  record Declared(@Nullable Type type, boolean isDefined, boolean readOnly) {}

  /** A result, and what it was made from. */
  public record Tracked<T>(T value, Map<Question, Object> answers) {
    /** The functions and globals whose code it was made from. */
    public void forEachSymbol(Consumer<String> action) {
      for (Question question : answers.keySet()) {
        switch (question) {
          case BodyOf(String symbol) -> action.accept(symbol);
          case Initializer(String symbol) -> action.accept(symbol);
          case GlobalOf(Place.Global global) -> action.accept(global.symbol());
          case StoresOf _ when answers.get(question) instanceof Stores stores ->
              stores.reached().forEach(action);
          default -> {}
        }
      }
    }
  }

  private record SizeOf(String symbol, int depth) {}

  public final Statics statics = new Statics();
  private final Program program;
  private final Contracts contracts;
  private final StoreSearch stores;
  private final Map<Question, Object> answers = new HashMap<>();
  private final Map<Object, Tracked<?>> memos = new HashMap<>();
  private final Map<String, Optional<Function>> functions = new HashMap<>();
  private final IdentityHashMap<Body, Code> codes = new IdentityHashMap<>();
  private Map<Question, Object> asked = new HashMap<>();

  public Environment(Program program, Contracts contracts) {
    this.program = program;
    this.contracts = contracts;
    this.stores = new StoreSearch(program, contracts);
    // A function that does not compile may share its symbol with another.
    program
        .functions()
        .forEach(f -> functions.putIfAbsent(f.symbol(), Optional.of(contracts.instrument(f))));
  }

  public boolean isManaged() {
    return program.implicitException().isPresent();
  }

  Optional<Type.Instance> implicitException() {
    return program.implicitException();
  }

  public Soundness level() {
    return contracts.level();
  }

  public <T> Tracked<T> track(Supplier<T> computation) {
    Map<Question, Object> outer = asked;
    asked = new HashMap<>();
    try {
      return new Tracked<>(computation.get(), asked);
    } finally {
      asked = outer;
    }
  }

  /** Computes once for this program, and passes on what that asked each time. */
  @SuppressWarnings("unchecked") // Each class of keys goes with one type of values.
  public <T> T once(Object key, Supplier<T> computation) {
    Tracked<?> known = memos.get(key);
    if (known == null) {
      known = track(computation);
      memos.put(key, known);
    }
    return (T) reuse(known);
  }

  /** Makes what is being computed depend on all that an earlier result does. */
  public <T> T reuse(Tracked<T> result) {
    asked.putAll(result.answers());
    return result.value();
  }

  public boolean stillHolds(Tracked<?> result) {
    return result.answers().entrySet().stream()
        .allMatch(earlier -> answer(earlier.getKey()).equals(earlier.getValue()));
  }

  public Optional<Function> function(String symbol) {
    var _ = this.<Object>ask(new BodyOf(symbol));
    return instrumented(symbol);
  }

  /** Makes what is being computed depend on the code of a function or global. */
  public void restOn(String symbol) {
    var _ =
        this.<Object>ask(
            function(symbol).isPresent() ? new BodyOf(symbol) : new Initializer(symbol));
  }

  public Optional<Contract> ownContract(Function function) {
    return ask(new OwnContract(function.symbol()));
  }

  Optional<Specs.Match> contract(Signature callee, int arguments) {
    return ask(new ContractOf(callee, arguments));
  }

  /** Whether a virtual call runs this very method, whatever the receiver. */
  boolean isSoleTarget(Signature method) {
    return this.<List<String>>ask(new TargetsOf(method)).equals(List.of(method.symbol()));
  }

  /** The methods that a virtual call may run, or its own if it may also run unseen code. */
  List<String> bodiesOf(Signature method) {
    List<String> targets = ask(new TargetsOf(method));
    return targets.isEmpty() ? List.of(method.symbol()) : targets;
  }

  Stores storesOf(String symbol) {
    return ask(new StoresOf(symbol));
  }

  Optional<String> dispatch(Type.Instance receiver, Signature method) {
    return ask(new Dispatch(receiver, method));
  }

  Declared declared(Place.Global global) {
    return ask(new GlobalOf(global));
  }

  Optional<Body> initializer(Place.Global global) {
    return ask(new Initializer(global.symbol()));
  }

  public Optional<Place> globalNamed(String name) {
    return ask(new Named(name));
  }

  public List<Program.Member> members(Type owner) {
    return ask(new Members(owner));
  }

  public Code codeOf(Body body) {
    return codes.computeIfAbsent(body, Code::new);
  }

  /**
   * What it takes to run a function with its callees.
   *
   * @param steps roughly, and only until they are more than any allowance
   */
  record Size(int steps, boolean hasLoop) {}

  Size sizeOf(Function function) {
    return sizeOf(function, SIZE_DEPTH);
  }

  private Size sizeOf(Function function, int depth) {
    return once(
        new SizeOf(function.symbol(), depth),
        () -> {
          long steps = 0;
          boolean hasLoop = false;
          Code code = codeOf(function.body());
          for (int index = 0;
              index < function.body().blocks().size() && steps <= Strategy.MAX_ALLOWANCE;
              index++) {
            long own = 1;
            for (Instruction instruction : function.body().blocks().get(index).instructions()) {
              Size callee =
                  instruction instanceof Instruction.Call call ? sizeOf(call, depth) : null;
              own += 1 + (callee == null ? 0 : callee.steps());
              hasLoop |= callee != null && callee.hasLoop();
            }
            steps += code.isInLoop(index) ? LOOP_FACTOR * own : own;
            hasLoop |= code.isInLoop(index);
          }
          return new Size((int) Math.min(steps, Integer.MAX_VALUE >> 2), hasLoop);
        });
  }

  private Size sizeOf(Instruction.Call call, int depth) {
    Size unseen = new Size(DEEPER_CALL_SIZE, false);
    Signature callee =
        depth == 0
            ? null
            : switch (call.callee()) {
              case Callee.Direct(Signature direct) -> direct;
              case Callee.Virtual(Signature method) -> isSoleTarget(method) ? method : null;
              case Callee.Indirect _ -> null;
            };
    if (callee == null
        || contract(callee, call.arguments().size())
            .filter(Specs.Match::replacesBody)
            .isPresent()) {
      return unseen;
    }
    return function(callee.symbol()).map(body -> sizeOf(body, depth - 1)).orElse(unseen);
  }

  private Optional<Function> instrumented(String symbol) {
    return functions.computeIfAbsent(
        symbol, _ -> program.function(symbol).map(contracts::instrument));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As answer() has it.
  private <T> T ask(Question question) {
    Object answer = answer(question);
    asked.put(question, answer);
    return (T) answer;
  }

  private Object answer(Question question) {
    Object known = answers.get(question);
    if (known == null) {
      known =
          switch (question) {
            case BodyOf(String symbol) -> instrumented(symbol).map(Function::body);
            case OwnContract(String symbol) -> program.function(symbol).flatMap(contracts::own);
            case ContractOf(Signature callee, int arguments) ->
                contracts.forCall(callee, arguments);
            case TargetsOf(Signature method) -> program.targets(method);
            case Dispatch(Type.Instance receiver, Signature method) ->
                program.dispatch(receiver, method);
            case GlobalOf(Place.Global global) -> describe(global);
            case Initializer(String symbol) ->
                program.global(symbol).map(g -> g.initializer().get());
            case Named(String name) -> program.globalNamed(name);
            case StoresOf(String symbol) -> stores.of(symbol);
            case Members(Type owner) -> program.members(owner);
          };
      answers.put(question, known);
    }
    return known;
  }

  private Declared describe(Place.Global global) {
    return program
        .global(global.symbol())
        .map(definition -> new Declared(definition.type(), true, definition.readOnly()))
        .orElseGet(
            () ->
                new Declared(
                    program.globalNamed(global.name()).map(Place::type).orElse(null),
                    false,
                    false));
  }
}
