package dev.vigil.ir;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The place of an ACSL or JML comment in a body. It stands there as a {@link Instruction.Havoc}
 * that changes nothing, so that only those who look for it need to know of it.
 *
 * @param text what the comment says, with its layout
 * @param atLoopHead whether this is the head of the loop that follows the comment
 * @param scope the indexes of the variables that the comment can name, the innermost last
 * @param span starts where the text does
 */
public record Anchor(String text, boolean atLoopHead, List<Integer> scope, Span span)
    implements Serializable {
  public static Optional<Anchor> in(Instruction instruction) {
    if (!(instruction instanceof Instruction.Havoc(_, List<Expr> inputs, _, Span span))
        || inputs.size() < 2
        || !(inputs.getFirst() instanceof Expr.Text(String text, Type.Nothing _))) {
      return Optional.empty();
    }
    List<Integer> numbers =
        inputs.stream().skip(1).map(it -> (int) ((Expr.Constant) it).value()).toList();
    return Optional.of(
        new Anchor(text, numbers.getFirst() != 0, numbers.subList(1, numbers.size()), span));
  }

  public Instruction instruction() {
    List<Expr> inputs = new ArrayList<>();
    inputs.add(new Expr.Text(text, Type.VOID));
    inputs.add(new Expr.Constant(atLoopHead ? 1 : 0, Type.BOOL));
    scope.forEach(index -> inputs.add(new Expr.Constant(index, Type.INT)));
    return new Instruction.Havoc(List.of(), List.copyOf(inputs), false, span);
  }
}
