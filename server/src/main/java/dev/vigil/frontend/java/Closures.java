package dev.vigil.frontend.java;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.Argument;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FunctionalExpression;
import org.eclipse.jdt.internal.compiler.ast.LambdaExpression;
import org.eclipse.jdt.internal.compiler.ast.ReferenceExpression;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/** Lambdas and method references: each is an object of a class of its own, with one function. */
final class Closures {
  private final Frame frame;

  Closures(Frame frame) {
    this.frame = frame;
  }

  Expr lambda(LambdaExpression lambda) {
    if (!isResolved(lambda) || lambda.descriptor.parameters.length != lambda.arguments.length) {
      return unresolved(lambda, mentionedIn(lambda));
    }
    Expr closure = closure(lambda, lambda.arrowPosition, inner -> lambdaBody(inner, lambda));
    return frame.member.isOrphan(lambda) ? unresolved(lambda, mentionedIn(lambda)) : closure;
  }

  private static void lambdaBody(Frame inner, LambdaExpression lambda) {
    for (int i = 0; i < lambda.arguments.length; i++) {
      Argument argument = lambda.arguments[i];
      Type type =
          inner.symbols.type(
              argument.binding != null ? argument.binding.type : lambda.descriptor.parameters[i]);
      inner.variables.parameter(new String(argument.name), type, argument.binding);
    }
    inner.tries.functionBody(
        () -> {
          if (lambda.body instanceof Expression result && !inner.result.equals(Type.VOID)) {
            inner.exits.returnValue(inner.value(result, inner.result), inner.code.span(result));
          } else {
            inner.statements.lower(lambda.body);
          }
        },
        inner.code.span(lambda.body.sourceEnd, lambda.body.sourceEnd));
  }

  Expr methodReference(ReferenceExpression reference) {
    Span span = frame.code.span(reference);
    boolean isBound = !References.namesType(reference.lhs);
    Expr bound = isBound ? frame.value(reference.lhs, Symbols.UNKNOWN) : null;
    if (!isResolved(reference)
        || !(reference.isArrayConstructorReference() || Jdt.isValid(reference.binding))) {
      return unresolved(reference, bound == null ? List.of() : List.of(bound));
    }
    if (bound != null) {
      frame.code.checkNotNull(bound, span);
    }
    Type boundType = bound == null ? null : bound.type();
    Variable closure =
        closure(reference, reference.sourceEnd, inner -> forward(inner, reference, boundType));
    if (bound != null) {
      frame.code.store(boundReceiver(closure, bound.type()), bound, span);
    }
    return closure;
  }

  private static Place boundReceiver(Expr closure, Type type) {
    return Emitter.field(
        closure, Symbols.field(Symbols.classOf(closure.type()).name(), "receiver"), type);
  }

  private static void forward(Frame inner, ReferenceExpression reference, @Nullable Type bound) {
    Span span = inner.code.span(reference);
    List<Calls.Operand> operands = new ArrayList<>();
    for (TypeBinding type : reference.descriptor.parameters) {
      Variable parameter =
          inner.variables.parameter("arg" + (operands.size() + 1), inner.symbols.type(type), null);
      operands.add(new Calls.Operand(() -> parameter, type, span));
    }
    MethodBinding method = reference.binding;
    TypeBinding seen = reference.lhs.resolvedType;
    Expr result;
    if (reference.isArrayConstructorReference()) {
      Expr length = inner.convert(operands.getFirst().value().get(), Type.INT, span);
      result = inner.allocations.array(inner.symbols.type(seen), List.of(length), span);
    } else if (reference.isConstructorReference()) {
      List<Expr> arguments = inner.calls.arguments(method, operands);
      result = inner.allocations.allocate(method.declaringClass, null, span);
      inner.calls.invoke(method, result, seen, arguments, true, span);
    } else {
      Expr receiver = null;
      if (bound != null) {
        Place place = boundReceiver(inner.variables.self(), bound);
        receiver = inner.code.markNeverNull(inner.code.load(place, span));
      } else if (!method.isStatic()) {
        receiver = operands.removeFirst().value().get();
      }
      List<Expr> arguments = inner.calls.arguments(method, operands);
      result = inner.calls.invoke(method, receiver, seen, arguments, reference.lhs.isSuper(), span);
    }
    inner.exits.returnValue(
        inner.result.equals(Type.VOID) ? null : inner.convert(result, inner.result, span), span);
  }

  private static boolean isResolved(FunctionalExpression function) {
    return function.resolvedType instanceof ReferenceBinding type
        && type.isValidBinding()
        && Jdt.isValid(function.descriptor);
  }

  /**
   * @param offset one that no other closure has, although {@code a::b::c} start together
   */
  private Variable closure(FunctionalExpression function, int offset, Consumer<Frame> lowerBody) {
    MemberLowering member = frame.member;
    Symbols symbols = frame.symbols;
    ReferenceBinding implemented = (ReferenceBinding) function.resolvedType;
    Type.Instance type = symbols.subclass(member.localName(offset), implemented);
    String symbol = type.name() + "." + new String(function.descriptor.selector) + "()";
    if (member.declare(new JavaClass(symbols, implemented, type, symbol))) {
      Emitter code = new Emitter(symbols, member.file, function.sourceStart, offset);
      Type result = symbols.type(function.descriptor.returnType);
      Frame inner = new Frame(member, code, result, frame.variables.owner, type);
      inner.variables.receiver();
      lowerBody.accept(inner);
      member.add(symbol, Linkage.EXTERNAL, inner, true);
    }
    Span span = frame.code.span(function);
    Variable closure = frame.code.allocate(type, span);
    frame.allocations.storeCaptures(closure, type, span);
    return closure;
  }

  private Expr unresolved(FunctionalExpression function, List<Expr> captured) {
    return frame.code.unknownCall(
        "a lambda", List.of(), captured, Symbols.UNKNOWN, frame.code.span(function));
  }

  /** The values of the locals and fields that code which did not resolve may use. */
  List<Expr> mentionedIn(ASTNode closure) {
    Set<String> names = Scans.names(closure);
    List<Expr> values = new ArrayList<>(frame.variables.named(names));
    Expr self = frame.variables.hasReceiver() ? frame.variables.self() : null;
    values.addAll(
        frame.references.fields(
            self, frame.variables.owner, names::contains, frame.code.span(closure)));
    return values;
  }
}
