package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Deref;
import dev.vigil.spec.SpecExpr.Literal;
import dev.vigil.spec.SpecExpr.Not;
import dev.vigil.spec.SpecExpr.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the expressions of one contract, with C's precedence and ACSL's additions to it. */
final class ExpressionParser {
  private static final int MAX_OPERANDS = 500;

  /** Stands for the pointer of {@code (a .. b)} until that is added to one. */
  private static final SpecExpr NO_POINTER = new SpecExpr.Informal("..");

  private final Tokens tokens;
  private final Names names;
  private final List<String> bound = new ArrayList<>();
  private int operands;

  ExpressionParser(Tokens tokens, Names names) {
    this.tokens = tokens;
    this.names = names;
  }

  SpecExpr expression() {
    operands = 0;
    SpecExpr expr = whole();
    if (expr.contains(NO_POINTER::equals)) {
      throw tokens.error("a range (a .. b) must be added to a pointer");
    }
    return expr;
  }

  /** An expression, or {@code ...} for the arguments that have no name. */
  SpecExpr argument() {
    return tokens.accept("...") ? new SpecExpr.Rest(names.parameters().size()) : expression();
  }

  /** An entry of an {@code assigns} clause, as {@link Contract#assigns} has it. */
  SpecExpr assigned() {
    if (names.notation() == Notation.FILE && tokens.accept("*")) {
      return argument();
    }
    return switch (expression()) {
      case Deref(Range(SpecExpr pointer, _, SpecExpr to)) when to.equals(Functions.END) -> pointer;
      case Deref(Range range) -> range;
      case SpecExpr.Result result -> result;
      case SpecExpr lvalue when Functions.isLvalue(lvalue) -> new SpecExpr.AddressOf(lvalue);
      default -> throw tokens.error("only memory can be assigned, as in *p or p[0 .. n - 1]");
    };
  }

  private SpecExpr whole() {
    SpecExpr condition = implication();
    while (tokens.peek().equals("<==>") || tokens.peek().equals("<=!=>")) {
      BinaryOp op = tokens.next().equals("<==>") ? BinaryOp.EQUAL : BinaryOp.NOT_EQUAL;
      condition = new Binary(op, new Not(condition), new Not(implication()));
    }
    if (!tokens.accept("?")) {
      return condition;
    }
    SpecExpr ifTrue = whole();
    tokens.expect(":");
    return new SpecExpr.Conditional(condition, ifTrue, whole());
  }

  private SpecExpr implication() {
    SpecExpr left = binary(1);
    if (tokens.accept("<==")) {
      return new SpecExpr.Implies(binary(1), left);
    }
    return tokens.accept("==>") ? new SpecExpr.Implies(left, implication()) : left;
  }

  private SpecExpr binary(int weakest) {
    SpecExpr left = unary();
    SpecExpr compared = null;
    while (precedence(tokens.peek()) >= weakest) {
      String sign = tokens.next();
      SpecExpr right = binary(precedence(sign) + 1);
      boolean orders = precedence(sign) == precedence("<") && names.notation() != Notation.FILE;
      left =
          orders && compared != null
              ? SpecExpr.and(left, combine(sign, compared, right))
              : combine(sign, left, right);
      compared = orders ? right : null;
    }
    return left;
  }

  static int precedence(String sign) {
    return switch (sign) {
      case "||", "^^" -> 1;
      case "&&" -> 2;
      case "|" -> 3;
      case "^" -> 4;
      case "&" -> 5;
      case "==", "!=" -> 6;
      case "<", "<=", ">", ">=" -> 7;
      case "<<", ">>" -> 8;
      case "+", "-" -> 9;
      case "*", "/", "%" -> 10;
      default -> 0;
    };
  }

  private static SpecExpr combine(String sign, SpecExpr left, SpecExpr right) {
    if (sign.equals("+")
        && right instanceof Range(SpecExpr pointer, SpecExpr from, SpecExpr to)
        && pointer.equals(NO_POINTER)) {
      return new Range(left, from, to);
    }
    for (BinaryOp op : BinaryOp.values()) {
      if (op.symbol.equals(sign)) {
        return new Binary(op, left, right);
      }
    }
    return switch (sign) {
      case "&&" -> SpecExpr.and(left, right);
      case "||" -> SpecExpr.or(left, right);
      default -> new Binary(BinaryOp.NOT_EQUAL, new Not(left), new Not(right));
    };
  }

