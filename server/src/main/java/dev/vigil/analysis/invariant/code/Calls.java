package dev.vigil.analysis.invariant.code;

import static dev.vigil.smt.integer.Logic.TRUE;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.implies;
import static dev.vigil.smt.integer.Logic.or;

import dev.vigil.analysis.invariant.code.Flow.Node;
import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.integer.Formula;
import dev.vigil.spec.Contract;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.Soundness;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates one call: by its contract, by a copy of a small callee, or as unknown. */
public final class Calls {
  private static final int MAX_ACCESSOR_SIZE = 12;
  private static final int MAX_INLINED_SIZE = 120;
  private static final int MAX_DEPTH = 3;
  private static final int MAX_NODES = 600;

  /** Effects that leave every integer in memory as it was. */
  private static final Set<String> HARMLESS =
      Set.of(
          EffectKind.ASSERTION.word(),
          EffectKind.FORMAT.word(),
          EffectKind.EXIT.word(),
          EffectKind.ABORT.word(),
          EffectKind.ESCAPE.word(),
          "read",
          "use",
          "allocate");

  private final Copy copy;
  private final FlowBuilder flow;
  private final Instruction.Call call;

  Calls(Copy copy, Instruction.Call call) {
    this.copy = copy;
    this.flow = copy.flow;
    this.call = call;
  }

  /** The assertions in a body, and the loop invariants that its comments state. */
  public static Set<Flow.Goal> assertions(Body body, Contracts contracts) {
    Set<Flow.Goal> goals = new LinkedHashSet<>();
    for (Instruction instruction : body.instructions()) {
      if (instruction instanceof Instruction.Check check
          && check.kind() == Instruction.CheckKind.ASSERTION) {
        goals.add(new Flow.Goal(check.span(), false));
      } else if (instruction instanceof Instruction.Call call
          && call.callee() instanceof Callee.Direct(Signature callee)
          && (isComputedComment(callee)
              || contracts
                  .forCall(callee, call.arguments().size())
                  .filter(match -> asserts(match.contract()))
                  .isPresent())) {
        goals.add(goal(call));
      }
    }
    return goals;
  }

  /** Why the body cannot be translated, if it cannot. */
  public static Optional<String> obstacle(Body body) {
    return body.instructions().stream().flatMap(one -> obstacle(one).stream()).findFirst();
  }

  private static Optional<String> obstacle(Instruction instruction) {
    if (instruction instanceof Instruction.Call call
        && call.callee() instanceof Callee.Direct(Signature callee)) {
      return callee.secondReturn();
    }
    return instruction instanceof Instruction.Opaque opaque
        ? Optional.of(opaque.reason())
        : Optional.empty();
  }

  /** Whether the function is one that states assertions, whose own failure is its purpose. */
  public static boolean isAssertion(Function function, Contracts contracts) {
    List<Type> types = function.body().parameters().stream().map(Variable::type).toList();
    Signature signature =
        new Signature(
            function.symbol(), function.name(), List.of(function.name()), types, List.of());
    return contracts
        .forCall(signature, types.size())
        .filter(match -> asserts(match.contract()))
        .isPresent();
  }

  private static String symbol(Instruction.Call call) {
    return call.callee() instanceof Callee.Direct(Signature callee) ? callee.symbol() : "";
  }

  private static Flow.Goal goal(Instruction.Call call) {
    return new Flow.Goal(
        call.span(), symbol(call).toLowerCase(Locale.ROOT).startsWith(Contracts.INVARIANT));
  }

  private static boolean isComment(Instruction.Call call) {
    return symbol(call).startsWith(Contracts.MADE_UP);
  }

  /** Its argument is its condition; any other comment has a contract. */
  private static boolean isComputedComment(Signature callee) {
    return callee.name().equals(Contracts.ASSERT) || callee.name().equals(Contracts.INVARIANT);
  }

  private static boolean asserts(Contract contract) {
    for (Contract.Behavior way : contract.behaviors()) {
      if (has(way, EffectKind.ASSERTION)) {
        return true;
      }
    }
    return false;
  }

  private static boolean has(Contract.Behavior way, EffectKind kind) {
    for (Contract.Effect effect : way.effects()) {
      if (effect.guard() == null && effect.name().equalsIgnoreCase(kind.name())) {
        return true;
      }
    }
    return false;
  }

  void translate() {
    Signature signature =
        switch (call.callee()) {
          case Callee.Named named -> named.signature();
          case Callee.Indirect _ -> null;
        };
    if (signature == null) {
      unknown();
    } else if (isComputedComment(signature)) {
      check(copy.values.condition(call.arguments().getFirst()));
    } else {
      Specs.Match match = flow.contracts.forCall(signature, call.arguments().size()).orElse(null);
      boolean stands =
          match != null
              && match.contract().postSoundness() != Soundness.UNDERAPPROX
              && (match.replacesBody()
                  || !match.fallback()
                  || flow.program.function(signature.symbol()).isEmpty());
      if (match != null && (stands || asserts(match.contract()))) {
        flow.dependencies.add(match.contract());
        apply(match.contract());
      } else {
        Optional<Body> body = Optional.ofNullable(inlinable(signature));
        flow.dependencies.add(body);
        body.ifPresentOrElse(this::inline, this::unknown);
      }
    }
  }

  private void unknown() {
    flow.mayStop();
    copy.clobber(Cell.SHARED);
    mayThrow();
    if (call.target() != null) {
      copy.forget(call.target());
    }
  }

