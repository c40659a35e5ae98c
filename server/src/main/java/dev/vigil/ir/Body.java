package dev.vigil.ir;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A function's code, with no trace of where in its file it stands: equal bodies have equal results.
 * Execution starts in block 0. A parameter that lives in memory starts out holding its argument.
 *
 * @param variables the parameters first, a receiver before the others
 */
public record Body(int parameterCount, List<Variable> variables, Type result, List<Block> blocks)
    implements Serializable {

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
    Operands.forEach(this, addresses);
    for (Instruction instruction : instructions()) {
      if (instruction instanceof Instruction.Load load) {
        places.accept(load.place());
      } else if (instruction instanceof Instruction.Store store) {
        places.accept(store.place());
      }
    }
    return found;
  }

  public List<Variable> parameters() {
    return variables.subList(0, parameterCount);
  }

  /** Those of all blocks, in order. */
  public List<Instruction> instructions() {
    List<Instruction> all = new ArrayList<>();
    for (Block block : blocks) {
      all.addAll(block.instructions());
    }
    return all;
  }
}
