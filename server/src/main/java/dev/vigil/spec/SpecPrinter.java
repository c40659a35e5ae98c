package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.spec.SpecExpr.AddressOf;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.SpecExpr.Deref;
import dev.vigil.spec.SpecExpr.Field;
import dev.vigil.spec.SpecExpr.Kind;
import dev.vigil.spec.SpecExpr.Literal;
import dev.vigil.spec.SpecExpr.Not;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes expressions in the notation that the parser reads, with few parentheses. */
public final class SpecPrinter {
  private static final int QUANTIFIER = -2;
  private static final int CONDITIONAL = -1;
  private static final int IMPLICATION = 0;
  private static final int UNARY = 11;
  private static final int POSTFIX = 12;

  private record Text(String text, int precedence) {}

  private final Notation notation;
  private final List<String> parameters;
  private final Predicate<SpecExpr> isPointer;

  /**
   * @param parameters their names; a Java receiver is {@code this}
   * @param isPointer tells the values for which zero is written as null
   */
  public SpecPrinter(Notation notation, List<String> parameters, Predicate<SpecExpr> isPointer) {
    this.notation = notation;
    this.parameters = parameters;
    this.isPointer = isPointer;
  }

  /** Without types, null is written as zero unless it is {@code Cast(pointer type, Literal(0))}. */
  public static String print(SpecExpr expr, Notation notation, List<String> parameters) {
    return new SpecPrinter(notation, parameters, _ -> false).print(expr);
  }

  /** For conditions on the inputs or the result of a function. */
  public static SpecPrinter of(Program program, Function function) {
    Typing typing = Typing.of(program, function);
    return new SpecPrinter(
        Notation.of(program),
        function.body().parameters().stream().map(Variable::name).toList(),
        expr -> typing.typeOf(expr) instanceof Type.Pointer);
  }

  public String print(SpecExpr expr) {
    return text(expr).text();
  }

  private String at(int precedence, SpecExpr expr) {
    Text text = text(expr);
    return text.precedence() < precedence ? "(" + text.text() + ")" : text.text();
  }

  private Text text(SpecExpr expr) {
    return switch (expr) {
      case Literal(long value) -> new Text(Long.toString(value), value < 0 ? UNARY : POSTFIX);
      case SpecExpr.Parameter(int position) ->
          atom(position < parameters.size() ? parameters.get(position) : "arg" + position);
      case SpecExpr.Rest _ -> atom("...");
      case SpecExpr.Result _ -> atom("\\result");
      case SpecExpr.Global(String name) ->
          notation == Notation.FILE ? atom("\\global(" + name + ")") : atom(name);
      case SpecExpr.Bound(String name) -> atom(name);
      case SpecExpr.Informal(String text) -> new Text(text, QUANTIFIER);
      case SpecExpr.GlobalAddress(String name) -> new Text("&" + name, UNARY);
      case Deref(SpecExpr.Member(SpecExpr object, String name)) when notation == Notation.JML ->
          atom(at(POSTFIX, object) + "." + name + "()");
      case Deref(SpecExpr pointer) -> prefix("*", pointer);
      case AddressOf(SpecExpr lvalue) -> prefix("&", lvalue);
      case SpecExpr.Member(SpecExpr object, String name) -> atom(at(POSTFIX, object) + "." + name);
      case Field field -> field(field);
      case SpecExpr.Index(SpecExpr array, SpecExpr index) ->
          atom(at(POSTFIX, array) + "[" + print(index) + "]");
      case SpecExpr.Old(SpecExpr value) -> atom("\\old(" + print(value) + ")");
      case SpecExpr.Fresh(SpecExpr value) -> atom("\\fresh(" + print(value) + ")");
      case SpecExpr.Declared(SpecExpr value, String name) ->
          new Text(at(POSTFIX, value) + " instanceof " + name, ExpressionParser.precedence("<"));
      case Not(SpecExpr.Forall(String name, boolean isLong, Not(SpecExpr body))) ->
          quantifier("\\exists", name, isLong, body);
      case Not(Not(SpecExpr operand)) when isTruth(operand) -> text(operand);
      case Not(Binary(BinaryOp op, SpecExpr left, SpecExpr right)) when op.isComparison() ->
          text(new Binary(op.opposite(), left, right));
      case Not(SpecExpr operand) when isPointer.test(operand) ->
          text(new Binary(BinaryOp.EQUAL, operand, Literal.FALSE));
      case Not(SpecExpr operand) -> prefix("!", operand);
      case Binary binary -> binary(binary);
      case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
          new Text(
              at(IMPLICATION + 1, premise) + " ==> " + at(IMPLICATION, conclusion), IMPLICATION);
      case SpecExpr.Conditional(SpecExpr condition, SpecExpr ifTrue, SpecExpr ifFalse) ->
          new Text(at(1, condition) + " ? " + at(1, ifTrue) + " : " + at(1, ifFalse), CONDITIONAL);
      case SpecExpr.Cast(Type.Pointer _, Literal(long value)) when value == 0 -> atom(nullWord());
      case SpecExpr.Cast(Type type, Literal(long bits)) when type.equals(Numbers.UNSIGNED_LONG) ->
          atom(Long.toUnsignedString(bits));
      case SpecExpr.Cast(Type type, SpecExpr operand) ->
          prefix("(" + TypeNames.of(type, notation) + ")", operand);
      case SpecExpr.Range(SpecExpr pointer, SpecExpr from, SpecExpr to) -> {
        int sum = ExpressionParser.precedence("+");
        yield new Text(at(sum, pointer) + " + (" + print(from) + " .. " + print(to) + ")", sum);
      }
      case SpecExpr.Forall(String name, boolean isLong, SpecExpr body) ->
          quantifier("\\forall", name, isLong, body);
      case Builtin builtin -> builtin(builtin);
    };
  }