  private void mayThrow() {
    if (copy.handler != Node.NONE) {
      flow.require(flow.symbols.opaqueCondition(), copy.handler, null);
    }
  }

  private void apply(Contract contract) {
    if (asserts(contract) || flow.reading == Flow.Reading.DEFINED) {
      demand(contract);
    }
    Variable target = call.target();
    Type type = target == null ? Type.INT : target.type();
    boolean isPrecise = contract.postSoundness() == Soundness.PRECISE && type instanceof Type.Int;
    Formula result =
        flow.symbols.unknown(
            isPrecise && target != null ? target.name() : "",
            Symbols.range(type),
            isPrecise ? Symbols.Source.CHOSEN : Symbols.Source.OPAQUE);
    SpecValues spec =
        SpecValues.after(
            copy, call.arguments(), target == null ? null : new SpecValues.Operand(result, type));
    List<Formula> outcomes = new ArrayList<>();
    for (Contract.Behavior way : contract.behaviors()) {
      if (!has(way, EffectKind.EXIT) && !has(way, EffectKind.ABORT)) {
        outcomes.add(and(spec.all(way.assumes()), spec.all(way.ensures())));
      }
    }
    if (copy.handler != Node.NONE) {
      // What is thrown says nothing of the outcome, and may follow any write.
      int thrown = flow.newNode();
      flow.node(thrown).actions.add(new Flow.Clobber(Cell.SHARED));
      flow.node(thrown).edges.add(new Flow.Edge(TRUE, copy.handler, null));
      flow.require(flow.symbols.opaqueCondition(), thrown, null);
    }
    flow.assume(or(outcomes));
    boolean mayExit =
        contract
            .effects()
            .anyMatch(effect -> effect.is(EffectKind.EXIT) || effect.is(EffectKind.ABORT));
    if (!spec.isComplete() && (mayExit || target == null || isPrecise)) {
      flow.mayStop();
    }
    if (mayWriteUnsaid(contract)
        || !contract.behaviors().stream().allMatch(way -> isPure(contract, way))) {
      copy.clobber(Cell.SHARED);
    }
    if (target != null) {
      copy.assign(target, result, copy::opaqueLength);
    }
  }

  /** A spec does not cover a function that is called back, or the target of a format's %n. */
  private boolean mayWriteUnsaid(Contract contract) {
    boolean formats = contract.effects().anyMatch(effect -> effect.is(EffectKind.FORMAT));
    return call.arguments().stream()
        .anyMatch(
            argument ->
                argument.type() instanceof Type.Pointer(Type target, _)
                    && (target instanceof Type.Code
                        || (formats
                            && target instanceof Type.Int(int bits, _)
                            && bits > Byte.SIZE)));
  }

  /** A run that breaks a precondition has failed before it gets to any later assertion. */
  private void demand(Contract contract) {
    SpecValues spec = SpecValues.before(copy, call.arguments());
    Formula holds =
        and(
            contract.behaviors().stream()
                .map(way -> implies(spec.all(way.assumes()), spec.all(way.requires())))
                .toList());
    if (!asserts(contract)) {
      flow.assume(holds);
      return;
    }
    check(spec.isComplete() ? holds : and(holds, flow.symbols.opaqueCondition()));
  }

  private void check(Formula condition) {
    if (isComment(call)) {
      flow.observe(condition, goal(call));
    } else {
      copy.check(condition, call.span(), copy.handler);
    }
  }

  private static boolean isPure(Contract contract, Contract.Behavior way) {
    return List.of().equals(contract.assignsOf(way))
        && way.effects().stream().allMatch(effect -> HARMLESS.contains(effect.name()));
  }

  private @Nullable Body inlinable(Signature signature) {
    List<String> targets =
        call.callee() instanceof Callee.Virtual
            ? flow.program.targets(signature)
            : List.of(signature.symbol());
    boolean isWorthIt =
        flow.thorough || (call.target() != null && call.target().type() instanceof Type.Int);
    if (!isWorthIt || targets.size() != 1 || copy.depth() >= MAX_DEPTH || flow.size() > MAX_NODES) {
      return null;
    }
    flow.consulted.add(targets.getFirst());
    Body body = flow.program.function(targets.getFirst()).map(Function::body).orElse(null);
    if (body == null || body.parameterCount() != call.arguments().size()) {
      return null;
    }
    int size = 0;
    for (Block block : body.blocks()) {
      size += block.instructions().size() + 1;
    }
    boolean isSmall =
        flow.thorough
            ? size <= MAX_INLINED_SIZE
            : size <= MAX_ACCESSOR_SIZE && !Shape.hasLoop(body);
    return isSmall && obstacle(body).isEmpty() ? body : null;
  }

  private void inline(Body body) {
    Copy callee = new Copy(flow, body, copy);
    Set<Variable> written = new HashSet<>();
    body.blocks()
        .forEach(
            block -> block.instructions().forEach(one -> written.addAll(Operands.written(one))));
    for (int i = 0; i < body.parameterCount(); i++) {
      Variable parameter = body.parameters().get(i);
      if (call.arguments().get(i) instanceof Variable argument
          && argument.type() instanceof Type.Pointer
          && parameter.type() instanceof Type.Pointer
          && !written.contains(parameter)
          && !callee.values.isInMemory(parameter)) {
        callee.values.alias(parameter, copy.values.slot(argument));
      } else {
        callee.assign(parameter, call.arguments().get(i), copy.values);
      }
    }
    int next = flow.newNode();
    callee.translate(next, copy.handler, call.target());
    flow.enter(next);
    copy.values.forget();
  }
}
