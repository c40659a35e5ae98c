package dev.vigil.analysis.safety;

import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Variable;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.SpecExpr;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds an {@code assigns} clause for a body that plainly shows what it writes. */
final class Writes {
  private Writes() {}

  /** Empty if it may write more than globals and the one element that a parameter points to. */
  static Optional<List<SpecExpr>> of(Body body, Contracts contracts) {
    Set<SpecExpr> written = new LinkedHashSet<>();
    Set<Variable> followed = new HashSet<>();
    Set<Variable> reassigned = new HashSet<>();
    for (Instruction instruction : body.instructions()) {
      switch (instruction) {
        case Instruction.Assign assign -> reassigned.add(assign.target());
        case Instruction.Load load -> reassigned.add(load.target());
        case Instruction.Call call when changesNothing(call, contracts) ->
            Optional.ofNullable(call.target()).ifPresent(reassigned::add);
        case Instruction.Store(Place(Place.Local _, _, _), _, _) -> {}
        case Instruction.Store(Place(Place.Global global, _, _), _, _) ->
            written.add(new SpecExpr.AddressOf(new SpecExpr.Global(global.name())));
        case Instruction.Store(Place(Place.Deref(Variable pointer), var steps, _), _, _)
            when pointer.index() < body.parameterCount()
                && steps.stream().allMatch(Place.Field.class::isInstance) -> {
          followed.add(pointer);
          written.add(
              new SpecExpr.AddressOf(new SpecExpr.Deref(new SpecExpr.Parameter(pointer.index()))));
        }
        case Instruction.Store _, Instruction.Call _, Instruction.Havoc _, Instruction.Opaque _ -> {
          return Optional.empty();
        }
        default -> {}
      }
    }
    return followed.stream().anyMatch(reassigned::contains)
        ? Optional.empty()
        : Optional.of(List.copyOf(written));
  }

  private static boolean changesNothing(Instruction.Call call, Contracts contracts) {
    return call.callee() instanceof Callee.Direct(Signature callee)
        && contracts
            .forCall(callee, call.arguments().size())
            .filter(match -> List.of().equals(match.contract().assigns()))
            .filter(match -> match.contract().effects().findAny().isEmpty())
            .isPresent();
  }
}
