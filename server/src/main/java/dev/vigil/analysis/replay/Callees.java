package dev.vigil.analysis.replay;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Host;
import dev.vigil.ir.interpreter.Interpreter;
import dev.vigil.ir.interpreter.Stop;
import dev.vigil.ir.interpreter.Value;
import dev.vigil.spec.Contract;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.Shipped;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.Specs;
import dev.vigil.spec.Typing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run's callees that have no body. A contract is carried out as far as it fixes what happens;
 * any other result is the scenario's next reply.
 */
final class Callees implements Host {
  private static final long ELEMENTS_OF_A_RESULT = 256;
  private static final long STEPS = 200_000;

  final World world;

  /** The results that the callees' own code need not give, in order. */
  final List<Scenario.Reply> chosen = new ArrayList<>();

  /** For each call that could go in several ways, how many. */
  final List<Integer> ways = new ArrayList<>();

  /** Whether an allocation failed or a user's contract was broken, which no test can show. */
  boolean isBeyondTests;

  private final Scenario scenario;
  private final Contracts contracts;
  private final Span fault;
  private final List<Integer> choices;
  private final List<Scenario.Reply> replies;

  /**
   * @param choices which way the first of those calls go; the others go their first
   */
  Callees(Scenario scenario, Contracts contracts, Span fault, List<Integer> choices) {
    this.scenario = scenario;
    this.contracts = contracts;
    this.fault = fault;
    this.choices = choices;
    this.replies = new ArrayList<>(scenario.replies);
    this.world = new World(new Interpreter(scenario.program, this, STEPS));
  }

  @Override
  public void checkFails(Instruction.Check check) {
    if (check.span().equals(fault)) {
      throw Stop.undefined(check.thrown().name() + " is thrown");
    }
  }

  @Override
  public Value global(Interpreter interpreter, Place.Global global, Type type) {
    return world.make(type, type instanceof Type.Pointer ? 1 : 0, 1);
  }

  @Override
  public boolean takesOver(Signature function, List<Value> arguments) {
    Optional<Specs.Match> match = contracts.forCall(function, arguments.size());
    if (match.isPresent() && !match.get().replacesBody()) {
      var _ = enabled(match.get().contract(), valuation(function, arguments, Type.VOID));
    }
    return match.filter(Specs.Match::replacesBody).isPresent();
  }

  @Override
  public @Nullable Value call(
      Interpreter interpreter, Signature function, List<Value> arguments, Type result) {
    Contract contract =
        contracts.forCall(function, arguments.size()).map(Specs.Match::contract).orElse(null);
    if (contract == null) {
      return reply(function, result);
    }
    Valuation values = valuation(function, arguments, result);
    List<Contract.Behavior> enabled = enabled(contract, values);
    if (enabled.isEmpty()) {
      if (contract.alternatives()) {
        isBeyondTests = true;
        throw Stop.undefined("no precondition of " + function.name() + " holds");
      }
      return reply(function, result);
    }
    int way = enabled.size() > 1 ? choose(enabled.size()) : 0;
    Contract.Behavior behavior = enabled.get(way);
    boolean canBeStubbed =
        contract.behaviors().stream()
            .flatMap(it -> it.ensures().stream())
            .noneMatch(it -> isCall(it, SpecExpr.Kind.ALLOCATED));
    isBeyondTests |= way > 0 && !canBeStubbed;
    take(function, result, contract, behavior, values);
    if (way > 0 && canBeStubbed && values.result instanceof Value.Int given) {
      chosen.add(new Scenario.Reply(function.name(), result, given.asLong()));
    }
    return values.result;
  }

  private int choose(int count) {
    ways.add(count);
    return ways.size() <= choices.size() ? choices.get(ways.size() - 1) : 0;
  }

  private Valuation valuation(Signature function, List<Value> arguments, Type result) {
    return new Valuation(
        world, new Typing(scenario.program, function.parameters(), result), arguments);
  }

  /** Stops the run if a precondition is broken. */
  private List<Contract.Behavior> enabled(Contract contract, Valuation values) {
    List<Contract.Behavior> enabled =
        contract.behaviors().stream()
            .filter(behavior -> behavior.assumes().stream().allMatch(values::holds))
            .toList();
    if (!enabled.stream().flatMap(it -> it.requires().stream()).allMatch(values::holds)) {
      isBeyondTests |= !Shipped.includes(contract);
      throw Stop.undefined("a precondition is broken");
    }
    return enabled;
  }

