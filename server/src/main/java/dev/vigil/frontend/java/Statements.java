package dev.vigil.frontend.java;

import dev.vigil.frontend.Anchors;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.SourceText;
import java.util.List;
import java.util.Set;
import org.eclipse.jdt.internal.compiler.ast.Annotation;
import org.eclipse.jdt.internal.compiler.ast.AssertStatement;
import org.eclipse.jdt.internal.compiler.ast.Block;
import org.eclipse.jdt.internal.compiler.ast.BreakStatement;
import org.eclipse.jdt.internal.compiler.ast.ContinueStatement;
import org.eclipse.jdt.internal.compiler.ast.DoStatement;
import org.eclipse.jdt.internal.compiler.ast.EmptyStatement;
import org.eclipse.jdt.internal.compiler.ast.ExplicitConstructorCall;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.ForStatement;
import org.eclipse.jdt.internal.compiler.ast.ForeachStatement;
import org.eclipse.jdt.internal.compiler.ast.IfStatement;
import org.eclipse.jdt.internal.compiler.ast.LabeledStatement;
import org.eclipse.jdt.internal.compiler.ast.LocalDeclaration;
import org.eclipse.jdt.internal.compiler.ast.MemberValuePair;
import org.eclipse.jdt.internal.compiler.ast.ReturnStatement;
import org.eclipse.jdt.internal.compiler.ast.Statement;
import org.eclipse.jdt.internal.compiler.ast.StringLiteral;
import org.eclipse.jdt.internal.compiler.ast.SwitchExpression;
import org.eclipse.jdt.internal.compiler.ast.SwitchStatement;
import org.eclipse.jdt.internal.compiler.ast.SynchronizedStatement;
import org.eclipse.jdt.internal.compiler.ast.ThrowStatement;
import org.eclipse.jdt.internal.compiler.ast.TryStatement;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.ast.WhileStatement;
import org.eclipse.jdt.internal.compiler.ast.YieldStatement;
import org.jspecify.annotations.Nullable;

/** Sends each kind of statement to the part that lowers it. */
final class Statements {
  private static final Set<String> CLEANUP = Set.of("Cleanup", "lombok.Cleanup");

  private final Frame frame;

  /** Where the last statement started, to tell when a syntax error has been passed. */
  private int lastStart;

  Statements(Frame frame) {
    this.frame = frame;
  }

  void lowerAll(List<Statement> statements) {
    for (int i = 0; i < statements.size(); i++) {
      lower(statements.get(i));
      if (statements.get(i) instanceof LocalDeclaration local) {
        String method = cleanupMethod(local);
        if (method != null) {
          List<Statement> rest = statements.subList(i + 1, statements.size());
          frame.tries.always(
              () -> lowerAll(rest), () -> frame.tries.close(local, method), frame.code.span(local));
          return;
        }
      }
    }
  }

  /** JDT reads {@code case X -> e;} as a yield, in a switch statement too. */
  void lowerCase(List<Statement> statements, boolean yields) {
    if (!yields
        && statements.size() == 1
        && statements.getFirst() instanceof YieldStatement rule
        && rule.isImplicit) {
      lower(rule.expression);
    } else {
      lowerAll(statements);
    }
  }

  /** The method that Lombok's {@code @Cleanup} calls at the end of the local's scope. */
  private static @Nullable String cleanupMethod(LocalDeclaration local) {
    for (Annotation annotation : Jdt.list(local.annotations)) {
      if (CLEANUP.contains(Jdt.dotted(annotation.type.getTypeName()))) {
        MemberValuePair[] pairs = annotation.memberValuePairs();
        return pairs.length > 0 && pairs[0].value instanceof StringLiteral name
            ? new String(name.source())
            : "close";
      }
    }
    return null;
  }

  void lower(@Nullable Statement statement) {
    if (statement == null) {
      return;
    }
    Span span = frame.code.span(statement);
    boolean isDamaged = isNearSyntaxError(statement);
    if (isDamaged) {
      syntaxError(span);
    }
    Anchors anchors = frame.code.anchors;
    anchors.beforeStatement(() -> statement.sourceStart);
    int scope = anchors.openScope();
    dispatch(statement, span);
    if (statement instanceof Block block) {
      anchors.beforeClosingBrace(() -> block.sourceEnd);
    }
    if (!(statement instanceof LocalDeclaration || statement instanceof IfStatement)) {
      anchors.closeScope(scope);
    }
    if (isDamaged && frame.code.body.isOpen()) {
      syntaxError(span);
    }
  }

