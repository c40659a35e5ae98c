package dev.vigil.frontend.c;

import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lowers calls of the compiler's built-in functions. */
final class Builtins {
  private static final String PREFIX = "__builtin_";
  private static final Set<String> FENCES =
      Set.of(
          "__atomic_thread_fence",
          "__atomic_signal_fence",
          "__c11_atomic_thread_fence",
          "__c11_atomic_signal_fence");
  private static final Pattern CHECKED_ARITHMETIC =
      Pattern.compile("[su]?(add|sub|mul)l{0,2}_overflow");

  /** The fortified functions whose extra argument comes last, so the plain one's spec fits. */
  private static final Pattern FORTIFIED = Pattern.compile("__((?:mem|st[rp])\\w+)_chk");

  /** These are undefined for zero, which their spec says. No user's function may take that spec. */
  private static final Pattern ZERO_COUNT = Pattern.compile(PREFIX + "c[lt]zl{0,2}");

  private final Lowering lowering;

  Builtins(Lowering lowering) {
    this.lowering = lowering;
  }

  static boolean isBuiltin(String name) {
    return name.startsWith(PREFIX)
        || name.startsWith(Atomics.SYNC_PREFIX)
        || FENCES.contains(name)
        || name.equals("alloca");
  }

  /** The condition in a hint such as {@code __builtin_expect}. */
  static @Nullable Node hinted(Node call) {
    Decl callee = Calls.calleeOf(call);
    boolean isHint =
        callee != null
            && callee.isImplicit()
            && callee.name().startsWith(PREFIX + "expect")
            && call.operand(2).written().syntax() == Syntax.INTEGER;
    return isHint ? call.operand(1) : null;
  }

  /**
   * The library function that a built-in stands for. It keeps its own symbol, as a header's {@code
   * memcpy} that calls {@code __builtin_memcpy} is not recursive.
   */
  static Signature libraryFunction(Signature builtin) {
    String name =
        ZERO_COUNT.matcher(builtin.name()).matches()
            ? builtin.name()
            : builtin.name().replaceFirst("^" + PREFIX, "");
    name = name.equals("trap") ? "abort" : name;
    Matcher fortified = FORTIFIED.matcher(name);
    List<String> specNames =
        fortified.matches() ? List.of(name, fortified.group(1)) : List.of(name);
    return new Signature(builtin.symbol(), name, specNames, builtin.parameters(), List.of());
  }

  /** Gives null, having emitted nothing, for one that is to be called as a library function. */
  @Nullable Expr lower(String fullName, Node call, Type result, @Nullable Variable into) {
    if (fullName.startsWith(Atomics.SYNC_PREFIX)) {
      return lowering.atomics.sync(fullName, call);
    }
    if (FENCES.contains(fullName)) {
      return Values.NOTHING;
    }
    String name = fullName.startsWith(PREFIX) ? fullName.substring(PREFIX.length()) : fullName;
    List<Node> arguments = call.arguments();
    Expressions expressions = lowering.expressions;
    Type type = lowering.typeOf(call).ir();
    return switch (name) {
      case "expect", "expect_with_probability", "assume_aligned", "unpredictable" -> {
        arguments.subList(1, arguments.size()).forEach(expressions::effect);
        yield expressions.valueAs(arguments.getFirst(), result, into);
      }
      case "constant_p" -> foldedOr(call, 0);
      case "object_size", "dynamic_object_size" -> {
        Expr kind = expressions.folded(arguments.get(1));
        yield foldedOr(call, kind instanceof Expr.Constant(long value, _) && value >= 2 ? 0 : -1);
      }
      case "unreachable" -> {
        lowering.flow.end(new Terminator.Unreachable());
        yield Values.NOTHING;
      }
      case "assume" -> {
        Expr truth = expressions.valueAs(arguments.getFirst(), Type.BOOL);
        lowering.flow.emit(new Instruction.Assume(truth, lowering.span(call)));
        yield Values.NOTHING;
      }
      case "prefetch" -> {
        arguments.forEach(expressions::effect);
        yield Values.NOTHING;
      }
      case "va_start", "c23_va_start" -> argumentList("va_start", arguments.subList(0, 1), call);
      case "va_copy", "va_end" -> argumentList(name, arguments, call);
      case "alloca", "alloca_with_align", "alloca_uninitialized" ->
          arguments.isEmpty() || !(type instanceof Type.Pointer) ? null : allocate(call, type);
      case "bswap16", "bswap32", "bswap64" -> swapBytes(arguments.getFirst(), (Type.Int) type);
      case "return_address", "frame_address", "extract_return_addr", "thread_pointer" ->
          lowering.anyValue(type, expressions.values(arguments, call), call);
      case "trap", "abort", "exit", "_exit", "_Exit", "abs", "labs", "llabs", "putchar" -> null;
      default -> other(name, call, type);
    };
  }

