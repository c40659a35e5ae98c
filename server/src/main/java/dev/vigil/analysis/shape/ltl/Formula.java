package dev.vigil.analysis.shape.ltl;

import java.util.List;
import java.util.stream.Stream;

/** An LTL formula in negation normal form. */
public sealed interface Formula {
  record Constant(boolean value) implements Formula {}

  record Literal(Atom atom, boolean positive) implements Formula {}

  record And(Formula left, Formula right) implements Formula {}

  record Or(Formula left, Formula right) implements Formula {}

  record Next(Formula operand) implements Formula {}

  record Until(Formula left, Formula right) implements Formula {}

  record Release(Formula left, Formula right) implements Formula {}

  default Formula negated() {
    return switch (this) {
      case Constant(boolean value) -> new Constant(!value);
      case Literal(Atom atom, boolean positive) -> new Literal(atom, !positive);
      case And(Formula left, Formula right) -> new Or(left.negated(), right.negated());
      case Or(Formula left, Formula right) -> new And(left.negated(), right.negated());
      case Next(Formula operand) -> new Next(operand.negated());
      case Until(Formula left, Formula right) -> new Release(left.negated(), right.negated());
      case Release(Formula left, Formula right) -> new Until(left.negated(), right.negated());
    };
  }

  default List<Formula> operands() {
    return switch (this) {
      case Constant _, Literal _ -> List.of();
      case Next(Formula operand) -> List.of(operand);
      case And(Formula left, Formula right) -> List.of(left, right);
      case Or(Formula left, Formula right) -> List.of(left, right);
      case Until(Formula left, Formula right) -> List.of(left, right);
      case Release(Formula left, Formula right) -> List.of(left, right);
    };
  }

  /** Itself and all its parts. */
  default Stream<Formula> parts() {
    return Stream.concat(Stream.of(this), operands().stream().flatMap(Formula::parts));
  }

  default List<Atom> atoms() {
    return parts()
        .filter(Literal.class::isInstance)
        .map(part -> ((Literal) part).atom())
        .distinct()
        .toList();
  }
}
