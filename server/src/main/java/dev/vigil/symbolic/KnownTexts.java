package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes the library's string functions on known texts, of which specs give only bounds. */
final class KnownTexts {
  private static final int MAX_LENGTH = 4096;
  private static final int MAX_BYTES = 128;
  private static final Set<String> SEARCHES = Set.of("strchr", "strrchr", "strstr", "strcmp");
  private static final Type CHAR = new Type.Int(Character.SIZE, false);

  private final Run run;
  private final Map<Term, String> made = new HashMap<>();

  KnownTexts(Run run) {
    this.run = run;
  }

  /** What the call returns; null if that is left to its spec. */
  @Nullable Term resultOf(State state, Calls.Call call) {
    if (call.arguments().isEmpty() || call.result().equals(Type.VOID)) {
      return null;
    }
    if (!run.environment.isManaged()) {
      return SEARCHES.contains(call.callee().name()) ? search(state, call) : null;
    }
    String name = call.callee().name();
    if (!call.callee().specNames().contains("java.lang.String." + name)) {
      return null;
    }
    List<Object> operands = new ArrayList<>();
    for (Argument argument : call.arguments()) {
      Object operand = operand(argument);
      if (operand == null) {
        return null;
      }
      operands.add(operand);
    }
    int bits = Run.bitsOf(call.result());
    return switch (compute(name, operands)) {
      case Boolean truth -> Terms.truth(truth);
      case Integer number -> Term.constant(number, bits);
      case String text when text.length() <= MAX_LENGTH -> string(text, call, operands.getFirst());
      case null, default -> null;
    };
  }

  private @Nullable Term search(State state, Calls.Call call) {
    Term start = call.values().getFirst();
    Term sought = call.values().getLast();
    String text = bytesAt(state, start);
    String part =
        sought.isConstant() ? "" + (char) (sought.value() & 0xFF) : bytesAt(state, sought);
    if (text == null
        || part == null
        || (sought.isConstant() != call.callee().name().endsWith("chr"))) {
      return null;
    }
    if (call.callee().name().equals("strcmp")) {
      return Term.constant(Integer.signum(text.compareTo(part)), Run.bitsOf(call.result()));
    }
    String ended = text + '\0';
    int found =
        call.callee().name().equals("strrchr") ? ended.lastIndexOf(part) : ended.indexOf(part);
    return found < 0 ? Term.constant(0, start.bits()) : Terms.add(start, found);
  }

  /** The C string at an address, if each of its bytes is constant. */
  private @Nullable String bytesAt(State state, Term pointer) {
    StringBuilder text = new StringBuilder();
    while (Logic.isObject(pointer.base()) && text.length() < MAX_BYTES) {
      Term next = run.memory.peek(state, state.heap, Terms.add(pointer, text.length()), 1);
      if (!next.isConstant()) {
        return null;
      }
      if (next.value() == 0) {
        return text.toString();
      }
      text.append((char) (next.value() & 0xFF));
    }
    return null;
  }

  private @Nullable String textAt(Term pointer) {
    return run.environment.statics.itemAt(pointer) instanceof Statics.Text(String text, _)
        ? text
        : made.get(pointer);
  }

  private @Nullable Object operand(Argument argument) {
    Term value = argument.value();
    if (argument.type() instanceof Type.Pointer) {
      return textAt(value);
    }
    if (!value.isConstant()) {
      return null;
    }
    if (argument.type().equals(CHAR)) {
      return (char) value.value();
    }
    if (argument.type().equals(Type.BOOL)) {
      return value.value() != 0;
    }
    return argument.type().equals(Type.INT) ? (Object) (int) value.value() : null;
  }

  private static @Nullable Object compute(String name, List<Object> operands) {
    if (name.equals("concatenate") || (name.equals("valueOf") && operands.size() == 1)) {
      return String.join("", operands.stream().map(Object::toString).toList());
    }
    if (!(operands.getFirst() instanceof String text)) {
      return null;
    }
    return switch (operands.getLast()) {
      case String _ when operands.size() == 1 -> ofOne(name, text);
      case String other when operands.size() == 2 -> ofTwo(name, text, other);
      case Integer at when operands.size() == 2 -> atIndex(name, text, at);
      case Integer to
          when name.equals("substring")
              && operands.get(1) instanceof Integer from
              && 0 <= from
              && from <= to
              && to <= text.length() ->
          text.substring(from, to);
      default -> null;
    };
  }

  private static @Nullable Object ofOne(String name, String text) {
    return switch (name) {
      case "hashCode" -> text.hashCode();
      case "isBlank" -> text.isBlank();
      case "toString" -> text;
      case "trim" -> text.trim();
      default -> null;
    };
  }

  private static @Nullable Object ofTwo(String name, String text, String other) {
    return switch (name) {
      case "equals", "contentEquals" -> text.equals(other);
      case "equalsIgnoreCase" -> text.equalsIgnoreCase(other);
      case "startsWith" -> text.startsWith(other);
      case "endsWith" -> text.endsWith(other);
      case "contains" -> text.contains(other);
      case "indexOf" -> text.indexOf(other);
      case "lastIndexOf" -> text.lastIndexOf(other);
      case "compareTo" -> text.compareTo(other);
      case "concat" -> text + other;
      default -> null;
    };
  }

  private static @Nullable Object atIndex(String name, String text, int at) {
    return switch (name) {
      case "charAt" -> at >= 0 && at < text.length() ? (Object) (int) text.charAt(at) : null;
      case "substring" -> at >= 0 && at <= text.length() ? text.substring(at) : null;
      case "indexOf" -> text.indexOf(at);
      case "lastIndexOf" -> text.lastIndexOf(at);
      default -> null;
    };
  }

  /** A method that changes nothing returns its receiver; any other result is a new object. */
  private @Nullable Term string(String text, Calls.Call call, Object receiver) {
    if (text.equals(receiver) && !call.callee().name().equals("concatenate")) {
      return call.values().getFirst();
    }
    if (text.isEmpty() || !(call.result() instanceof Type.Pointer(Type type, _))) {
      return null;
    }
    Term string =
        run.objects.create(Storage.Kind.MANAGED, type, "", Logic.number(text.length())).base;
    made.put(string, text);
    return string;
  }
}
