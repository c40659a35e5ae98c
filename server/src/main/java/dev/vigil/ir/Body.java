package dev.vigil.ir;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A function's code, with no trace of where in its file it stands: equal bodies have equal results.
 * Execution starts in block 0. A parameter that lives in memory starts out holding its argument.
 *
 * @param variables the parameters first, a receiver before the others
 * @param lifeEnds for those in memory that do not live as long as the call, their block
 */
public record Body(
    int parameterCount,
    List<Variable> variables,
    Type result,
    List<Block> blocks,
    Map<Variable, Span> lifeEnds)
    implements Serializable {
  public Body(int parameterCount, List<Variable> variables, Type result, List<Block> blocks) {
    this(parameterCount, variables, result, blocks, Map.of());
  }

  public Body withLifeEnds(Map<Variable, Span> ends) {
    return new Body(parameterCount, variables, result, blocks, Map.copyOf(ends));
  }

  /** Those that some place names; the others are registers. */
  public Set<Variable> variablesInMemory() {
    Set<Variable> found = new HashSet<>();
    Consumer<Place> places =
        place -> {
          if (place.base() instanceof Place.Local local) {
            found.add(local.variable());
          }
        };
    Consumer<Expr> addresses =
        expr -> {
          if (expr instanceof Expr.AddressOf address) {
            places.accept(address.place());
          }
        };
    for (Block block : blocks) {
      for (Instruction instruction : block.instructions()) {
        Operands.forEach(instruction, addresses);
        if (instruction instanceof Instruction.Load load) {
          places.accept(load.place());
        } else if (instruction instanceof Instruction.Store store) {
          places.accept(store.place());
        }
      }
      Operands.forEach(block.terminator(), addresses);
    }
    return found;
  }

  public List<Variable> parameters() {
    return variables.subList(0, parameterCount);
  }
}
