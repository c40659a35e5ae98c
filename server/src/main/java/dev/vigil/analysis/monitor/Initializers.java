package dev.vigil.analysis.monitor;

import dev.vigil.ir.Expr;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads constants out of the code that gives a global its first value. */
final class Initializers {
  private Initializers() {}

  static Optional<Long> scalarOf(GlobalDefinition definition) {
    List<Instruction> code = codeOf(definition);
    return code.size() == 1
            && code.getFirst() instanceof Instruction.Store(_, Expr.Constant constant, _)
        ? Optional.of(constant.value())
        : Optional.empty();
  }

  static boolean setsAny(GlobalDefinition definition, Map<String, Long> members) {
    for (Instruction instruction : codeOf(definition)) {
      if (instruction instanceof Instruction.Store(Place place, Expr.Constant constant, _)
          && place
              .member()
              .map(field -> members.get(field.name()))
              .equals(Optional.of(constant.value()))) {
        return true;
      }
    }
    return false;
  }

  private static List<Instruction> codeOf(GlobalDefinition definition) {
    return definition.initializer().get().instructions();
  }
}
