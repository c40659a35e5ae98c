package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Bound;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.SpecExpr.Conditional;
import dev.vigil.spec.SpecExpr.Deref;
import dev.vigil.spec.SpecExpr.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the calls in a contract's expressions mean. */
final class Functions {
  /** The upper bound of a range that runs to the end of its object. */
  static final SpecExpr END = new SpecExpr.Literal(Long.MAX_VALUE);

  private static final Map<String, Kind> BUILT_IN = builtIn();
  private static final Set<String> DERIVED =
      Set.of("\\old", "\\at", "\\fresh", "\\global", "\\field", "\\min", "\\max", "\\abs");

  private Functions() {}

  private static Map<String, Kind> builtIn() {
    Map<String, Kind> kinds = new HashMap<>();
    for (Kind kind : Kind.values()) {
      kinds.put(kind.word, kind);
    }
    for (String word : List.of("valid_string", "valid_read_wstring", "valid_wstring")) {
      kinds.put(word, Kind.VALID_STRING);
    }
    kinds.put("wcslen", Kind.STRLEN);
    return Map.copyOf(kinds);
  }

  static boolean isKnown(String name) {
    return BUILT_IN.containsKey(name) || DERIVED.contains(name);
  }

  /** Whether the argument at this position is a bare name, and no expression. */
  static boolean takesWord(String name, int position) {
    return switch (name) {
      case "\\global" -> true;
      case "\\list", "\\field", "\\at" -> position == 1;
      default -> false;
    };
  }

  /** Null if the arguments do not suit the function. */
  static @Nullable SpecExpr apply(String name, List<SpecExpr> given) {
    Kind kind = BUILT_IN.get(name);
    if (kind != null) {
      return builtin(
          kind,
          given.stream().map(it -> it instanceof Deref(SpecExpr.Range all) ? all : it).toList());
    }
    SpecExpr first = given.getFirst();
    SpecExpr last = given.getLast();
    String word = last instanceof Bound(String it) ? it : "";
    return switch (name + given.size()) {
      case "\\old1" -> new SpecExpr.Old(first);
      case "\\at2" ->
          switch (word) {
            case "Pre", "Old" -> new SpecExpr.Old(first);
            case "Here", "Post" -> first;
            default -> null;
          };
      case "\\fresh1" -> new SpecExpr.Fresh(first);
      case "\\fresh2" -> new Builtin(Kind.ALLOCATED, first, last);
      case "\\global1" -> new SpecExpr.Global(word);
      case "\\field2" -> new SpecExpr.Field(first, word);
      case "\\min2" -> new Conditional(new Binary(BinaryOp.LESS, first, last), first, last);
      case "\\max2" -> new Conditional(new Binary(BinaryOp.LESS, first, last), last, first);
      case "\\abs1" ->
          new Conditional(
              new Binary(BinaryOp.LESS, first, SpecExpr.Literal.FALSE), negate(first), first);
      default -> null;
    };
  }

  private static @Nullable SpecExpr builtin(Kind kind, List<SpecExpr> arguments) {
    if (kind != Kind.SEPARATED || arguments.size() < 2) {
      return arguments.size() == kind.arity ? new Builtin(kind, arguments) : null;
    }
    List<SpecExpr> pairs = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      for (SpecExpr other : arguments.subList(i + 1, arguments.size())) {
        pairs.add(new Builtin(kind, arguments.get(i), other));
      }
    }
    return SpecExpr.all(pairs);
  }

  /** The JDK's methods that JML may call, in terms of the ghost parts that its specs keep. */
  static @Nullable SpecExpr getter(SpecExpr object, String method) {
    return switch (method) {
      case "length" -> new Builtin(Kind.LENGTH, object);
      case "size", "isPresent" -> new Deref(new SpecExpr.Member(object, method));
      case "isEmpty" -> new SpecExpr.Member(object, Binder.IS_EMPTY);
      default -> null;
    };
  }

  /** That there is a string at the pointer, in ACSL that needs no header's definitions. */
  static SpecExpr endsInZero(SpecExpr pointer, String name) {
    SpecExpr end = new Bound(name);
    SpecExpr body =
        SpecExpr.all(
            List.of(
                new Binary(BinaryOp.GREATER_EQUAL, end, SpecExpr.Literal.FALSE),
                new Builtin(
                    Kind.VALID_READ, new SpecExpr.Range(pointer, SpecExpr.Literal.FALSE, end)),
                new Binary(
                    BinaryOp.EQUAL, new SpecExpr.Index(pointer, end), SpecExpr.Literal.FALSE)));
    return new SpecExpr.Not(new SpecExpr.Forall(name, false, new SpecExpr.Not(body)));
  }

  /** Takes {@link #endsInZero} for what it is. */
  static SpecExpr asString(SpecExpr exists, SpecExpr body, String name) {
    return body instanceof Binary(_, _, SpecExpr.Not(SpecExpr.Not(Binary last)))
            && last.left() instanceof SpecExpr.Index(SpecExpr pointer, _)
            && exists.equals(endsInZero(pointer, name))
        ? new Builtin(Kind.VALID_STRING, pointer)
        : exists;
  }

  static SpecExpr negate(SpecExpr operand) {
    return operand instanceof SpecExpr.Literal(long value) && value != Long.MIN_VALUE
        ? new SpecExpr.Literal(-value)
        : new Binary(BinaryOp.SUBTRACT, SpecExpr.Literal.FALSE, operand);
  }

  static boolean isLvalue(SpecExpr expr) {
    return expr instanceof Deref
        || expr instanceof SpecExpr.Field
        || expr instanceof SpecExpr.Index
        || expr instanceof SpecExpr.Global;
  }
}
