package dev.vigil.frontend.c;

import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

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

  /** A static variable's type, with room for what it is given in a flexible array member. */
  static Type storage(Tree tree, Decl variable) {
    CType type = tree.types().of(variable.type());
    Node initializer = tree.declarations().initializer(variable);
    if (type.form() != CType.Form.STRUCT
        || initializer == null
        || initializer.hasErrors()
        || initializer.unwrapped().syntax() != Syntax.INITIALIZER_LIST) {
      return type.ir();
    }
    Node list = initializer.unwrapped();
    int last = list.initializerCount() - 1;
    Node items = last < 0 ? null : list.initializer(last);
    if (items == null || !(type.ir() instanceof Type.Aggregate(String name, long size))) {
      return type.ir();
    }
    CTypes.Member member = tree.types().member(tree.types().initializedFields(type).get(last));
    long end =
        member.step().bitOffset() / Byte.SIZE + Type.sizeOf(tree.types().of(items.type()).ir());
    boolean isFlexible = member.type().ir() instanceof Type.Array(_, long length) && length < 0;
    return isFlexible && end > size ? new Type.Aggregate(name, end) : type.ir();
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
      Variable unnamed = lowering.flow.temporary(type);
      lowering.lifetimes.begin(unnamed);
      place = Place.of(unnamed);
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
    // A range of designators shares one initialiser, whose effects happen once.
    Map<Node, Place> filled = new HashMap<>();
    for (int i = 0; i < count; i++) {
      Node element = list.initializer(i);
      if (element != null && element.syntax() != Syntax.ZERO_INITIALIZER) {
        Place part = part(place, list, i, element);
        Place first = isStatic ? null : filled.putIfAbsent(element, part);
        if (first == null) {
          fill(part, element, shown);
        } else {
          lowering.places.write(part, lowering.places.load(first, false, shown, null), shown);
        }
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