  private @Nullable Expr other(String name, Node call, Type type) {
    Matcher checked = CHECKED_ARITHMETIC.matcher(name);
    if (checked.matches()) {
      return checkedArithmetic(checked.group(1), call);
    }
    List<Node> arguments = call.arguments();
    if (ZERO_COUNT.matcher(PREFIX + name).matches()) {
      Expr argument = lowering.expressions.folded(arguments.getFirst());
      boolean isKnown = argument instanceof Expr.Constant(long value, _) && value != 0;
      return isKnown ? lowering.expressions.folded(call) : null;
    }
    boolean takesPointers =
        arguments.stream().anyMatch(a -> lowering.typeOf(a).ir() instanceof Type.Pointer);
    if (takesPointers || type instanceof Type.Pointer) {
      boolean literal = arguments.stream().allMatch(a -> a.written().syntax() == Syntax.STRING);
      return literal ? lowering.expressions.folded(call) : null;
    }
    List<Expr> values = lowering.expressions.values(arguments, call);
    boolean constant =
        values.stream()
            .allMatch(v -> v instanceof Expr.Constant || v instanceof Expr.FloatConstant);
    Expr folded = constant ? lowering.expressions.folded(call) : null;
    return folded != null ? folded : lowering.anyValue(type, values, call);
  }

  private Expr foldedOr(Node call, long otherwise) {
    Expr folded = lowering.expressions.folded(call);
    return folded != null ? folded : Values.constant(otherwise, lowering.typeOf(call).ir());
  }

  /** An operation on {@code va_list}s, as a call of a library function given their addresses. */
  Expr argumentList(String operation, List<Node> lists, Node node) {
    List<Expr> addresses = lists.stream().map(this::addressOfList).toList();
    List<Type> parameters = addresses.stream().map(Expr::type).toList();
    Signature function =
        new Signature(PREFIX + operation, operation, List.of(operation), parameters, List.of());
    Type result = lowering.typeOf(node).ir();
    return lowering.calls.emit(
        new Callee.Direct(function), addresses, result, null, false, lowering.span(node));
  }

  /** Where the target makes {@code va_list} an array, it has decayed to its address already. */
  private Expr addressOfList(Node list) {
    return list.isLvalue()
        ? lowering.places.addressOf(list, lowering.places.pointerTo(lowering.typeOf(list).ir()))
        : lowering.expressions.value(list);
  }

  private Expr allocate(Node call, Type type) {
    Expr size = lowering.expressions.value(call.operand(1));
    Variable pointer = lowering.flow.temporary(type);
    Type.Int bytes = new Type.Int(Byte.SIZE, false);
    lowering.flow.emit(
        new Instruction.Allocate(
            pointer, bytes, size, Instruction.Storage.STACK, lowering.span(call)));
    return pointer;
  }

  private Expr swapBytes(Node argument, Type.Int type) {
    Expr value = lowering.expressions.valueAs(argument, type);
    if (!(value instanceof Variable)) {
      value = lowering.expressions.snapshot(value, argument);
    }
    Expr swapped = Values.zero(type);
    for (int bit = 0; bit < type.bits(); bit += Byte.SIZE) {
      Expr low = Values.wrapping(BinaryOp.SHIFT_RIGHT, value, Values.constant(bit, type));
      Expr moved =
          Values.wrapping(
              BinaryOp.SHIFT_LEFT,
              Values.wrapping(BinaryOp.AND, low, Values.constant(0xff, type)),
              Values.constant(type.bits() - Byte.SIZE - bit, type));
      swapped = Values.wrapping(BinaryOp.OR, swapped, moved);
    }
    return swapped;
  }

  /** Computes in a type twice as wide, where even a product that wraps cannot seem to fit. */
  private Expr checkedArithmetic(String operation, Node call) {
    List<Expr> values = lowering.expressions.values(call.arguments(), call);
    Type type = lowering.typeOf(call.operand(3)).element().ir();
    long size =
        Math.max(
            Type.sizeOf(type),
            Math.max(Type.sizeOf(values.get(0).type()), Type.sizeOf(values.get(1).type())));
    Type.Int wide = new Type.Int((int) size * 2 * Byte.SIZE, true);
    BinaryOp op =
        switch (operation) {
          case "add" -> BinaryOp.ADD;
          case "sub" -> BinaryOp.SUBTRACT;
          default -> BinaryOp.MULTIPLY;
        };
    Expr exact =
        lowering.expressions.snapshot(
            Values.wrapping(op, Values.cast(values.get(0), wide), Values.cast(values.get(1), wide)),
            call);
    Expr stored = Values.cast(exact, type);
    lowering.places.write(Places.at(values.get(2), type), stored, call);
    return Values.wrapping(BinaryOp.NOT_EQUAL, exact, Values.cast(stored, wide));
  }
}