  private Text quantifier(String word, String name, boolean isLong, SpecExpr body) {
    return notation == Notation.JML
        ? atom("(" + word + (isLong ? " long " : " int ") + name + "; " + print(body) + ")")
        : new Text(word + " integer " + name + "; " + print(body), QUANTIFIER);
  }

  private Text field(Field field) {
    if (field.object() instanceof Deref(SpecExpr pointer)) {
      return atom(at(POSTFIX, pointer) + "->" + field.name());
    }
    String object = at(POSTFIX, field.object());
    return notation == Notation.FILE
        ? atom("\\field(" + object + ", " + field.name() + ")")
        : atom(object + "." + field.name());
  }

  private Text builtin(Builtin builtin) {
    SpecExpr first = builtin.arguments().getFirst();
    Kind kind = builtin.kind();
    if (notation == Notation.JML && kind == Kind.LENGTH) {
      return atom(at(POSTFIX, first) + ".length");
    }
    if (notation == Notation.JML && (kind == Kind.VALID || kind == Kind.VALID_READ)) {
      return first instanceof SpecExpr.Range(SpecExpr array, _, SpecExpr to)
          ? text(new Binary(BinaryOp.LESS, to, new Builtin(Kind.LENGTH, array)))
          : new Text(at(UNARY, first) + " != null", ExpressionParser.precedence("!="));
    }
    return atom(
        builtin.arguments().stream()
            .map(this::print)
            .collect(Collectors.joining(", ", kind.word + "(", ")")));
  }

  private Text binary(Binary binary) {
    BinaryOp op = binary.op();
    if (binary.left() instanceof Not(Not(SpecExpr left))
        && binary.right() instanceof Not(Not(SpecExpr right))
        && (op == BinaryOp.AND || op == BinaryOp.OR)) {
      String sign = op.symbol + op.symbol;
      int level = ExpressionParser.precedence(sign);
      return new Text(at(level, left) + " " + sign + " " + at(level, right), level);
    }
    if (op == BinaryOp.SUBTRACT && binary.left().equals(Literal.FALSE)) {
      return new Text("-" + at(POSTFIX, binary.right()), UNARY);
    }
    int level = ExpressionParser.precedence(op.symbol);
    if (op == BinaryOp.ADD
        && binary.right() instanceof Literal(long value)
        && value < 0
        && value != Long.MIN_VALUE) {
      return binary(new Binary(BinaryOp.SUBTRACT, binary.left(), new Literal(-value)));
    }
    // ACSL would read a comparison of comparisons as a chain.
    int tighter = op.isComparison() ? ExpressionParser.precedence("<<") : level;
    String right =
        op.isComparison() && binary.right().equals(Literal.FALSE) && isPointer.test(binary.left())
            ? nullWord()
            : at(Math.max(tighter, level + 1), binary.right());
    return new Text(at(tighter, binary.left()) + " " + op.symbol + " " + right, level);
  }

  private String nullWord() {
    return notation == Notation.JML ? "null" : "\\null";
  }

  private static boolean isTruth(SpecExpr expr) {
    return switch (expr) {
      case Binary(BinaryOp op, SpecExpr left, SpecExpr right) ->
          op.isComparison()
              || ((op == BinaryOp.AND || op == BinaryOp.OR) && isTruth(left) && isTruth(right));
      case Builtin(Kind kind, _) -> kind != Kind.STRLEN && kind != Kind.LENGTH;
      case Not _, SpecExpr.Implies _, SpecExpr.Forall _, SpecExpr.Declared _ -> true;
      default -> false;
    };
  }

  private Text prefix(String sign, SpecExpr operand) {
    return new Text(sign + at(UNARY, operand), UNARY);
  }

  private static Text atom(String text) {
    return new Text(text, POSTFIX);
  }
}
