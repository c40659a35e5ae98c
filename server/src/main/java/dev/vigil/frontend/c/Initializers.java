package dev.vigil.frontend.c;

import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.HashSet;
import java.util.List;

/** Lowers initialisers to stores. Clang has resolved designators and omitted braces already. */
final class Initializers {
  private final Lowering lowering;
  private boolean isStatic;

  Initializers(Lowering lowering) {
    this.lowering = lowering;
  }

  static boolean isReadOnly(Decl variable) {
    return variable.type().isConst() && !variable.type().isVolatile();
  }

  /** The code that gives a variable with static storage its first value. */
  static Body ofStatic(
      Tree tree, Decl variable, Place.Global global, FunctionText text, FunctionFacts facts) {
    Lowering lowering = new Lowering(tree, text, facts, new HashSet<>());
    lowering.initializers.isStatic = true;
    Node initializer = tree.declarations().initializer(variable);
    if (initializer != null) {
      Place place = new Place(global, List.of(), tree.types().of(variable.type()).ir());
      lowering.initializers.fill(place, initializer, initializer);
    }
    lowering.flow.end(new Terminator.Return(null, text.token(variable.location())));
    return lowering.flow.build(0, Type.VOID);
  }

  /** Gives an automatic object its value; {@code shown} lends the instructions their span. */
  void initialize(Place place, Node initializer, Node shown) {
    Syntax syntax = initializer.unwrapped().syntax();
    if (!Type.isScalar(place.type())
        && (syntax == Syntax.INITIALIZER_LIST || syntax == Syntax.STRING)) {
      lowering.places.write(place, Values.zero(place.type()), shown);
    }
    fill(place, initializer, shown);
  }

  Place compoundLiteral(Node literal) {
    Type type = lowering.typeOf(literal).ir();
    Place place;
    if (isStatic) {
      Variable pointer = lowering.flow.temporary(lowering.places.pointerTo(type));
      lowering.flow.emit(
          new Instruction.Allocate(
              pointer, type, null, Instruction.Storage.MANAGED, lowering.span(literal)));
      place = Place.at(pointer, type);
    } else {
      place = Place.of(lowering.flow.temporary(type));
    }
    initialize(place, literal.operand(0), literal);
    return place;
  }

  /** Stores the parts that the initialiser names. An aggregate's other parts are zero already. */
  private void fill(Place place, Node initializer, Node shown) {
    Node node = initializer.unwrapped();
    Places places = lowering.places;
    switch (node.hasErrors() ? Syntax.OTHER : node.syntax()) {
      case ZERO_INITIALIZER, NO_INITIALIZER -> {}
      case INITIALIZER_LIST -> list(place, node, shown);
      case INITIALIZER_UPDATE -> {
        fill(place, node.operand(0), shown);
        fill(place, node.operand(1), shown);
      }
      case STRING -> characters(place, node, shown);
      default ->
          places.write(
              place,
              lowering.expressions.valueAs(node, place.type(), places.registerOf(place)),
              shown);
    }
  }

  private void list(Place place, Node list, Node shown) {
    CType type = lowering.typeOf(list);
    int count = list.initializerCount();
    if (count == 0 && Type.isScalar(type.ir())) {
      lowering.places.write(place, Values.zero(type.ir()), shown);
    }
    for (int i = 0; i < count; i++) {
      Node element = list.initializer(i);
      if (element != null && element.syntax() != Syntax.ZERO_INITIALIZER) {
        fill(part(place, list, i, element), element, shown);
      }
    }
  }

  private Place part(Place whole, Node list, int index, Node element) {
    CType type = lowering.typeOf(list);
    if (Type.isScalar(type.ir()) || Values.same(lowering.typeOf(element).ir(), type.ir())) {
      return whole;
    }
    return switch (type.form()) {
      case UNION -> lowering.places.member(whole, list.initializedMember());
      case STRUCT ->
          lowering.places.member(whole, lowering.tree.types().initializedFields(type).get(index));
      default -> Places.index(whole, index, type.element().ir());
    };
  }

  private void characters(Place array, Node literal, Node shown) {
    Type.Array type = (Type.Array) lowering.typeOf(literal).ir();
    long length = Math.min(type.length(), literal.stringElements().length);
    if (length > 0) {
      Type copied = new Type.Array(type.element(), length);
      Expr text = lowering.places.decay(literal);
      Expr characters = lowering.places.load(Place.at(text, copied), false, shown, null);
      lowering.places.write(new Place(array.base(), array.steps(), copied), characters, shown);
    }
  }
}
