package dev.vigil.frontend.c;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Lowers {@code asm} by its operands and clobbers; its text is not read. */
final class Assembly {
  private Assembly() {}

  static void lower(Lowering lowering, Node statement) {
    Node.Asm asm = statement.asm();
    Places places = lowering.places;
    List<Expr> inputs = new ArrayList<>();
    List<Place> written = new ArrayList<>();
    List<Variable> outputs = new ArrayList<>();
    for (int i = 0; i < asm.outputs().size(); i++) {
      Node output = asm.outputs().get(i);
      Place place = places.of(output);
      if (text(asm.constraints().get(i)).contains("+") && Type.isScalar(place.type())) {
        inputs.add(places.read(place, output, null));
      }
      if (Type.sizeOf(place.type()) >= 0) {
        written.add(place);
        outputs.add(lowering.flow.target(place.type(), places.registerOf(place)));
      }
    }
    boolean clobbersMemory =
        written.size() < asm.outputs().size()
            || asm.clobbers().stream().anyMatch(clobber -> text(clobber).equals("memory"));
    for (Node input : asm.inputs()) {
      input(lowering, input, inputs);
    }
    List<Variable> taken = new ArrayList<>();
    asm.labels().forEach(_ -> taken.add(lowering.flow.temporary(Type.BOOL)));
    outputs.addAll(taken);
    if (clobbersMemory || !outputs.isEmpty() || !inputs.isEmpty()) {
      lowering.flow.emit(
          new Instruction.Havoc(
              List.copyOf(outputs), List.copyOf(inputs), clobbersMemory, lowering.span(statement)));
    }
    for (int i = 0; i < written.size(); i++) {
      places.write(written.get(i), outputs.get(i), statement);
    }
    for (int i = 0; i < taken.size(); i++) {
      Decl label = asm.labels().get(i).declaration();
      lowering.conditions.when(
          taken.get(i), statement, () -> lowering.jumps.goTo(label, statement));
    }
  }

  /** Constants are left out: they tell nothing, and are often line numbers. */
  private static void input(Lowering lowering, Node input, List<Expr> inputs) {
    Syntax syntax = input.written().syntax();
    if (syntax == Syntax.INTEGER || syntax == Syntax.STRING) {
      return;
    }
    Type type = lowering.typeOf(input).ir();
    Expr value =
        input.isLvalue() && !Type.isScalar(type)
            ? lowering.places.addressOf(input, lowering.places.pointerTo(type))
            : lowering.expressions.value(input);
    if (!(value instanceof Expr.Constant)) {
      inputs.add(value);
    }
  }

  private static String text(Node literal) {
    int[] elements = literal.stringElements();
    return new String(elements, 0, elements.length);
  }
}
