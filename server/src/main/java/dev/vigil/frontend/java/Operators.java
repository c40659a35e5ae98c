package dev.vigil.frontend.java;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.Assignment;
import org.eclipse.jdt.internal.compiler.ast.BinaryExpression;
import org.eclipse.jdt.internal.compiler.ast.CompoundAssignment;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.OperatorIds;
import org.eclipse.jdt.internal.compiler.ast.PostfixExpression;
import org.eclipse.jdt.internal.compiler.ast.UnaryExpression;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;

/** Arithmetic, comparison, string concatenation and assignment. */
final class Operators {
  private static final String STRING = "java.lang.String";

  private final Frame frame;

  Operators(Frame frame) {
    this.frame = frame;
  }

  static int operator(Expression expression) {
    return (expression.bits & ASTNode.OperatorMASK) >> ASTNode.OperatorSHIFT;
  }

  Expr unary(UnaryExpression unary) {
    Span span = frame.code.span(unary);
    if (operator(unary) == OperatorIds.NOT) {
      return Expr.not(frame.value(unary.expression, Type.BOOL));
    }
    Expr operand = frame.value(unary.expression);
    Primitive primitive = Primitive.of(operand.type());
    if (primitive == null || unary.resolvedType == null) {
      return frame.code.unknownValue(Symbols.UNKNOWN, span);
    }
    Expr promoted = frame.convert(operand, primitive.promotedWith(Primitive.INT).type, span);
    return switch (operator(unary)) {
      case OperatorIds.MINUS -> new Expr.Unary(Expr.UnaryOp.NEGATE, promoted, Expr.Overflow.WRAPS);
      case OperatorIds.TWIDDLE -> Expr.not(promoted);
      default -> promoted;
    };
  }

  Expr binary(BinaryExpression binary) {
    Span span = frame.code.span(binary);
    if (isConcatenation(binary)) {
      List<Expr> parts = new ArrayList<>();
      addParts(binary, parts);
      return concatenate(parts, span);
    }
    int operator = operator(binary);
    Expr left = frame.value(binary.left);
    boolean isEquality = operator == OperatorIds.EQUAL_EQUAL || operator == OperatorIds.NOT_EQUAL;
    if (!isEquality || !(frame.expressions.typeOf(binary.right) instanceof Type.Pointer)) {
      left = unboxed(left, span);
    }
    Expr right = frame.value(binary.right);
    if (isEquality && left.type() instanceof Type.Pointer && right.type() instanceof Type.Pointer) {
      Type type = left instanceof Expr.Constant ? right.type() : left.type();
      return Emitter.binary(
          op(operator), Conversions.retype(left, type), Conversions.retype(right, type));
    }
    boolean hasUnknown = Symbols.isUnknown(left.type()) || Symbols.isUnknown(right.type());
    return binary.resolvedType == null && !hasUnknown
        ? unknownResult(operator, span)
        : arithmetic(operator, left, right, span);
  }

  /** Unboxing can throw, and so comes before the next operand's effects. */
  private Expr unboxed(Expr value, Span span) {
    Primitive primitive = Primitive.of(value.type());
    return primitive == null ? value : frame.convert(value, primitive.type, span);
  }

  private Expr unknownResult(int operator, Span span) {
    return frame.code.unknownValue(op(operator).isComparison() ? Type.BOOL : Symbols.UNKNOWN, span);
  }

  private Expr arithmetic(int operator, Expr left, Expr right, Span span) {
    Primitive leftType = Primitive.of(left.type());
    Primitive rightType = Primitive.of(right.type());
    BinaryOp op = op(operator);
    if (leftType == null || rightType == null) {
      // An Object may be compared with a primitive, as by a cast.
      Primitive known = leftType != null ? leftType : rightType;
      return known != null && op.isComparison()
          ? Emitter.binary(
              op, frame.convert(left, known.type, span), frame.convert(right, known.type, span))
          : unknownResult(operator, span);
    }
    if (op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT) {
      Expr shifted = frame.convert(left, leftType.promotedWith(Primitive.INT).type, span);
      return shift(operator, shifted, frame.convert(right, Type.INT, span));
    }
    Type type = leftType.promotedWith(rightType).type;
    Expr first = frame.convert(left, type, span);
    Expr second = frame.convert(right, type, span);
    if ((op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER)
        && type instanceof Type.Int
        && !(second instanceof Expr.Constant divisor && divisor.value() != 0)) {
      frame.code.check(
          Instruction.CheckKind.NONZERO_DIVISOR,
          Emitter.binary(BinaryOp.NOT_EQUAL, second, new Expr.Constant(0, type)),
          span);
    }
    return Emitter.binary(op, first, second);
  }

