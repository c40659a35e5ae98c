package dev.vigil.frontend.java;

import dev.vigil.ir.BodyBuilder;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.Argument;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.LocalDeclaration;
import org.eclipse.jdt.internal.compiler.ast.Statement;
import org.eclipse.jdt.internal.compiler.ast.SynchronizedStatement;
import org.eclipse.jdt.internal.compiler.ast.ThrowStatement;
import org.eclipse.jdt.internal.compiler.ast.TryStatement;
import org.eclipse.jdt.internal.compiler.ast.TypeReference;
import org.eclipse.jdt.internal.compiler.ast.UnionTypeReference;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/** Throwing, catching, and code that runs on every way out. */
final class Tries {
  private static final String THROWABLE = "java.lang.Throwable";
  private static final String OBJECT = "java.lang.Object";

  private final Frame frame;

  Tries(Frame frame) {
    this.frame = frame;
  }

  /**
   * After a syntax error the recovered statements may lack the very one that cleans up, so nothing
   * is certain on any way out.
   */
  void functionBody(Runnable lower, Span end) {
    if (frame.member.syntaxErrors().isEmpty()) {
      lower.run();
    } else {
      always(lower, () -> frame.statements.syntaxError(end), end);
    }
    frame.exits.returnAtEnd(end);
  }

  void throwStatement(ThrowStatement statement) {
    Emitter code = frame.code;
    Span span = code.span(statement);
    Expr exception = frame.value(statement.exception, frame.symbols.jdkType(THROWABLE));
    if (Symbols.isIncomplete(Symbols.classOf(exception.type()))) {
      code.emit(new Instruction.Opaque(null, "cannot tell what catches this exception", span));
    }
    code.checkNotNull(exception, span);
    code.body.end(new Terminator.Throw(exception, span));
  }

  void tryStatement(TryStatement statement) {
    Span span = frame.code.span(statement.sourceStart, statement.sourceStart + "try".length() - 1);
    Runnable body = () -> resources(Jdt.list(statement.resources), statement);
    Runnable caught =
        statement.catchBlocks == null
            ? body
            : () -> catching(body, exception -> catchClauses(statement, exception, span), span);
    if (statement.finallyBlock == null) {
      caught.run();
    } else {
      always(caught, () -> frame.statements.lower(statement.finallyBlock), span);
    }
  }

  private void catching(Runnable body, Consumer<Variable> handle, Span span) {
    BodyBuilder blocks = frame.code.body;
    int outer = blocks.handler();
    int handler = blocks.newBlock();
    int done = blocks.newBlock();
    blocks.handleWith(handler);
    body.run();
    blocks.jump(done);
    blocks.handleWith(outer);
    blocks.enter(handler);
    Variable exception = blocks.temporary(frame.symbols.jdkType(THROWABLE));
    frame.code.emit(new Instruction.Catch(frame.code.markNeverNull(exception), span));
    handle.accept(exception);
    blocks.enter(done);
  }

  private void catchClauses(TryStatement statement, Variable exception, Span span) {
    Emitter code = frame.code;
    int done = code.body.newBlock();
    for (int i = 0; i < statement.catchBlocks.length; i++) {
      Argument argument = statement.catchArguments[i];
      Span at = code.span(argument.type.sourceStart, argument.sourceEnd);
      int matched = code.body.newBlock();
      int next = code.body.newBlock();
      List<TypeReference> types =
          argument.type instanceof UnionTypeReference union
              ? List.of(union.typeReferences)
              : List.of(argument.type);
      for (TypeReference type : types) {
        Expr fits = frame.conditions.test(exception, frame.symbols.type(type.resolvedType), at);
        code.require(Expr.not(fits), matched, at);
      }
      code.body.jump(next);
      code.body.enter(matched);
      if (argument.binding != null) {
        code.assign(frame.variables.declare(argument.binding), exception, at);
      }
      frame.statements.lower(statement.catchBlocks[i]);
      code.body.jump(done);
      code.body.enter(next);
    }
    code.body.end(new Terminator.Throw(exception, span));
    code.body.enter(done);
  }

