package dev.vigil.frontend.java;

import dev.vigil.ir.BodyBuilder;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import org.eclipse.jdt.internal.compiler.ast.DoStatement;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.ForeachStatement;
import org.eclipse.jdt.internal.compiler.ast.Statement;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/** The four kinds of loop. */
final class Loops {
  private final Frame frame;

  Loops(Frame frame) {
    this.frame = frame;
  }

  void testFirst(@Nullable Expression condition, @Nullable Statement action, List<Statement> step) {
    BodyBuilder body = frame.code.body;
    int head = body.newBlock();
    int end = body.newBlock();
    body.enter(head);
    frame.code.anchors.atLoopHead();
    if (condition != null) {
      frame.conditions.require(condition, end);
    }
    turn(action, end);
    frame.statements.lowerAll(step);
    body.jump(head);
    body.enter(end);
  }

  void testLast(DoStatement loop) {
    BodyBuilder body = frame.code.body;
    int head = body.newBlock();
    int end = body.newBlock();
    body.enter(head);
    frame.code.anchors.atLoopHead();
    turn(loop.action, end);
    frame.conditions.branch(loop.condition, head, end);
    body.enter(end);
  }

  /** Lowers a loop's body, and goes on where {@code continue} does. */
  private void turn(@Nullable Statement action, int end) {
    int next = frame.code.body.newBlock();
    frame.exits.within(new Exits.Loop(next, end), () -> frame.statements.lower(action));
    frame.code.body.enter(next);
  }

  void forEach(ForeachStatement loop) {
    Emitter code = frame.code;
    Span span = code.span(loop.collection);
    Expr collection = code.pin(frame.value(loop.collection, Symbols.UNKNOWN), span);
    int end = code.body.newBlock();
    if (collection.type() instanceof Type.Pointer(Type.Array(Type element, _), _)) {
      code.checkNotNull(collection, span);
      code.repeat(
          new Expr.Length(collection),
          span,
          i -> turn(loop, code.load(Emitter.element(collection, i, element), span), end));
    } else {
      TypeBinding type = loop.collection.resolvedType;
      MethodBinding start = frame.symbols.method(type, "iterator");
      TypeBinding iteratorType = start == null ? null : start.returnType;
      Expr iterator = frame.calls.invokeByName(collection, type, "iterator", span);
      int head = code.body.newBlock();
      code.body.enter(head);
      Expr hasNext = frame.calls.invokeByName(iterator, iteratorType, "hasNext", span);
      code.require(frame.convert(hasNext, Type.BOOL, span), end, span);
      turn(loop, frame.calls.invokeByName(iterator, iteratorType, "next", span), end);
      code.body.jump(head);
    }
    code.body.enter(end);
  }

  private void turn(ForeachStatement loop, Expr element, int end) {
    frame.code.anchors.atLoopHead();
    if (loop.elementVariable.binding != null) {
      Span span = frame.code.span(loop.elementVariable);
      Variable variable = frame.variables.declare(loop.elementVariable.binding);
      frame.code.assign(variable, frame.convert(element, variable.type(), span), span);
    }
    turn(loop.action, end);
  }
}
