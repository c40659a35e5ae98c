package dev.vigil.analysis.shape.run;

import dev.vigil.ir.Block;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.label.Labels;
import dev.vigil.spec.Contract;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.Specs;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides what one call is to the heap: a function to follow, an allocation, a release or none. */
final class Calls {
  /** The effects after which a callee may still have a pointer that it was given. */
  private static final Set<EffectKind> KEEPING =
      Set.of(
          EffectKind.ESCAPE,
          EffectKind.SHARE_CONTENTS,
          EffectKind.WRAP,
          EffectKind.HOLD,
          EffectKind.THREAD,
          EffectKind.FREE,
          EffectKind.COPY,
          EffectKind.FILL);

  private final Model model;
  private final Instruction.Call call;
  private final Block block;
  private final int position;

  Calls(Model model, Instruction.Call call, Block block, int position) {
    this.model = model;
    this.call = call;
    this.block = block;
    this.position = position;
  }

  Action action() {
    return switch (call.callee()) {
      case Callee.Direct(Signature signature) ->
          named(signature, false, List.of(signature.symbol()));
      case Callee.Virtual(Signature signature) ->
          named(signature, true, model.program.targets(signature));
      case Callee.Indirect _ -> skip("a function pointer", Optional.empty(), true);
    };
  }

  private Action named(Signature signature, boolean isVirtual, List<String> targets) {
    if (model.isGiven(signature.symbol())) {
      return follow(signature, false, List.of(signature.symbol()));
    }
    Optional<Contract> contract =
        model.contracts.forCall(signature, call.arguments().size()).map(Specs.Match::contract);
    Optional<Action> onMemory = contract.flatMap(this::onMemory);
    if (onMemory.isPresent()) {
      return onMemory.get();
    }
    List<Function> bodies =
        targets.stream().flatMap(symbol -> model.program.function(symbol).stream()).toList();
    if (!bodies.isEmpty() && bodies.size() == targets.size() && matters(bodies)) {
      return follow(signature, isVirtual, targets);
    }
    return skip(signature.name(), contract, !bodies.isEmpty());
  }

  /** Code in other files that is given no node is most of a project, and is left alone. */
  private boolean matters(List<Function> bodies) {
    String file = model.entry.function.origin().file();
    return call.arguments().stream().anyMatch(it -> model.kinds.tracks(Labels.uncast(it).type()))
        || bodies.stream()
            .anyMatch(
                it -> it.origin().file().equals(file) || model.kinds.tracks(it.body().result()));
  }

  private Action follow(Signature signature, boolean isVirtual, List<String> targets) {
    targets.forEach(symbol -> model.program.function(symbol).ifPresent(model::request));
    return new Action.Call(signature, isVirtual, targets, call.arguments());
  }

  private Action skip(String name, Optional<Contract> contract, boolean hasBody) {
    List<Expr> arguments = call.arguments();
    List<Boolean> harmless =
        IntStream.range(0, arguments.size())
            .mapToObj(at -> contract.filter(known -> onlyReads(known, at)).isPresent())
            .toList();
    if (contract.map(Contract::assigns).isEmpty()) {
      model.skipped.add(name);
    }
    // The result of a function of numbers is not free to differ from call to call.
    boolean isInput = !hasBody && arguments.stream().noneMatch(it -> it.type() instanceof Type.Int);
    List<SpecExpr> assumed =
        contract
            .filter(known -> known.behaviors().size() == 1)
            .map(known -> known.behaviors().getFirst().ensures())
            .orElse(List.of());
    return new Action.Skip(name, arguments, harmless, isInput, assumed);
  }

  private static boolean onlyReads(Contract contract, int position) {
    List<SpecExpr> assigns = contract.assigns();
    Stream<SpecExpr> kept =
        contract
            .effects()
            .filter(it -> it.kind().filter(KEEPING::contains).isPresent())
            .flatMap(it -> it.arguments().stream());
    Predicate<SpecExpr> isArgument =
        part ->
            part.equals(new SpecExpr.Parameter(position))
                || (part instanceof SpecExpr.Rest(int first) && first <= position);
    return assigns != null
        && Stream.concat(assigns.stream(), kept).noneMatch(each -> each.contains(isArgument));
  }

