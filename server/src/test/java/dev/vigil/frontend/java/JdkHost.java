package dev.vigil.frontend.java;

import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Host;
import dev.vigil.ir.interpreter.Interpreter;
import dev.vigil.ir.interpreter.ManagedArray;
import dev.vigil.ir.interpreter.ManagedObject;
import dev.vigil.ir.interpreter.Stop;
import dev.vigil.ir.interpreter.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** As much of the JDK as the differential tests use. */
final class JdkHost implements Host {
  private static final Type.Instance STRING =
      new Type.Instance("java.lang.String", Set.of("java.lang.String", "java.lang.Object"));
  private static final Signature TO_STRING =
      new Signature("java.lang.Object.toString()", "toString", List.of(), List.of(), List.of());

  private record Box(Primitive type, Value value) {}

  private record Failure(Value message, List<Value> suppressed) {}

  private final Map<Box, Value> smallBoxes = new HashMap<>();
  private final Map<Value, Integer> monitors = new HashMap<>();
  private Interpreter interpreter;

  @Override
  public Value call(Interpreter running, Signature function, List<Value> arguments, Type result) {
    interpreter = running;
    Value first = arguments.isEmpty() ? null : arguments.getFirst();
    String symbol = function.symbol();
    if (function.specNames().contains("java.lang.Throwable.new")) {
      Value message = arguments.size() > 1 ? arguments.get(1) : Value.ZERO;
      object(first).payload = new Failure(message, new ArrayList<>());
      return null;
    }
    if (function.name().equals("valueOf") && Primitive.of(result) != null) {
      return box(new Box(Primitive.of(result), first), result);
    }
    if (function.name().endsWith("Value") && object(first).payload instanceof Box box) {
      return box.value();
    }
    return switch (symbol) {
      case "java.lang.String.concatenate" -> {
        StringBuilder joined = new StringBuilder();
        for (int i = 0; i < arguments.size(); i++) {
          joined.append(
              print(
                  Primitive.of(function.parameters().get(i)),
                  function.parameters().get(i),
                  arguments.get(i)));
        }
        yield string(joined.toString());
      }
      case "java.lang.String.valueOf(java.lang.Object)" ->
          first.isTrue() ? interpreter.callVirtual(TO_STRING, arguments, result) : string("null");
      case "java.lang.Object.toString()" -> string(text(first));
      case "java.lang.String.equals(java.lang.Object)" ->
          Value.of(
              arguments.get(1).isTrue() && text(first).equals(object(arguments.get(1)).payload));
      case "java.lang.String.length()" -> Value.of(text(first).length());
      case "java.lang.Enum.name()" -> enumField(first, "name");
      case "java.lang.Enum.ordinal()" -> enumField(first, "ordinal");
      case "java.lang.Throwable.getMessage()" -> failure(first).message();
      case "java.lang.Throwable.addSuppressed(java.lang.Throwable)" -> {
        failure(first).suppressed().add(arguments.get(1));
        yield null;
      }
      case "java.lang.Throwable.getSuppressed()" -> array(failure(first).suppressed(), result);
      case "java.lang.Object.monitorEnter", "java.lang.Object.monitorExit" -> {
        monitors.merge(first, symbol.endsWith("Enter") ? 1 : -1, Integer::sum);
        yield null;
      }
      case "java.lang.Thread.holdsLock(java.lang.Object)" ->
          Value.of(monitors.getOrDefault(first, 0) != 0);
      case "java.lang.Object.<init>()" -> null;
      default -> throw Stop.notModelled(function.name() + " has no body");
    };
  }

  String text(Value reference) {
    if (!reference.isTrue()) {
      return "null";
    }
    return switch (object(reference).payload) {
      case String text -> text;
      case Box box -> print(box.type(), box.type().type, box.value());
      case null, default -> text(enumField(reference, "name"));
    };
  }

  private String print(Primitive primitive, Type type, Value value) {
    if (type instanceof Type.Pointer) {
      return text(value);
    }
    return switch (primitive) {
      case BOOLEAN -> String.valueOf(value.isTrue());
      case CHAR -> String.valueOf((char) value.asLong());
      case FLOAT -> String.valueOf((float) value.asDouble());
      case DOUBLE -> String.valueOf(value.asDouble());
      default -> String.valueOf(value.asLong());
    };
  }

  private Value box(Box box, Type type) {
    boolean isShared =
        box.type().type instanceof Type.Int && (byte) box.value().asLong() == box.value().asLong();
    return isShared
        ? smallBoxes.computeIfAbsent(box, _ -> holding(Symbols.classOf(type), box))
        : holding(Symbols.classOf(type), box);
  }

  private Value string(String text) {
    return holding(STRING, text);
  }

  private Value holding(Type.Instance type, Object payload) {
    ManagedObject object = interpreter.memory().newObject(type);
    object.payload = payload;
    return object.pointer();
  }

  private Value array(List<Value> values, Type type) {
    Type element = ((Type.Array) ((Type.Pointer) type).target()).element();
    ManagedArray array = interpreter.memory().newArray(element, values.size());
    for (int i = 0; i < values.size(); i++) {
      array.set(i, values.get(i));
    }
    return array.pointer();
  }

  private Value enumField(Value constant, String name) {
    return object(constant).get(Symbols.field("java.lang.Enum", name), Type.INT);
  }

  private Failure failure(Value exception) {
    ManagedObject object = object(exception);
    if (object.payload == null) {
      object.payload = new Failure(Value.ZERO, new ArrayList<>());
    }
    return (Failure) object.payload;
  }

  private ManagedObject object(Value reference) {
    return interpreter.memory().at(reference, ManagedObject.class);
  }
}