  private void take(
      Signature function, Type type, Contract contract, Contract.Behavior way, Valuation values) {
    way.ensures().forEach(values::rememberOld);
    List<SpecExpr> rest = new ArrayList<>();
    for (SpecExpr clause : way.ensures()) {
      if (values.result == null && defines(clause, new SpecExpr.Result())) {
        values.result = definition(clause, values);
      } else {
        rest.add(clause);
      }
    }
    if (values.result == null) {
      values.result = fitting(function, type, rest, values);
    }
    List<SpecExpr> assigns = contract.assignsOf(way);
    if (way.effects().stream().noneMatch(it -> it.arguments().size() == 3) && assigns != null) {
      assigns.forEach(written -> overwrite(written, values));
    }
    way.effects().stream().map(effect -> prepare(effect, values)).toList().forEach(Runnable::run);
    for (SpecExpr clause : rest) {
      SpecExpr subject = clause.operands().isEmpty() ? clause : clause.operands().getFirst();
      if (subject instanceof SpecExpr.Deref && defines(clause, subject)) {
        values.write(subject, definition(clause, values));
      } else if (clause instanceof SpecExpr.Parameter && !values.holds(clause)) {
        throw new Stop(Stop.Kind.INFEASIBLE, "an assumption is false");
      }
    }
  }

  private static boolean defines(SpecExpr clause, SpecExpr subject) {
    return (isCall(clause, SpecExpr.Kind.ALLOCATED)
            || (clause instanceof SpecExpr.Binary(BinaryOp op, _, _) && op == BinaryOp.EQUAL))
        && clause.operands().getFirst().equals(subject);
  }

  private static boolean isCall(SpecExpr clause, SpecExpr.Kind kind) {
    return clause instanceof SpecExpr.Builtin builtin && builtin.kind() == kind;
  }

  private Value definition(SpecExpr clause, Valuation values) {
    Value value = values.of(clause.operands().getLast());
    return clause instanceof SpecExpr.Builtin
        ? world.onHeap(world.memory.allocate(value.asLong())).pointer()
        : value;
  }

  /** The reply, as an object of the promised length if it is one. */
  private @Nullable Value fitting(
      Signature function, Type type, List<SpecExpr> ensures, Valuation values) {
    SpecExpr length = new SpecExpr.Builtin(SpecExpr.Kind.LENGTH, new SpecExpr.Result());
    for (SpecExpr clause : ensures) {
      if (defines(clause, length)) {
        return world.make(type, 1, definition(clause, values).asLong());
      }
    }
    Value reply = reply(function, type);
    return reply == null ? Value.ZERO : reply;
  }

  private @Nullable Value reply(Signature function, Type type) {
    if (type instanceof Type.Nothing) {
      return null;
    }
    Scenario.Reply reply =
        replies.stream()
            .filter(it -> it.callee().equals(function.name()))
            .findFirst()
            .orElse(
                new Scenario.Reply(function.name(), type, type instanceof Type.Pointer ? 1 : 0));
    replies.remove(reply);
    chosen.add(reply);
    return world.make(type, reply.value(), ELEMENTS_OF_A_RESULT);
  }

  /** The scenario does not say with what, so with zeros. */
  private void overwrite(SpecExpr written, Valuation values) {
    boolean isStretch = written instanceof SpecExpr.Range || written instanceof SpecExpr.AddressOf;
    Valuation.Stretch stretch = isStretch ? values.stretch(written) : null;
    if (stretch != null && world.holds(stretch.address(), stretch.bytes())) {
      world.fill(Value.of(stretch.address()), World.BYTE, Value.ZERO, stretch.bytes());
    }
  }

  /** An effect's arguments are about the state before any of them. */
  private Runnable prepare(Contract.Effect effect, Valuation values) {
    EffectKind kind = effect.kind().orElse(EffectKind.YIELD);
    if (effect.guard() != null && !values.holds(effect.guard())) {
      return () -> {};
    }
    boolean isRun = kind == EffectKind.COPY || kind == EffectKind.FILL || kind == EffectKind.FREE;
    List<Value> given = isRun ? effect.arguments().stream().map(values::of).toList() : List.of();
    return () -> {
      switch (kind) {
        case COPY ->
            world.copy(given.get(0).asLong(), given.get(1).asLong(), given.get(2).asLong());
        case FILL ->
            world.fill(
                given.get(0),
                values.elementOf(effect.arguments().getFirst()),
                given.get(1),
                given.get(2).asLong());
        case FREE -> world.free(given.getFirst());
        case EXIT -> throw new Stop(Stop.Kind.INFEASIBLE, "the program exits");
        case ABORT -> throw Stop.undefined("the program aborts");
        default -> {}
      }
    };
  }
}
