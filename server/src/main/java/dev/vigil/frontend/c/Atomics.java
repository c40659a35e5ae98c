package dev.vigil.frontend.c;

import dev.vigil.frontend.c.Flow.Label;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lowers the atomic built-ins to volatile reads and plain writes. Memory orders are dropped. */
final class Atomics {
  static final String SYNC_PREFIX = "__sync_";

  private static final Pattern FETCHING =
      Pattern.compile("(fetch_(?:and_)?)?(add|sub|and|or|xor|nand|min|max)(?:_and)?(?:_fetch)?");

  private final Lowering lowering;

  Atomics(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Lowers one of C11's or gcc's {@code __atomic} built-ins. */
  Expr lower(Node node) {
    String fullName = lowering.tree.positions().token(node.atomicName());
    String name = fullName.replaceFirst(".*atomic_", "");
    boolean c11 = fullName.startsWith("__c11");
    List<Node> operands = node.atomicOperands();
    List<Expr> values = lowering.expressions.values(operands, node);
    Place place = pointee(values.getFirst());
    Type type = lowering.typeOf(node).ir();
    // gcc's forms without "_n" pass each value by its address.
    Expr result =
        switch (c11 ? name.replaceFirst("_strong|_weak", "") + "_n" : name) {
          case "init_n" -> store(place, values.get(1), node);
          case "load_n" -> load(place, node);
          case "load" -> store(pointee(values.get(2)), load(place, node), node);
          case "store_n" -> store(place, values.get(2), node);
          case "store" -> store(place, read(values.get(2), node), node);
          case "exchange_n" -> exchange(place, values.get(2), node);
          case "exchange" ->
              store(pointee(values.get(3)), exchange(place, read(values.get(2), node), node), node);
          case "compare_exchange_n" -> compareExchange(place, values.get(2), values.get(4), node);
          case "compare_exchange" ->
              compareExchange(place, values.get(2), read(values.get(4), node), node);
          case "test_and_set" -> exchange(firstByte(place), Values.of(true), node);
          case "clear" -> store(firstByte(place), Values.of(false), node);
          default -> values.size() > 2 ? fetch(name, place, values.get(2), c11, node) : null;
        };
    return result == null
        ? lowering.opaque(node, fullName + " is not modelled")
        : lowering.expressions.convert(result, type, node);
  }

  /** Lowers one of the older {@code __sync} built-ins. */
  Expr sync(String fullName, Node call) {
    String name = fullName.substring(SYNC_PREFIX.length()).replaceFirst("_\\d+$", "");
    List<Expr> values = lowering.expressions.values(call.arguments(), call);
    if (values.isEmpty()) {
      return Values.NOTHING;
    }
    Place place = pointee(values.getFirst());
    Expr result =
        switch (name) {
          case "lock_release" -> store(place, Values.of(false), call);
          case "lock_test_and_set", "swap" -> exchange(place, values.get(1), call);
          case "bool_compare_and_swap", "val_compare_and_swap" -> {
            Expr old = load(place, call);
            Expr equal = Values.wrapping(BinaryOp.EQUAL, old, values.get(1));
            lowering.conditions.when(equal, call, () -> store(place, values.get(2), call));
            yield name.startsWith("bool") ? equal : old;
          }
          default -> fetch(name, place, values.get(1), false, call);
        };
    return result == null
        ? lowering.opaque(call, fullName + " is not modelled")
        : lowering.expressions.convert(result, lowering.typeOf(call).ir(), call);
  }

  /** Only C11's forms count a pointer's steps in elements; gcc's count bytes. */
  private @Nullable Expr fetch(String name, Place place, Expr operand, boolean scaled, Node node) {
    Matcher matcher = FETCHING.matcher(name);
    if (!matcher.matches()) {
      return null;
    }
    Expr old = load(place, node);
    Type type = place.type() instanceof Type.Pointer p ? new Type.Int(p.bits(), true) : old.type();
    Expr left = Values.cast(old, type);
    Expr right = Values.cast(operand, type);
    if (scaled && place.type() instanceof Type.Pointer pointer) {
      Expr size = Values.constant(Math.max(1, Type.sizeOf(pointer.target())), type);
      right = Values.wrapping(BinaryOp.MULTIPLY, right, size);
    }
    Expr updated =
        switch (matcher.group(2)) {
          case "add" -> Values.wrapping(BinaryOp.ADD, left, right);
          case "sub" -> Values.wrapping(BinaryOp.SUBTRACT, left, right);
          case "and" -> Values.wrapping(BinaryOp.AND, left, right);
          case "or" -> Values.wrapping(BinaryOp.OR, left, right);
          case "xor" -> Values.wrapping(BinaryOp.XOR, left, right);
          case "min" -> new Expr.Select(Values.wrapping(BinaryOp.LESS, left, right), left, right);
          case "max" -> new Expr.Select(Values.wrapping(BinaryOp.LESS, left, right), right, left);
          default ->
              Values.unary(
                  Expr.UnaryOp.COMPLEMENT,
                  Values.wrapping(BinaryOp.AND, left, right),
                  Expr.Overflow.WRAPS);
        };
    Expr stored = store(place, updated, node);
    return matcher.group(1) != null ? old : stored;
  }

  private Expr compareExchange(Place place, Expr expectedAt, Expr desired, Node node) {
    Expr expected = read(expectedAt, node);
    Expr old = load(place, node);
    Expr equal =
        Type.isScalar(old.type())
            ? Values.wrapping(BinaryOp.EQUAL, old, Values.cast(expected, old.type()))
            : lowering.anyValue(Type.BOOL, List.of(old, expected), node);
    Flow flow = lowering.flow;
    Label success = new Label();
    Label failure = new Label();
    Label end = new Label();
    flow.branch(equal, success, failure, () -> lowering.span(node));
    flow.join(success);
    store(place, desired, node);
    flow.jump(end);
    flow.join(failure);
    store(pointee(expectedAt), old, node);
    flow.join(end);
    return equal;
  }

  private Expr exchange(Place place, Expr value, Node node) {
    Expr old = load(place, node);
    store(place, value, node);
    return old;
  }

  private Expr load(Place place, Node node) {
    return lowering.places.load(place, true, node, null);
  }

  private Expr read(Expr pointer, Node node) {
    return lowering.places.load(pointee(pointer), false, node, null);
  }

  private Expr store(Place place, Expr value, Node node) {
    return lowering.places.write(
        place, lowering.expressions.convert(value, place.type(), node), node);
  }

  private static Place pointee(Expr pointer) {
    return Places.at(pointer, ((Type.Pointer) pointer.type()).target());
  }

  private static Place firstByte(Place place) {
    return new Place(place.base(), place.steps(), new Type.Int(Byte.SIZE, false));
  }
}