  /** {@code try { body } finally { cleanup }}. */
  void always(Runnable body, Runnable cleanup, Span span) {
    always(body, cleanup, _ -> cleanup.run(), span);
  }

  private void always(Runnable body, Runnable cleanup, Consumer<Variable> onThrow, Span span) {
    BodyBuilder blocks = frame.code.body;
    int outer = blocks.handler();
    frame.member.countCleanup();
    catching(
        () -> frame.exits.within(new Exits.Cleanup(cleanup, outer), body),
        exception -> {
          onThrow.accept(exception);
          if (blocks.isOpen()) {
            blocks.end(new Terminator.Throw(exception, span));
          }
        },
        span);
    cleanup.run();
  }

  private void resources(List<Statement> resources, TryStatement statement) {
    if (resources.isEmpty()) {
      frame.statements.lower(statement.tryBlock);
      return;
    }
    Emitter code = frame.code;
    Statement resource = resources.getFirst();
    Span span = code.span(resource);
    Runnable close;
    if (resource instanceof LocalDeclaration local) {
      frame.statements.lower(local);
      close = () -> close(local, "close");
    } else {
      Expression expression = (Expression) resource;
      Expr value = code.pin(frame.value(expression, Symbols.UNKNOWN), span);
      close = () -> close(value, expression.resolvedType, "close", span);
    }
    always(
        () -> resources(resources.subList(1, resources.size()), statement),
        close,
        primary -> catching(close, later -> suppress(primary, later, span), span),
        span);
  }

  /** Calls a method on a local unless it is null. */
  void close(LocalDeclaration local, String method) {
    if (local.binding != null) {
      Variable resource = frame.variables.declare(local.binding);
      if (local.initialization instanceof AllocationExpression && local.binding.isFinal()) {
        frame.code.markNeverNull(resource);
      }
      close(resource, local.binding.type, method, frame.code.span(local));
    }
  }

  private void close(Expr resource, @Nullable TypeBinding type, String method, Span span) {
    Emitter code = frame.code;
    int done = code.body.newBlock();
    if (resource.type() instanceof Type.Pointer) {
      if (!code.isNeverNull(resource)) {
        code.require(Emitter.isNotNull(resource), done, span);
      }
      code.knowingNotNull(resource, () -> frame.calls.invokeByName(resource, type, method, span));
    }
    code.body.enter(done);
  }

  private void suppress(Variable primary, Variable later, Span span) {
    ReferenceBinding throwable = frame.symbols.jdk(THROWABLE);
    MethodBinding add =
        Objects.requireNonNull(frame.symbols.method(throwable, "addSuppressed", throwable));
    frame.calls.invoke(add, primary, throwable, List.of(later), true, span);
  }

  void synchronizedStatement(SynchronizedStatement statement) {
    Emitter code = frame.code;
    Span span = code.span(statement.sourceStart, statement.expression.sourceEnd + 1);
    Expr lock = code.pin(frame.value(statement.expression, Symbols.UNKNOWN), span);
    code.checkNotNull(lock, span);
    Span end = code.span(statement.sourceEnd, statement.sourceEnd);
    holdingMonitor(lock, span, end, () -> frame.statements.lower(statement.block));
  }

  void holdingMonitor(Expr lock, Span start, Span end, Runnable body) {
    monitor("monitorEnter", lock, start);
    always(body, () -> monitor("monitorExit", lock, end), end);
  }

  private void monitor(String operation, Expr lock, Span span) {
    Signature intrinsic =
        Symbols.intrinsic(OBJECT, operation, List.of(frame.symbols.jdkType(OBJECT)));
    frame.code.call(intrinsic, List.of(lock), Type.VOID, span);
  }
}