  private static Expr shift(int operator, Expr value, Expr count) {
    int bits = ((Type.Int) value.type()).bits();
    Expr masked =
        count instanceof Expr.Constant constant
            ? Emitter.integer((int) constant.value() & (bits - 1))
            : Emitter.binary(BinaryOp.AND, count, Emitter.integer(bits - 1));
    if (operator != OperatorIds.UNSIGNED_RIGHT_SHIFT) {
      return Emitter.binary(op(operator), value, masked);
    }
    Expr unsigned = new Expr.Cast(value, new Type.Int(bits, false));
    return new Expr.Cast(Emitter.binary(BinaryOp.SHIFT_RIGHT, unsigned, masked), value.type());
  }

  private static BinaryOp op(int operator) {
    return switch (operator) {
      case OperatorIds.PLUS -> BinaryOp.ADD;
      case OperatorIds.MINUS -> BinaryOp.SUBTRACT;
      case OperatorIds.MULTIPLY -> BinaryOp.MULTIPLY;
      case OperatorIds.DIVIDE -> BinaryOp.DIVIDE;
      case OperatorIds.REMAINDER -> BinaryOp.REMAINDER;
      case OperatorIds.AND -> BinaryOp.AND;
      case OperatorIds.OR -> BinaryOp.OR;
      case OperatorIds.XOR -> BinaryOp.XOR;
      case OperatorIds.LEFT_SHIFT -> BinaryOp.SHIFT_LEFT;
      case OperatorIds.RIGHT_SHIFT, OperatorIds.UNSIGNED_RIGHT_SHIFT -> BinaryOp.SHIFT_RIGHT;
      case OperatorIds.EQUAL_EQUAL -> BinaryOp.EQUAL;
      case OperatorIds.NOT_EQUAL -> BinaryOp.NOT_EQUAL;
      case OperatorIds.LESS -> BinaryOp.LESS;
      case OperatorIds.LESS_EQUAL -> BinaryOp.LESS_EQUAL;
      case OperatorIds.GREATER -> BinaryOp.GREATER;
      case OperatorIds.GREATER_EQUAL -> BinaryOp.GREATER_EQUAL;
      default -> throw new IllegalArgumentException("operator " + operator);
    };
  }

  private boolean isConcatenation(Expression expression) {
    return expression instanceof BinaryExpression
        && operator(expression) == OperatorIds.PLUS
        && !Jdt.isConstant(expression.constant)
        && isString(frame.expressions.typeOf(expression));
  }

  private static boolean isString(Type type) {
    return Symbols.classOf(type).name().equals(STRING);
  }

  private void addParts(Expression expression, List<Expr> parts) {
    if (isConcatenation(expression) && expression instanceof BinaryExpression binary) {
      addParts(binary.left, parts);
      addParts(binary.right, parts);
    } else {
      parts.add(printable(frame.value(expression), frame.code.span(expression)));
    }
  }

  /** Leaves only primitives, boxes and strings for the concatenation, so that it runs no code. */
  private Expr printable(Expr value, Span span) {
    if (Primitive.of(value.type()) != null || isString(value.type())) {
      return value;
    }
    Symbols symbols = frame.symbols;
    MethodBinding valueOf =
        Objects.requireNonNull(
            symbols.method(symbols.jdk(STRING), "valueOf", symbols.jdk("java.lang.Object")));
    Type string = symbols.jdkType(STRING);
    return frame.code.call(
        symbols.signature(valueOf, null),
        List.of(frame.convert(value, string, span)),
        string,
        span);
  }

  private Expr concatenate(List<Expr> parts, Span span) {
    Expr joined =
        frame.code.call(
            Symbols.intrinsic(STRING, "concatenate", parts.stream().map(Expr::type).toList()),
            parts,
            frame.symbols.jdkType(STRING),
            span);
    return frame.code.markNeverNull((Variable) joined);
  }

  Expr assignment(Assignment assignment) {
    Emitter code = frame.code;
    References references = frame.references;
    Span span = code.span(assignment);
    boolean isStatement = (assignment.bits & ASTNode.InsideExpressionStatement) != 0;
    References.Target target = references.target(assignment.lhs);
    if (!(assignment instanceof CompoundAssignment compound)) {
      Expr value = frame.expressions.initializer(assignment.expression, target.type());
      references.write(target, value, false, span);
      return isStatement || !(value.type() instanceof Type.Pointer)
          ? value
          : Conversions.retype(value, target.type());
    }
    Expr old = references.read(target, code.span(assignment.lhs));
    Expr updated = frame.convert(combine(compound, old, span), target.type(), span);
    references.write(target, updated, true, span);
    return assignment instanceof PostfixExpression ? old : updated;
  }

  private Expr combine(CompoundAssignment compound, Expr old, Span span) {
    if (Primitive.of(old.type()) == null) {
      Expr start = printable(old, span);
      Expr added = printable(frame.value(compound.expression), span);
      return compound.resolvedType == null
          ? frame.code.unknownValue(old.type(), span)
          : concatenate(List.of(start, added), span);
    }
    Expr left = unboxed(old, span);
    Expr right = frame.value(compound.expression);
    return compound.resolvedType == null
        ? frame.code.unknownValue(old.type(), span)
        : arithmetic(compound.operator, left, right, span);
  }
}
