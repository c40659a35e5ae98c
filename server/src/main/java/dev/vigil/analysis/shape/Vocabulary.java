package dev.vigil.analysis.shape;

import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.analysis.shape.ltl.Claim;
import dev.vigil.analysis.shape.run.Machine;
import dev.vigil.analysis.shape.run.Observer;
import dev.vigil.analysis.shape.run.Probe;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Checks that the names in a formula mean something, since an atom that cannot hold says nothing.
 */
final class Vocabulary {
  private Vocabulary() {}

  /**
   * @param advice takes the variables that are never set, where Attestor's files may name them
   * @throws BadInput at the first other name that is unknown
   */
  static void check(Claim claim, Machine machine, Consumer<Problem> advice) {
    for (Atom atom : claim.formula().atoms()) {
      Location place = claim.placeOf(atom);
      for (Atom.Operand operand : atom.operands()) {
        checkFields(operand.fields(), machine, place);
        if (!new Probe(machine, operand).exists()) {
          String message =
              machine.model.entry.function.name() + " has no variable '" + operand.variable() + "'";
          if (machine.job.callerKeepsArguments()) {
            throw new BadInput(place, message);
          }
          advice.accept(new Problem(place, message + ", so this atom is never true"));
        }
      }
      if (atom instanceof Atom.Reachable reachable) {
        checkFields(reachable.fields(), machine, place);
      } else if (atom instanceof Atom.Language(String name)) {
        checkLanguage(name, machine, place);
      } else if ((atom == Atom.Word.BTREE || atom == Atom.Word.BIMAP)
          && machine.job.grammar().stream().allMatch(it -> it.index().isEmpty())) {
        throw new BadInput(place, atom + " needs an indexed grammar");
      }
    }
  }

  private static void checkFields(List<String> names, Machine machine, Location place) {
    for (String name : names) {
      int field = machine.model.fields.find(name);
      if (field < 0 || !machine.model.shapeFields.get(field)) {
        List<String> known =
            machine.model.shapeFields.stream().mapToObj(machine.model.fields::name).toList();
        throw new BadInput(place, "'" + name + "' is no field of a shape here" + among(known));
      }
    }
  }

  private static void checkLanguage(String name, Machine machine, Location place) {
    if (!machine.grammar.defines(name) && Observer.shapesNamed(machine.job, name).isEmpty()) {
      boolean inferred = machine.job.callerKeepsArguments();
      Stream<String> known =
          inferred
              ? machine.job.shapes().stream().map(shape -> shape.kind().shape())
              : machine.job.grammar().stream().map(definition -> definition.nonterminal());
      String how =
          inferred ? ". A clause such as 'ltl assume head: SLL(next);' chooses another" : "";
      throw new BadInput(
          place, "there is no shape '" + name + "' here" + among(known.distinct().toList()) + how);
    }
  }

  private static String among(List<String> names) {
    return names.isEmpty() ? "" : ", only " + String.join(", ", names);
  }
}