  private Optional<Action> onMemory(Contract contract) {
    boolean allocates =
        argumentOf(contract, "allocate").orElse(null) instanceof SpecExpr.Result
            || contract.behaviors().stream()
                .flatMap(behavior -> behavior.ensures().stream())
                .anyMatch(clause -> clause.contains(Calls::isNewResult));
    Optional<SpecExpr> freed = argumentOf(contract, EffectKind.FREE.word());
    if (!allocates && freed.orElse(null) instanceof SpecExpr.Parameter(int which)) {
      return Optional.of(new Action.Free(call.arguments().get(which)));
    }
    if (allocates
        && freed.isEmpty()
        && argumentOf(contract, EffectKind.COPY.word()).isEmpty()
        && call.target() != null
        && call.target().type() instanceof Type.Pointer pointer
        && pointer.target().equals(Type.VOID)) {
      boolean tested = isTested();
      model.trustsAllocation |= !tested;
      return Optional.of(
          new Action.Allocate(argumentOf(contract, EffectKind.FILL.word()).isPresent(), tested));
    }
    return contract
        .effects()
        .filter(effect -> effect.is(EffectKind.FILL))
        .findFirst()
        .flatMap(this::clearing);
  }

  private static boolean isNewResult(SpecExpr clause) {
    return clause instanceof SpecExpr.Builtin(SpecExpr.Kind kind, List<SpecExpr> arguments)
        && kind == SpecExpr.Kind.ALLOCATED
        && arguments.getFirst() instanceof SpecExpr.Result;
  }

  /** For {@code memset(node, 0, sizeof *node)}. */
  private Optional<Action> clearing(Contract.Effect fill) {
    List<Expr> given =
        fill.arguments().stream()
            .flatMap(
                it -> it instanceof SpecExpr.Parameter(int at) ? Stream.of(at) : Stream.empty())
            .map(at -> Labels.uncast(call.arguments().get(at)))
            .toList();
    return given.size() == 3
            && given.get(0).type() instanceof Type.Pointer to
            && to.target() instanceof Type.Aggregate type
            && model.kinds.tracks(type)
            && given.get(1) instanceof Expr.Constant(long value, _)
            && given.get(2) instanceof Expr.Constant(long size, _)
            && value == 0
            && size == type.size()
        ? Optional.of(new Action.Clear(given.getFirst(), type))
        : Optional.empty();
  }

  private static Optional<SpecExpr> argumentOf(Contract contract, String effectName) {
    return contract
        .effects()
        .filter(effect -> effect.name().equals(effectName) && !effect.arguments().isEmpty())
        .map(effect -> effect.arguments().getFirst())
        .findFirst();
  }

  /** Whether the result is compared before it is used. If not, the allocation is to succeed. */
  private boolean isTested() {
    Set<Object> copies = new HashSet<>(Operands.written(call));
    for (Instruction next :
        block.instructions().subList(position + 1, block.instructions().size())) {
      if (next instanceof Instruction.Assign copy && copies.contains(Labels.uncast(copy.value()))) {
        copies.add(copy.target());
      } else if (next instanceof Instruction.Store store) {
        if (isThrough(store.place(), copies)) {
          return false;
        }
        if (copies.contains(Labels.uncast(store.value()))) {
          copies.add(store.place());
        }
      } else if (next instanceof Instruction.Load load && copies.contains(load.place())) {
        copies.add(load.target());
      }
    }
    Set<Object> compared = new HashSet<>();
    if (block.terminator() instanceof Terminator.Branch branch) {
      Operands.forEach(branch.condition(), compared::add);
    }
    return compared.stream().anyMatch(copies::contains);
  }

  private static boolean isThrough(Place place, Set<Object> pointers) {
    return place.base() instanceof Place.Deref(Expr pointer)
        && pointers.contains(Labels.uncast(pointer));
  }
}