  private SpecExpr unary() {
    if (++operands > MAX_OPERANDS) {
      throw tokens.error("an expression may have at most " + MAX_OPERANDS + " parts");
    }
    if (tokens.accept("!")) {
      return new Not(unary());
    }
    if (tokens.accept("*")) {
      return new Deref(unary());
    }
    if (tokens.accept("&")) {
      return address();
    }
    if (tokens.accept("+")) {
      return unary();
    }
    if (tokens.accept("-")) {
      return Functions.negate(unary());
    }
    if (tokens.accept("~")) {
      return new Binary(BinaryOp.SUBTRACT, new Literal(-1), unary());
    }
    Type type = parenthesizedType();
    if (type != null) {
      return type instanceof Type.Nothing ? unary() : new SpecExpr.Cast(type, unary());
    }
    SpecExpr expr = postfix(primary());
    return names.notation() == Notation.FILE && tokens.accept("instanceof")
        ? new SpecExpr.Declared(expr, tokens.qualifiedName("the name of a class"))
        : expr;
  }

  /** A global that exists only in contracts has no more than an address. */
  private SpecExpr address() {
    String following = tokens.peekSecond();
    boolean isGlobal =
        tokens.atWord()
            && !List.of("[", "->", ".").contains(following)
            && (names.notation() == Notation.FILE || names.variable(tokens.peek()).isEmpty());
    if (isGlobal) {
      return new SpecExpr.GlobalAddress(tokens.next());
    }
    SpecExpr operand = unary();
    if (!Functions.isLvalue(operand) && !(operand instanceof SpecExpr.Parameter)) {
      throw tokens.error("only what is in memory has an address");
    }
    return operand instanceof Deref(SpecExpr pointer) ? pointer : new SpecExpr.AddressOf(operand);
  }

  private SpecExpr postfix(SpecExpr start) {
    SpecExpr expr = start;
    while (++operands <= MAX_OPERANDS && List.of("->", ".", "[").contains(tokens.peek())) {
      expr =
          switch (tokens.next()) {
            case "->" -> new SpecExpr.Field(new Deref(expr), tokens.word("the name of a member"));
            case "." -> selection(expr);
            default -> subscript(expr);
          };
    }
    operands--;
    return expr;
  }

  private SpecExpr selection(SpecExpr object) {
    if (names.notation() == Notation.JML && tokens.accept("*")) {
      return new Deref(new Range(object, Literal.FALSE, Functions.END));
    }
    if (object instanceof Literal && !tokens.atWord()) {
      throw tokens.error("Vigil does not read floating-point numbers in a contract");
    }
    String name = tokens.word("the name of a member");
    if (names.notation() == Notation.FILE) {
      return new SpecExpr.Member(object, name);
    }
    if (!tokens.accept("(")) {
      return new SpecExpr.Field(object, name);
    }
    SpecExpr value = tokens.accept(")") ? Functions.getter(object, name) : null;
    if (value == null) {
      throw tokens.error("Vigil does not read calls of '" + name + "' in a contract");
    }
    return value;
  }

  private SpecExpr subscript(SpecExpr array) {
    boolean all = tokens.peek().equals("*") && tokens.peekSecond().equals("]");
    SpecExpr from = all || tokens.peek().equals("..") ? Literal.FALSE : whole();
    SpecExpr expr =
        tokens.accept(all ? "*" : "..")
            ? new Deref(new Range(array, from, tokens.peek().equals("]") ? Functions.END : whole()))
            : new SpecExpr.Index(array, from);
    tokens.expect("]");
    return expr;
  }

  private SpecExpr primary() {
    if (tokens.accept("(")) {
      SpecExpr inner = whole();
      inner = tokens.accept("..") ? new Range(NO_POINTER, inner, whole()) : inner;
      tokens.expect(")");
      return inner;
    }
    String token = tokens.peek();
    if (token.equals("\\forall") || token.equals("\\exists")) {
      return quantifier(tokens.next().equals("\\exists"));
    }
    if (tokens.accept("sizeof")) {
      Type type = parenthesizedType();
      return type != null && Type.sizeOf(type) >= 0
          ? new Literal(Type.sizeOf(type))
          : new SpecExpr.Member(unary(), Binder.SIZEOF);
    }
    if ((tokens.atWord() || token.startsWith("\\")) && tokens.peekSecond().equals("(")) {
      return call();
    }
    SpecExpr constant =
        switch (token) {
          case "\\result" -> new SpecExpr.Result();
          case "\\null", "null", "NULL", "\\false", "false" -> Literal.FALSE;
          case "\\true", "true" -> Literal.TRUE;
          default -> tokens.atWord() ? null : Numbers.parse(token);
        };
    if (constant != null) {
      tokens.next();
      return constant;
    }
    if (!tokens.atWord()) {
      throw token.startsWith("\\") && !token.equals("\\nothing")
          ? tokens.error("Vigil does not read '" + token + "'")
          : tokens.unexpected("an expression");
    }
    return named();
  }

