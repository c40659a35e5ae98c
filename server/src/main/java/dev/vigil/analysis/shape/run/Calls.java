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
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.Specs;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides what one call is to the heap: a function to follow, an allocation, a release or none. */
final class Calls {
  /** The effects after which a callee may still have a pointer that it was given. */
  private static final Set<String> KEEPING =
      Set.of("escape", "share_contents", "wrap", "hold", "thread", "free", "copy", "fill");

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
      case Callee.Indirect _ -> skip("a function pointer", false, false, List.of());
    };
  }

  private Action named(Signature signature, boolean isVirtual, List<String> targets) {
    if (model.given.contains(signature.symbol().replace('$', '.'))) {
      return follow(signature, false, List.of(signature.symbol()));
    }
    Optional<Contract> contract =
        model.contracts.forCall(signature, call.arguments().size()).map(Specs.Match::contract);
    Optional<Action> onMemory = contract.flatMap(known -> onMemory(signature, known));
    if (onMemory.isPresent()) {
      return onMemory.get();
    }
    List<Function> bodies =
        targets.stream().flatMap(symbol -> model.program.function(symbol).stream()).toList();
    if (!bodies.isEmpty() && bodies.size() == targets.size() && matters(bodies)) {
      return follow(signature, isVirtual, targets);
    }
    return skip(
        signature.name(),
        contract.filter(Calls::isHarmless).isPresent(),
        bodies.isEmpty()
            && call.arguments().stream().noneMatch(it -> it.type() instanceof Type.Int),
        contract
            .filter(known -> known.behaviors().size() == 1)
            .map(known -> known.behaviors().getFirst().ensures())
            .orElse(List.of()));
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

  private Action skip(String name, boolean harmless, boolean isInput, List<SpecExpr> assumed) {
    if (!harmless) {
      model.skipped.add(name);
    }
    return new Action.Skip(name, call.arguments(), harmless, isInput, assumed);
  }

  private static boolean isHarmless(Contract contract) {
    List<SpecExpr> assigns = contract.assigns();
    return assigns != null
        && assigns.isEmpty()
        && contract.effects().noneMatch(effect -> KEEPING.contains(effect.name()));
  }

  private Optional<Action> onMemory(Signature signature, Contract contract) {
    boolean allocates = argumentOf(contract, "allocate").isPresent();
    Optional<SpecExpr> freed = argumentOf(contract, "free");
    if (!allocates && freed.orElse(null) instanceof SpecExpr.Parameter(int which)) {
      return Optional.of(new Action.Free(call.arguments().get(which)));
    }
    if (freed.isEmpty()
        && argumentOf(contract, "allocate").orElse(null) instanceof SpecExpr.Result
        && call.target() != null
        && call.target().type() instanceof Type.Pointer pointer
        && pointer.target().equals(Type.VOID)) {
      boolean zeroed =
          argumentOf(contract, "fill").isPresent() || signature.name().matches(".*[cz]alloc.*");
      boolean tested = isTested();
      model.trustsAllocation |= !tested;
      return Optional.of(new Action.Allocate(zeroed, tested));
    }
    return Optional.empty();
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
