package dev.vigil.frontend.java;

import dev.vigil.ir.BodyBuilder;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import org.eclipse.jdt.internal.compiler.ast.AND_AND_Expression;
import org.eclipse.jdt.internal.compiler.ast.EitherOrMultiPattern;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.GuardedPattern;
import org.eclipse.jdt.internal.compiler.ast.InstanceOfExpression;
import org.eclipse.jdt.internal.compiler.ast.OR_OR_Expression;
import org.eclipse.jdt.internal.compiler.ast.OperatorIds;
import org.eclipse.jdt.internal.compiler.ast.Pattern;
import org.eclipse.jdt.internal.compiler.ast.RecordPattern;
import org.eclipse.jdt.internal.compiler.ast.TypePattern;
import org.eclipse.jdt.internal.compiler.ast.UnaryExpression;
import org.eclipse.jdt.internal.compiler.lookup.RecordComponentBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;

/** Short circuits, type tests and patterns, as branches. */
final class Conditions {
  private final Frame frame;

  Conditions(Frame frame) {
    this.frame = frame;
  }

  /** Ends the current block. */
  void branch(Expression condition, int ifTrue, int ifFalse) {
    BodyBuilder body = frame.code.body;
    switch (condition) {
      case AND_AND_Expression both -> {
        require(both.left, ifFalse);
        branch(both.right, ifTrue, ifFalse);
      }
      case OR_OR_Expression either -> {
        int next = body.newBlock();
        branch(either.left, ifTrue, next);
        body.enter(next);
        branch(either.right, ifTrue, ifFalse);
      }
      case UnaryExpression not when Operators.operator(not) == OperatorIds.NOT ->
          branch(not.expression, ifFalse, ifTrue);
      case InstanceOfExpression test when test.pattern != null -> {
        Span span = frame.code.span(test);
        Expr value = frame.code.pin(frame.value(test.expression), span);
        match(test.pattern, value, false, ifFalse);
        body.jump(ifTrue);
      }
      default -> {
        Expr value = frame.value(condition, Type.BOOL);
        body.end(
            value instanceof Expr.Constant constant
                ? new Terminator.Jump(constant.value() != 0 ? ifTrue : ifFalse)
                : new Terminator.Branch(value, ifTrue, ifFalse, frame.code.span(condition)));
      }
    }
  }

  /** Goes on only if the condition holds, and otherwise to the given block. */
  void require(Expression condition, int otherwise) {
    int next = frame.code.body.newBlock();
    branch(condition, next, otherwise);
    frame.code.body.enter(next);
  }

  void choose(Expression condition, Runnable ifTrue, Runnable ifFalse) {
    BodyBuilder body = frame.code.body;
    int otherwise = body.newBlock();
    int done = body.newBlock();
    require(condition, otherwise);
    ifTrue.run();
    body.jump(done);
    body.enter(otherwise);
    ifFalse.run();
    body.enter(done);
  }

  Expr value(Expression condition) {
    Emitter code = frame.code;
    Span span = code.span(condition);
    Variable result = code.body.temporary(Type.BOOL);
    choose(
        condition,
        () -> code.assign(result, Emitter.TRUE, span),
        () -> code.assign(result, Emitter.FALSE, span));
    return result;
  }

  Expr instanceOf(InstanceOfExpression test) {
    return test.pattern != null
        ? value(test)
        : test(
            frame.value(test.expression),
            frame.symbols.type(test.type.resolvedType),
            frame.code.span(test));
  }

  Expr test(Expr value, Type type, Span span) {
    return value.type() instanceof Type.Pointer
            && type instanceof Type.Pointer wanted
            && !Symbols.isUnknown(type)
        ? new Expr.InstanceOf(value, wanted.target())
        : frame.code.unknownValue(Type.BOOL, span);
  }

  /**
   * Goes on, with the pattern's variables set, only if it matches.
   *
   * @param totalTakesNull as in a record pattern, where a type that always fits is not tested
   */
  void match(Pattern pattern, Expr value, boolean totalTakesNull, int otherwise) {
    Emitter code = frame.code;
    Span span = code.span(pattern);
    switch (pattern) {
      case GuardedPattern guarded -> {
        match(guarded.primaryPattern, value, totalTakesNull, otherwise);
        require(guarded.condition, otherwise);
      }
      case EitherOrMultiPattern any -> {
        int matched = code.body.newBlock();
        for (Pattern alternative : any.getAlternatives()) {
          int next = code.body.newBlock();
          match(alternative, value, totalTakesNull, next);
          code.body.jump(matched);
          code.body.enter(next);
        }
        code.body.jump(otherwise);
        code.body.enter(matched);
      }
      case RecordPattern record -> matchRecord(record, value, otherwise);
      case TypePattern typed when typed.local.binding != null -> {
        Variable variable = frame.variables.declare(typed.local.binding);
        boolean isTotal =
            value.type() instanceof Type.Pointer source
                ? totalTakesNull
                    && variable.type() instanceof Type.Pointer wanted
                    && Conversions.isAlways(source, wanted)
                : value.type().equals(variable.type());
        if (!isTotal) {
          code.require(test(value, variable.type(), span), otherwise, span);
        }
        code.assign(variable, frame.convert(value, variable.type(), span), span);
      }
      default -> code.require(code.unknownValue(Type.BOOL, span), otherwise, span);
    }
  }

  private void matchRecord(RecordPattern pattern, Expr value, int otherwise) {
    Emitter code = frame.code;
    Span span = code.span(pattern);
    code.require(test(value, frame.expressions.typeOf(pattern), span), otherwise, span);
    RecordComponentBinding[] components =
        pattern.resolvedType instanceof ReferenceBinding record && record.isRecord()
            ? record.components()
            : new RecordComponentBinding[0];
    for (int i = 0; i < pattern.patterns.length; i++) {
      Expr part =
          i < components.length
              ? frame.calls.invokeByName(
                  value, pattern.resolvedType, new String(components[i].name), span)
              : code.unknownValue(Symbols.UNKNOWN, span);
      match(pattern.patterns[i], part, true, otherwise);
    }
  }
}
