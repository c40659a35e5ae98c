package dev.vigil.frontend.c;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers lvalues to places, and reads and writes those. A register has a place here too, which
 * never gets into the IR.
 */
final class Places {
  private final Lowering lowering;
  private final Flow flow;

  Places(Lowering lowering) {
    this.lowering = lowering;
    this.flow = lowering.flow;
  }

  /** A value that is not an lvalue is put into a temporary. */
  Place of(Node lvalue) {
    Node node = lvalue.unwrapped();
    Expressions expressions = lowering.expressions;
    Operator operator = node.operator();
    if (node.hasErrors()) {
      return spilled(node);
    }
    if (operator == Operator.DEREFERENCE) {
      return at(expressions.value(node.operand(0)), lowering.typeOf(node).ir());
    }
    if (operator == Operator.REAL || operator == Operator.IMAGINARY) {
      Place whole = of(node.operand(0));
      return Type.isScalar(whole.type())
          ? whole
          : index(whole, operator == Operator.REAL ? 0 : 1, lowering.typeOf(node).ir());
    }
    return switch (node.syntax()) {
      case REFERENCE -> {
        Place variable = lowering.locals.variable(node.declaration());
        // A later declaration may have completed the type.
        yield new Place(variable.base(), variable.steps(), lowering.typeOf(node).ir());
      }
      case MEMBER -> {
        Node base = node.operand(0);
        Place whole =
            node.isArrow()
                ? at(expressions.value(base), lowering.typeOf(base).element().ir())
                : of(base);
        yield member(whole, node.declaration());
      }
      case SUBSCRIPT -> subscript(node);
      case COMPOUND_LITERAL -> lowering.initializers.compoundLiteral(node);
      case STRING -> Place.at(text(node), lowering.typeOf(node).ir());
      default -> spilled(node);
    };
  }

  Place member(Place whole, Decl field) {
    CTypes.Member member = lowering.tree.types().member(field);
    return whole.then(member.step(), member.type().ir());
  }

  static Place index(Place array, long index, Type element) {
    // An element of variable size is only ever taken at index 0, where any stride will do.
    long stride = Type.sizeOf(element) < 0 ? 1 : Type.sizeOf(element);
    long length = array.type() instanceof Type.Array declared ? declared.length() : -1;
    return array.then(new Place.Index(Values.constant(index, Type.INT), stride, length), element);
  }

  /** What a pointer points to; {@code *&x} is {@code x}. */
  static Place at(Expr pointer, Type type) {
    return pointer instanceof Expr.AddressOf(Place place, _) && Values.same(place.type(), type)
        ? place
        : Place.at(pointer, type);
  }

  /** {@code pointer[index]}. */
  Place element(Expr pointer, Expr index, CType type) {
    Expr stride = stride(type);
    Place.Index step =
        stride instanceof Expr.Constant constant
            ? new Place.Index(index, constant.value())
            : new Place.Index(
                Values.wrapping(BinaryOp.MULTIPLY, Values.cast(index, Type.LONG), stride), 1);
    Place first = at(pointer, type.ir());
    List<Place.Step> steps = first.steps();
    if (!steps.isEmpty()
        && steps.getLast() instanceof Place.Index last
        && Values.is(last.index(), 0)) {
      first = new Place(first.base(), steps.subList(0, steps.size() - 1), type.ir());
      if (last.elementSize() == step.elementSize()) {
        step = new Place.Index(step.index(), step.elementSize(), last.length());
      }
    }
    return first.then(step, type.ir());
  }

  /** The distance between elements in bytes. GNU C makes it 1 for {@code void} and functions. */
  Expr stride(CType element) {
    Expr size = lowering.locals.size(element);
    return Values.is(size, -1) ? Values.constant(1, Type.LONG) : size;
  }

  /** The pointer that an array or a function turns into. */
  Expr decay(Node node) {
    if (node.syntax() == Syntax.STRING) {
      return text(node);
    }
    if (lowering.typeOf(node).ir() instanceof Type.Array(Type element, _)) {
      return address(index(of(node), 0, element), pointerTo(element));
    }
    return addressOf(node, pointerTo(Type.CODE));
  }