  private SpecExpr named() {
    Tokens.Position start = tokens.position();
    StringBuilder name = new StringBuilder(tokens.next());
    while (true) {
      String text = name.toString();
      Optional<SpecExpr> value =
          bound.contains(text)
              ? Optional.of(new SpecExpr.Bound(text))
              : names.variable(text).or(() -> names.constant(text).map(it -> expand(text, it)));
      if (value.isPresent()) {
        return value.get();
      }
      if (names.notation() != Notation.JML || !tokens.accept(".")) {
        tokens.backTo(start);
        throw tokens.error(
            names.notation() == Notation.FILE
                ? "'" + name + "' is not a parameter; write &" + name + " for a global"
                : "'" + name + "' is not a variable or a constant that is known here");
      }
      name.append('.').append(tokens.next());
    }
  }

  /** Shares the count of operands, which thus ends a macro that names itself. */
  private SpecExpr expand(String name, String definition) {
    Tokens text = new Tokens(definition);
    ExpressionParser inner = new ExpressionParser(text, names);
    inner.operands = operands;
    try {
      SpecExpr value = inner.whole();
      text.expect("");
      operands = inner.operands;
      return value;
    } catch (Tokens.SyntaxError _) {
      throw tokens.error("Vigil cannot read the definition of '" + name + "'");
    }
  }

  private SpecExpr call() {
    Tokens.Position start = tokens.position();
    String name = tokens.next();
    if (!Functions.isKnown(name)) {
      tokens.backTo(start);
      throw tokens.error("Vigil does not read '" + name + "(...)' in a contract");
    }
    tokens.expect("(");
    List<SpecExpr> arguments = new ArrayList<>();
    do {
      arguments.add(
          Functions.takesWord(name, arguments.size())
              ? new SpecExpr.Bound(tokens.word("a name"))
              : whole());
    } while (tokens.accept(","));
    SpecExpr value = Functions.apply(name, arguments);
    if (value == null) {
      tokens.backTo(start);
      throw tokens.error("Vigil does not read '" + name + "' with these arguments");
    }
    tokens.expect(")");
    return value;
  }

  /** JML may put a range before the body: {@code \forall int i; range; body}. */
  private SpecExpr quantifier(boolean exists) {
    Type type = tokens.accept("integer") || tokens.accept("\\bigint") ? Type.LONG : type();
    if (!(type instanceof Type.Int(int bits, _))) {
      throw tokens.error("Vigil reads quantifiers over integers only");
    }
    boolean isLong = names.notation() == Notation.JML && bits > Integer.SIZE;
    List<String> variables = tokens.commaSeparated(() -> tokens.word("the name of a variable"));
    tokens.expect(";");
    bound.addAll(variables);
    SpecExpr body;
    try {
      body = whole();
      if (names.notation() == Notation.JML && tokens.accept(";")) {
        body = exists ? SpecExpr.and(body, whole()) : new SpecExpr.Implies(body, whole());
      }
    } finally {
      variables.forEach(_ -> bound.removeLast());
    }
    SpecExpr all = exists ? new Not(body) : body;
    for (String variable : variables.reversed()) {
      all = new SpecExpr.Forall(variable, isLong, all);
    }
    return exists ? Functions.asString(new Not(all), body, variables.getFirst()) : all;
  }

  /** Reads {@code (type)} if that comes next. {@code (integer)} changes nothing, and is void. */
  private @Nullable Type parenthesizedType() {
    if (!tokens.peek().equals("(")) {
      return null;
    }
    Tokens.Position start = tokens.position();
    tokens.next();
    boolean isValue = bound.contains(tokens.peek()) || names.parameters().contains(tokens.peek());
    Type type = isValue ? null : tokens.accept("integer") ? Type.VOID : type();
    if (type != null && tokens.accept(")")) {
      return type;
    }
    tokens.backTo(start);
    return null;
  }

  private @Nullable Type type() {
    List<String> words = new ArrayList<>();
    while (TypeNames.continues(words, tokens.peek()) && tokens.atWord()) {
      String word = tokens.next();
      if (!word.equals("const")) {
        words.add(word);
      }
    }
    Type type = words.isEmpty() ? null : names.type(String.join(" ", words)).orElse(null);
    while (type != null && tokens.accept("*")) {
      type = Typing.pointerTo(type);
    }
    return type;
  }
}