  /** Whether an error lies since the last statement's line, or on this one's first or last. */
  private boolean isNearSyntaxError(Statement statement) {
    List<Integer> errors = frame.member.syntaxErrors();
    if (errors.isEmpty()) {
      return false;
    }
    SourceText text = frame.member.file.text;
    int from = text.lineAt(Math.min(lastStart, statement.sourceStart));
    int first = text.lineAt(statement.sourceStart);
    int last = text.lineAt(statement.sourceEnd);
    lastStart = statement.sourceStart;
    return errors.stream()
        .map(text::lineAt)
        .anyMatch(line -> (from <= line && line <= first) || line == last);
  }

  void syntaxError(Span span) {
    frame.code.emit(new Instruction.Opaque(null, "a syntax error", span));
  }

  private void dispatch(Statement statement, Span span) {
    Emitter code = frame.code;
    switch (statement) {
      case SwitchStatement choice when !(choice instanceof SwitchExpression) ->
          frame.switches.lower(choice, null);
      case Expression expression -> frame.value(expression);
      case LocalDeclaration local -> declare(local);
      case Block block -> lowerAll(Jdt.list(block.statements));
      case IfStatement choice ->
          frame.conditions.choose(
              choice.condition,
              () -> lower(choice.thenStatement),
              () -> lower(choice.elseStatement));
      case ReturnStatement exit -> returnStatement(exit, span);
      case WhileStatement loop -> frame.loops.testFirst(loop.condition, loop.action, List.of());
      case ForStatement loop -> {
        lowerAll(Jdt.list(loop.initializations));
        frame.loops.testFirst(loop.condition, loop.action, Jdt.list(loop.increments));
      }
      case DoStatement loop -> frame.loops.testLast(loop);
      case ForeachStatement loop -> frame.loops.forEach(loop);
      case BreakStatement exit -> frame.exits.breakOut(exit.label, span);
      case ContinueStatement exit -> frame.exits.continueLoop(exit.label, span);
      case YieldStatement exit -> frame.exits.yieldValue(frame.value(exit.expression), span);
      case LabeledStatement labeled -> {
        int end = code.body.newBlock();
        frame.exits.within(
            new Exits.Label(new String(labeled.label), end), () -> lower(labeled.statement));
        code.body.enter(end);
      }
      case ThrowStatement thrown -> frame.tries.throwStatement(thrown);
      case TryStatement attempt -> frame.tries.tryStatement(attempt);
      case SynchronizedStatement guarded -> frame.tries.synchronizedStatement(guarded);
      case AssertStatement assertion ->
          code.check(
              Instruction.CheckKind.ASSERTION,
              frame.value(assertion.assertExpression, Type.BOOL),
              span);
      case ExplicitConstructorCall call -> frame.allocations.constructorCall(call);
      case TypeDeclaration type -> frame.member.lowerClass(type);
      case EmptyStatement _ -> {}
      default ->
          code.emit(
              new Instruction.Opaque(
                  null, "unsupported statement: " + statement.getClass().getSimpleName(), span));
    }
  }

  private void declare(LocalDeclaration local) {
    Variable variable = local.binding == null ? null : frame.variables.declare(local.binding);
    if (local.initialization == null) {
      return;
    }
    Span span = frame.code.span(local.sourceStart, local.initialization.sourceEnd);
    Type type = variable == null ? Symbols.UNKNOWN : variable.type();
    Expr value = frame.expressions.initializer(local.initialization, type);
    if (variable == null) {
      frame.code.unknownCall("an assignment", List.of(), List.of(value), Type.VOID, span);
    } else {
      frame.code.assign(variable, value, span);
    }
  }

  private void returnStatement(ReturnStatement exit, Span span) {
    Expr value = exit.expression == null ? Emitter.NOTHING : frame.value(exit.expression);
    frame.exits.returnValue(
        frame.result.equals(Type.VOID) ? null : frame.convert(value, frame.result, span), span);
  }
}
