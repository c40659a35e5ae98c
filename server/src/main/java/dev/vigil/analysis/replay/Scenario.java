package dev.vigil.analysis.replay;

import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.Typing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The state in which a function is called, and what the callees that are not run give. */
public final class Scenario {
  private static final long SCALARS = 4096;
  private static final long STRUCTS = 16;
  private static final long MOST_ELEMENTS = 1 << 20;

  /**
   * One place, and what it starts with.
   *
   * @param value the bits; a pointer is null if they are zero, and otherwise to a new, zeroed
   *     object
   * @param length of that object, in elements
   * @param text how many of them make up a string
   */
  record Setting(SpecExpr place, Type type, long value, long length, long text) {
    boolean isObject() {
      return type instanceof Type.Pointer && value != 0;
    }
  }

  record Reply(String callee, Type type, long value) {}

  final Program program;
  final Function function;
  final Typing typing;
  final List<Reply> replies = new ArrayList<>();
  private final Map<SpecExpr, Long> values = new LinkedHashMap<>();
  private final Map<SpecExpr, Long> lengths = new HashMap<>();
  private final Map<SpecExpr, Long> texts = new HashMap<>();
  private long largestNumber;

  public Scenario(Program program, Function function) {
    this.program = program;
    this.function = function;
    this.typing = Typing.of(program, function);
    for (Variable parameter : function.body().parameters()) {
      values.put(
          new SpecExpr.Parameter(parameter.index()),
          parameter.type() instanceof Type.Pointer ? 1L : 0L);
    }
  }

  /**
   * Says what one input is.
   *
   * @param place an lvalue, or the length of an array or string
   */
  public void set(SpecExpr place, Type type, long value) {
    long number = type instanceof Type.Int integer ? integer.normalize(value) : 0;
    if (place instanceof Builtin(SpecExpr.Kind kind, List<SpecExpr> arguments)) {
      follow(arguments.getFirst());
      (kind == SpecExpr.Kind.STRLEN ? texts : lengths)
          .merge(arguments.getFirst(), value, Math::max);
    } else {
      reach(place);
      values.put(place, value);
    }
    largestNumber = number < MOST_ELEMENTS ? Math.max(largestNumber, number) : largestNumber;
  }

  public void reply(String callee, Type type, long value) {
    replies.add(new Reply(callee, type, value));
  }

  /** Each comes after the pointers that lead to it. */
  List<Setting> settings() {
    List<Setting> settings = new ArrayList<>();
    values.forEach(
        (place, value) -> {
          Type type = typing.typeOf(place);
          boolean isReached =
              settings.stream()
                  .noneMatch(
                      it ->
                          it.type() instanceof Type.Pointer
                              && it.value() == 0
                              && place.contains(it.place()::equals));
          if (isReached) {
            type = type == null ? Type.LONG : type;
            long text = texts.getOrDefault(place, 0L);
            settings.add(new Setting(place, type, value, lengthOf(place, type, text), text));
          }
        });
    return settings;
  }

  /** A C function's inputs are taken to be as large as it needs. */
  private long lengthOf(SpecExpr pointer, Type type, long text) {
    if (program.implicitException().isPresent()) {
      return lengths.getOrDefault(pointer, 0L);
    }
    boolean isSmall =
        type instanceof Type.Pointer(Type target, _) && Type.sizeOf(target) <= Long.BYTES;
    return Math.max(
        Math.max(text + 1, lengths.getOrDefault(pointer, 0L)),
        isSmall ? SCALARS + largestNumber : STRUCTS);
  }

  private void reach(SpecExpr place) {
    switch (place) {
      case SpecExpr.Deref(SpecExpr pointer) -> follow(pointer);
      case SpecExpr.Field(SpecExpr object, _) -> follow(object);
      case SpecExpr.Index(SpecExpr array, SpecExpr index) -> {
        follow(array);
        if (index instanceof SpecExpr.Literal(long position) && position < MOST_ELEMENTS) {
          lengths.merge(array, position + 1, Math::max);
        }
      }
      default -> {}
    }
  }

  private void follow(SpecExpr object) {
    if (object instanceof SpecExpr.Cast
        || object instanceof SpecExpr.Binary
        || object instanceof SpecExpr.AddressOf
        || object instanceof SpecExpr.Member) {
      follow(object.operands().getFirst());
      return;
    }
    reach(object);
    if (typing.typeOf(object) instanceof Type.Pointer) {
      values.putIfAbsent(object, 1L);
    }
  }
}
