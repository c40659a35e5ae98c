package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import java.util.List;

/** Reads the expressions of one spec, with C's precedence. */
final class ExpressionParser {
  private static final int MAX_OPERANDS = 500;

  private final Tokens tokens;
  private final List<String> parameters;
  private int operands;

  ExpressionParser(Tokens tokens, List<String> parameters) {
    this.tokens = tokens;
    this.parameters = parameters;
  }

  SpecExpr expression() {
    operands = 0;
    return binary(1);
  }

  /** An expression, or {@code ...} for the arguments that have no name. */
  SpecExpr argument() {
    return tokens.accept("...") ? new SpecExpr.Rest(parameters.size()) : expression();
  }

  private SpecExpr binary(int weakest) {
    SpecExpr left = unary();
    while (precedence(tokens.peek()) >= weakest) {
      String sign = tokens.next();
      left = combine(sign, left, binary(precedence(sign) + 1));
    }
    return left;
  }

  static int precedence(String sign) {
    return switch (sign) {
      case "||" -> 1;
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
    if (sign.equals("&&") || sign.equals("||")) {
      return combine(
          sign.substring(1),
          new SpecExpr.Not(new SpecExpr.Not(left)),
          new SpecExpr.Not(new SpecExpr.Not(right)));
    }
    for (BinaryOp op : BinaryOp.values()) {
      if (op.symbol.equals(sign)) {
        return new SpecExpr.Binary(op, left, right);
      }
    }
    throw new IllegalArgumentException(sign);
  }

  private SpecExpr unary() {
    if (++operands > MAX_OPERANDS) {
      throw tokens.error("an expression may have at most " + MAX_OPERANDS + " parts");
    }
    if (tokens.accept("!")) {
      return new SpecExpr.Not(unary());
    }
    if (tokens.accept("*")) {
      return new SpecExpr.Deref(unary());
    }
    if (tokens.accept("&")) {
      return new SpecExpr.GlobalAddress(tokens.word("the name of a global"));
    }
    if (tokens.accept("-")) {
      return new SpecExpr.Binary(BinaryOp.SUBTRACT, new SpecExpr.Literal(0), unary());
    }
    SpecExpr expr = primary();
    while (tokens.accept(".")) {
      expr = new SpecExpr.Member(expr, tokens.word("the name of a member"));
    }
    return tokens.accept("instanceof")
        ? new SpecExpr.Declared(expr, tokens.qualifiedName("the name of a class"))
        : expr;
  }

  private SpecExpr primary() {
    if (tokens.accept("\\fresh")) {
      return new SpecExpr.Fresh(parenthesized());
    }
    String token = tokens.peek();
    if (token.equals("(")) {
      return parenthesized();
    }
    SpecExpr expr =
        switch (token) {
          case "\\result" -> new SpecExpr.Result();
          case "\\null", "null", "NULL", "\\false", "false" -> new SpecExpr.Literal(0);
          case "\\true", "true" -> new SpecExpr.Literal(1);
          default -> tokens.atWord() ? parameter(token) : number(token);
        };
    tokens.next();
    return expr;
  }

  private SpecExpr parenthesized() {
    tokens.expect("(");
    SpecExpr inner = binary(1);
    tokens.expect(")");
    return inner;
  }

  private SpecExpr parameter(String name) {
    if (!parameters.contains(name)) {
      throw tokens.error("'" + name + "' is not a parameter; write &" + name + " for a global");
    }
    return new SpecExpr.Parameter(parameters.indexOf(name));
  }

  private SpecExpr number(String token) {
    try {
      return new SpecExpr.Literal(Long.decode(token));
    } catch (NumberFormatException _) {
      throw tokens.unexpected("an expression");
    }
  }
}
