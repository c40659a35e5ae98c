package dev.vigil.frontend.java;

import dev.vigil.ir.BodyBuilder;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.jdt.internal.compiler.ast.CaseStatement;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FakeDefaultLiteral;
import org.eclipse.jdt.internal.compiler.ast.NameReference;
import org.eclipse.jdt.internal.compiler.ast.NullLiteral;
import org.eclipse.jdt.internal.compiler.ast.Pattern;
import org.eclipse.jdt.internal.compiler.ast.Statement;
import org.eclipse.jdt.internal.compiler.ast.SwitchExpression;
import org.eclipse.jdt.internal.compiler.ast.SwitchStatement;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.jspecify.annotations.Nullable;

/** Every form of {@code switch}: a chain of tests, then the cases in their order. */
final class Switches {
  private record Case(CaseStatement label, int block, List<Statement> statements) {
    List<Expression> tests() {
      return Jdt.list(label.constantExpressions);
    }

    boolean has(Class<? extends Expression> kind) {
      return tests().stream().anyMatch(kind::isInstance);
    }

    boolean isDefault() {
      return tests().isEmpty() || has(FakeDefaultLiteral.class);
    }
  }

  private final Frame frame;

  Switches(Frame frame) {
    this.frame = frame;
  }

  Expr expression(SwitchExpression choice) {
    Type type = frame.expressions.typeOf(choice);
    Variable result = frame.code.body.temporary(type.equals(Type.VOID) ? Symbols.UNKNOWN : type);
    lower(choice, result);
    return result;
  }

  void lower(SwitchStatement choice, @Nullable Variable result) {
    BodyBuilder body = frame.code.body;
    List<Case> cases = new ArrayList<>();
    for (Statement statement : Jdt.list(choice.statements)) {
      if (statement instanceof CaseStatement label) {
        cases.add(new Case(label, body.newBlock(), new ArrayList<>()));
      } else if (!cases.isEmpty()) {
        cases.getLast().statements().add(statement);
      }
    }
    int end = body.newBlock();
    dispatch(choice, cases);
    boolean isExhaustive = result != null || isExhaustive(choice, cases);
    body.end(
        cases.stream()
            .filter(Case::isDefault)
            .<Terminator>map(fallback -> new Terminator.Jump(fallback.block()))
            .findFirst()
            .orElse(isExhaustive ? new Terminator.Unreachable() : new Terminator.Jump(end)));
    frame.exits.within(
        new Exits.Switch(result, end),
        () -> {
          for (Case each : cases) {
            body.enter(each.block());
            frame.statements.lowerCase(each.statements(), result != null);
            if (each.label().isSwitchRule) {
              body.jump(end);
            }
          }
        });
    body.enter(end);
  }

  /** Jumps to the first case that matches, and otherwise goes on. */
  private void dispatch(SwitchStatement choice, List<Case> cases) {
    Emitter code = frame.code;
    Span span = code.span(choice.expression);
    Expr selector = code.pin(frame.value(choice.expression), span);
    if (selector.type() instanceof Type.Pointer) {
      cases.stream()
          .filter(each -> each.has(NullLiteral.class))
          .findFirst()
          .ifPresentOrElse(
              each -> code.require(Emitter.isNotNull(selector), each.block(), span),
              () -> code.checkNotNull(selector, span));
    }
    Primitive primitive = Primitive.of(selector.type());
    Expr compared = primitive == null ? selector : frame.convert(selector, primitive.type, span);
    for (Case each : cases) {
      for (Expression test : each.tests()) {
        if (test instanceof Pattern pattern) {
          int next = code.body.newBlock();
          frame.conditions.match(pattern, selector, true, next);
          code.body.jump(each.block());
          code.body.enter(next);
        } else if (!(test instanceof NullLiteral || test instanceof FakeDefaultLiteral)) {
          int next = code.body.newBlock();
          Span at = code.span(test);
          code.body.end(new Terminator.Branch(equal(compared, test, at), each.block(), next, at));
          code.body.enter(next);
        }
      }
    }
  }

  private Expr equal(Expr selector, Expression label, Span span) {
    Expr constant = frame.value(label);
    boolean isReference = selector.type() instanceof Type.Pointer;
    if (Symbols.isUnknown(selector.type())
        || Symbols.isUnknown(constant.type())
        || isReference != constant.type() instanceof Type.Pointer) {
      return frame.code.unknownValue(Type.BOOL, span);
    }
    if (constant instanceof Expr.Text) {
      ReferenceBinding string = frame.symbols.jdk("java.lang.String");
      MethodBinding equals =
          Objects.requireNonNull(
              frame.symbols.method(string, "equals", frame.symbols.jdk("java.lang.Object")));
      return frame.calls.invoke(equals, constant, string, List.of(selector), true, span);
    }
    return Emitter.binary(
        Expr.BinaryOp.EQUAL,
        selector,
        isReference
            ? Conversions.retype(constant, selector.type())
            : frame.convert(constant, selector.type(), span));
  }

  /** The compiler demands it with patterns or null; with an enum it may just be so. */
  private static boolean isExhaustive(SwitchStatement choice, List<Case> cases) {
    if (cases.stream().anyMatch(each -> each.has(Pattern.class) || each.has(NullLiteral.class))) {
      return true;
    }
    if (!(choice.expression.resolvedType instanceof ReferenceBinding type) || !type.isEnum()) {
      return false;
    }
    Set<String> named = new HashSet<>();
    for (Case each : cases) {
      for (Expression test : each.tests()) {
        if (test instanceof NameReference name && name.binding instanceof FieldBinding field) {
          named.add(new String(field.name));
        }
      }
    }
    return !named.isEmpty()
        && Arrays.stream(((ReferenceBinding) type.erasure()).fields())
            .filter(field -> (field.modifiers & ClassFileConstants.AccEnum) != 0)
            .allMatch(field -> named.contains(new String(field.name)));
  }
}
