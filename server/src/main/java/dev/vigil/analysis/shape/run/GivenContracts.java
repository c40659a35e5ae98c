package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Codec;
import dev.vigil.analysis.shape.heap.Form;
import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Numbering;
import dev.vigil.analysis.shape.heap.Split;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.input.GivenContract;
import dev.vigil.analysis.shape.input.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Applies the contracts that users supply. One fits a call if the two heaps fold to the same, and
 * every node that the caller still sees is one of its externals.
 */
final class GivenContracts {
  private final Machine machine;
  private final Codec codec;

  GivenContracts(Machine machine) {
    this.machine = machine;
    codec = new Codec(machine.grammar, Codec.ALL);
    for (GivenContract contract : machine.job.contracts()) {
      var _ = machine.grammar.heaps(contract.precondition(), 0, _ -> -1);
      contract.postconditions().forEach(this::results);
    }
  }

  /** How many parameters a Java symbol lists. A receiver is not among them. */
  static int parameterCount(String symbol) {
    return symbol.endsWith("()") ? 0 : 1 + (int) symbol.chars().filter(c -> c == ',').count();
  }

  /**
   * The caller's heaps after the call, with the result in its slot; empty if no contract fits.
   *
   * @param receivers 1 if the first argument is {@code this}
   */
  Optional<List<Heap>> apply(String symbol, int[] arguments, int receivers, Heap heap) {
    List<String> names =
        IntStream.range(0, arguments.length)
            .mapToObj(position -> Machine.argumentName(position, receivers))
            .toList();
    for (GivenContract contract : machine.job.contracts()) {
      if (!contract.symbol().equals(symbol.replace('$', '.'))) {
        continue;
      }
      for (Heap before :
          machine.grammar.heaps(contract.precondition(), names.size(), names::indexOf)) {
        int[] passed = arguments.clone();
        for (int i = 0; i < passed.length; i++) {
          boolean ignored = before.variable(i) == Value.ABSENT && !Value.isNode(passed[i]);
          passed[i] = ignored ? Value.ABSENT : passed[i];
        }
        Split split = new Split(heap.copy(), passed, false);
        Optional<int[]> externals = match(split, before, passed.length);
        if (externals.isPresent()) {
          return Optional.of(join(split, contract, externals.get()));
        }
      }
    }
    return Optional.empty();
  }

  /** For each cutpoint, which external it is. */
  private Optional<int[]> match(Split split, Heap before, int argumentCount) {
    if (!folded(split.part, argumentCount).equals(folded(before, argumentCount))) {
      return Optional.empty();
    }
    Numbering actual = Numbering.of(split.part, slot -> slot < argumentCount);
    Numbering stated = Numbering.of(before, slot -> slot < argumentCount);
    int[] externals = new int[split.cutpointCount()];
    for (int i = 0; i < externals.length; i++) {
      int number = actual.numberOf(split.part.variable(argumentCount + i));
      externals[i] =
          IntStream.range(argumentCount, before.variableCount())
              .filter(slot -> Value.isNode(before.variable(slot)))
              .filter(slot -> stated.numberOf(before.variable(slot)) == number)
              .map(slot -> slot - argumentCount)
              .findFirst()
              .orElse(-1);
      if (externals[i] < 0) {
        return Optional.empty();
      }
    }
    return Optional.of(externals);
  }

  private Form folded(Heap heap, int argumentCount) {
    machine.folder.fold(heap, Codec.NONE);
    Heap bare = heap.copy();
    bare.resetVariables(argumentCount);
    for (int slot = 0; slot < argumentCount; slot++) {
      bare.setVariable(slot, heap.variable(slot));
    }
    new Codec(machine.grammar, type -> !isInt(type)).collect(bare);
    return codec.encode(bare);
  }

  private boolean isInt(int type) {
    return machine.model.types.name(type).equals(Graph.INT_TYPE);
  }

  private List<Heap> join(Split split, GivenContract contract, int[] externals) {
    List<Heap> joined = new ArrayList<>();
    for (Graph postcondition : contract.postconditions()) {
      for (Heap stated : results(postcondition)) {
        Heap after = stated.copy();
        after.resetVariables(1 + externals.length);
        after.setVariable(Code.RESULT, stated.variable(Code.RESULT));
        for (int i = 0; i < externals.length; i++) {
          after.setVariable(1 + i, stated.variable(1 + externals[i]));
        }
        Optional.ofNullable(split.join(after, Code.RESULT)).ifPresent(joined::add);
      }
    }
    return joined;
  }

  private List<Heap> results(Graph postcondition) {
    return machine.grammar.heaps(postcondition, 1, name -> name.equals("@return") ? 0 : -1);
  }
}
