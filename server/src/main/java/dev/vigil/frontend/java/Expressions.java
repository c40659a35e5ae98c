package dev.vigil.frontend.java;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import org.eclipse.jdt.internal.compiler.ast.AND_AND_Expression;
import org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.ArrayAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.ArrayInitializer;
import org.eclipse.jdt.internal.compiler.ast.Assignment;
import org.eclipse.jdt.internal.compiler.ast.BinaryExpression;
import org.eclipse.jdt.internal.compiler.ast.CastExpression;
import org.eclipse.jdt.internal.compiler.ast.ClassLiteralAccess;
import org.eclipse.jdt.internal.compiler.ast.ConditionalExpression;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.InstanceOfExpression;
import org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.eclipse.jdt.internal.compiler.ast.Literal;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.ast.NullLiteral;
import org.eclipse.jdt.internal.compiler.ast.OR_OR_Expression;
import org.eclipse.jdt.internal.compiler.ast.QualifiedThisReference;
import org.eclipse.jdt.internal.compiler.ast.Reference;
import org.eclipse.jdt.internal.compiler.ast.ReferenceExpression;
import org.eclipse.jdt.internal.compiler.ast.SwitchExpression;
import org.eclipse.jdt.internal.compiler.ast.ThisReference;
import org.eclipse.jdt.internal.compiler.ast.UnaryExpression;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;

/** Sends each kind of expression to the part that lowers it. */
final class Expressions {
  private final Frame frame;

  Expressions(Frame frame) {
    this.frame = frame;
  }

  /** Emits the expression's effects and gives its value, in the type that it has by itself. */
  Expr lower(Expression expression) {
    Emitter code = frame.code;
    if (Jdt.isConstant(expression.constant)) {
      return frame.conversions.constant(expression.constant, typeOf(expression));
    }
    return switch (expression) {
      case MessageSend call -> frame.calls.lower(call, Symbols.UNKNOWN);
      case ThisReference self -> self(self);
      case Reference reference -> frame.references.read(reference);
      case NullLiteral _ -> new Expr.Constant(0, frame.symbols.type(TypeBinding.NULL));
      case Literal _ -> code.unknownValue(typeOf(expression), code.span(expression));
      case Assignment assignment -> frame.operators.assignment(assignment);
      case AND_AND_Expression _, OR_OR_Expression _ -> frame.conditions.value(expression);
      case InstanceOfExpression test -> frame.conditions.instanceOf(test);
      case BinaryExpression binary -> frame.operators.binary(binary);
      case UnaryExpression unary -> frame.operators.unary(unary);
      case ConditionalExpression conditional -> conditional(conditional);
      case CastExpression cast ->
          frame.conversions.cast(
              lower(cast.expression), frame.symbols.type(cast.type.resolvedType), code.span(cast));
      case AllocationExpression allocation -> frame.allocations.object(allocation);
      case ArrayAllocationExpression allocation -> frame.allocations.array(allocation);
      case ArrayInitializer values -> initializer(values, frame.symbols.type(values.binding));
      case LambdaExpression lambda -> frame.closures.lambda(lambda);
      case ReferenceExpression reference -> frame.closures.methodReference(reference);
      case SwitchExpression choice -> frame.switches.expression(choice);
      case ClassLiteralAccess literal when Jdt.isValid(literal.targetType) ->
          classLiteral(literal.targetType, code.span(literal));
      case ClassLiteralAccess _ -> code.unknownValue(typeOf(expression), code.span(expression));
      default -> opaque(expression);
    };
  }

  Type typeOf(Expression expression) {
    return frame.symbols.type(expression.resolvedType);
  }

  /** What follows the {@code =} of a declaration. */
  Expr initializer(Expression expression, Type type) {
    return expression instanceof ArrayInitializer values
        ? frame.allocations.array(values, type)
        : frame.value(expression, type);
  }

  Expr classLiteral(TypeBinding type, Span span) {
    return frame.code.markNeverNull(frame.code.load(frame.symbols.classLiteral(type), span));
  }

  /** In {@code Interface.super.m()} the qualifier names a supertype, not a class around. */
  private Expr self(ThisReference reference) {
    TypeBinding named =
        reference instanceof QualifiedThisReference qualified
            ? qualified.qualification.resolvedType
            : null;
    return frame.variables.thisFor(
        named != null && reference.isSuper() && named.isInterface() ? null : named);
  }

  private Expr conditional(ConditionalExpression conditional) {
    Emitter code = frame.code;
    Type type = typeOf(conditional);
    Variable result = code.body.temporary(type.equals(Type.VOID) ? Symbols.UNKNOWN : type);
    Span span = code.span(conditional);
    frame.conditions.choose(
        conditional.condition,
        () -> code.assign(result, frame.value(conditional.valueIfTrue, result.type()), span),
        () -> code.assign(result, frame.value(conditional.valueIfFalse, result.type()), span));
    return result;
  }

  private Expr opaque(Expression expression) {
    Variable value = frame.code.body.temporary(Symbols.UNKNOWN);
    String reason = "unsupported expression: " + expression.getClass().getSimpleName();
    frame.code.emit(new Instruction.Opaque(value, reason, frame.code.span(expression)));
    return value;
  }
}