  Expr addressOf(Node lvalue, Type type) {
    Node node = lvalue.unwrapped();
    if (node.syntax() == Syntax.REFERENCE && node.declaration().kind() == Decl.Kind.FUNCTION) {
      return new Expr.FunctionAddress(
          lowering.tree.declarations().callable(node.declaration()).signature(), type);
    }
    return address(of(node), type);
  }

  Expr address(Place place, Type type) {
    if (place.steps().isEmpty() && place.base() instanceof Place.Deref(Expr pointer)) {
      return Values.cast(pointer, type);
    }
    lowering.locals.expose(place);
    return new Expr.AddressOf(place, type);
  }

  Type.Pointer pointerTo(Type target) {
    return lowering.tree.types().pointerTo(target);
  }

  @Nullable Variable registerOf(Place place) {
    return lowering.locals.isRegister(place) && place.base() instanceof Place.Local local
        ? local.variable()
        : null;
  }

  /** Reads the place that {@code node} stands for. */
  Expr read(Place place, Node node, @Nullable Variable into) {
    Variable register = registerOf(place);
    if (register != null) {
      return register;
    }
    boolean fresh = node.type().isVolatile() || lowering.typeOf(node).form() == CType.Form.ATOMIC;
    return load(place, fresh, node, into);
  }

  Variable load(Place place, boolean isVolatile, Node node, @Nullable Variable into) {
    Variable target = flow.target(place.type(), into);
    flow.emit(new Instruction.Load(target, place, isVolatile, lowering.span(node)));
    return target;
  }

  /** A write that is no initialisation reaches a constant only by way of a pointer. */
  Expr assign(Place place, Expr value, Node node) {
    if (!(place.base() instanceof Place.Local(Variable variable) && variable.isConstant())) {
      return write(place, value, node);
    }
    Expr pointer = address(Place.of(variable), pointerTo(variable.type()));
    return write(new Place(new Place.Deref(pointer), place.steps(), place.type()), value, node);
  }

  /** Gives what the place then holds. */
  Expr write(Place place, Expr value, Node node) {
    Variable register = registerOf(place);
    if (register != null) {
      if (!Values.isVariable(value, register)) {
        flow.emit(new Instruction.Assign(register, value, lowering.span(node)));
      }
      return value instanceof Expr.Constant ? value : register;
    }
    flow.emit(new Instruction.Store(place, value, lowering.span(node)));
    if (value.type() instanceof Type.Int type && bitWidth(place) < type.bits()) {
      Expr spare = Values.constant(type.bits() - bitWidth(place), Type.INT);
      return Values.wrapping(
          BinaryOp.SHIFT_RIGHT, Values.wrapping(BinaryOp.SHIFT_LEFT, value, spare), spare);
    }
    return value;
  }

  /** The width of a bit-field; for any other place, more than any type has. */
  static int bitWidth(Place place) {
    return place.bitWidth() > 0 ? place.bitWidth() : Integer.MAX_VALUE;
  }

  private Place subscript(Node node) {
    Node left = node.operand(0);
    CType type = lowering.typeOf(node);
    if (lowering.typeOf(left).form() == CType.Form.TUPLE) {
      Place vector = of(left);
      Expr index = lowering.expressions.value(node.operand(1));
      return vector.then(new Place.Index(index, Type.sizeOf(type.ir())), type.ir());
    }
    List<Expr> values = lowering.expressions.values(List.of(left, node.operand(1)), node);
    int pointer = values.getFirst().type() instanceof Type.Pointer ? 0 : 1;
    return element(values.get(pointer), values.get(1 - pointer), type);
  }

  private Place spilled(Node node) {
    Expr value = lowering.expressions.value(node);
    Place place = Place.of(flow.temporary(value.type()));
    write(place, value, node);
    return place;
  }

  private Expr text(Node literal) {
    Type pointer = pointerTo(lowering.typeOf(literal).element().ir());
    int[] elements = literal.stringElements();
    StringBuilder text = new StringBuilder(elements.length);
    long number = 0;
    for (int element : elements) {
      if (!Character.isBmpCodePoint(element)) {
        return lowering.anyValue(pointer, List.of(), literal);
      }
      text.append((char) element);
      boolean digit = element >= '0' && element <= '9';
      number = digit ? number * 10 + element - '0' : 0;
      lowering.facts.usesLine |= digit && lowering.text.coversLine(number);
    }
    return new Expr.Text(text.toString(), pointer);
  }
}
