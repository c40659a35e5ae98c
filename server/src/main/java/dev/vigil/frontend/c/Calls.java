package dev.vigil.frontend.c;

import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers calls. */
final class Calls {
  private final Lowering lowering;

  Calls(Lowering lowering) {
    this.lowering = lowering;
  }

  /** The function that a call names, if it does not go through a pointer. */
  static @Nullable Decl calleeOf(Node call) {
    Node callee = call.operand(0).written();
    while (callee.operator() == Operator.DEREFERENCE || callee.operator() == Operator.ADDRESS) {
      callee = callee.operand(0).written();
    }
    return callee.syntax() == Syntax.REFERENCE && callee.declaration().kind() == Decl.Kind.FUNCTION
        ? callee.declaration()
        : null;
  }

  Expr call(Node node, boolean valueUsed, @Nullable Variable into) {
    Type result = valueUsed ? lowering.typeOf(node).ir() : Type.VOID;
    Decl function = calleeOf(node);
    if (function == null) {
      return indirect(node, result, into);
    }
    Declarations.Callable callable = lowering.tree.declarations().callable(function);
    Signature signature = callable.signature();
    if (Builtins.isBuiltin(signature.name())) {
      Expr value = lowering.builtins.lower(signature.name(), node, result, into);
      if (value != null) {
        return value;
      }
      signature = Builtins.libraryFunction(signature);
    } else if (callable.isCompileTimeAssertion()) {
      // The file compiles, so the optimiser knows more than is folded here, and removes the call.
      return Values.zero(result);
    } else {
      lowering.facts.declaresImplicitly |= function.isImplicit();
    }
    List<Expr> arguments = lowering.expressions.values(node.arguments(), node);
    Span span = lowering.span(node);
    return emit(
        new Callee.Direct(signature), arguments, result, into, callable.neverReturns(), span);
  }

  /** Calls the function that a variable's cleanup attribute names. */
  void cleanUp(Decl function, Place variable, Span span) {
    Declarations.Callable callable = lowering.tree.declarations().callable(function);
    Expr address = lowering.places.address(variable, lowering.places.pointerTo(variable.type()));
    List<Type> parameters = callable.signature().parameters();
    Expr argument = parameters.isEmpty() ? address : Values.cast(address, parameters.getFirst());
    Callee callee = new Callee.Direct(callable.signature());
    emit(callee, List.of(argument), Type.VOID, null, callable.neverReturns(), span);
  }

  private Expr indirect(Node node, Type result, @Nullable Variable into) {
    List<Node> operands = node.arguments();
    operands.addFirst(node.operand(0));
    List<Expr> values = lowering.expressions.values(operands, node);
    Expr pointer = values.removeFirst();
    Callee callee =
        pointer instanceof Expr.FunctionAddress known
            ? new Callee.Direct(known.function())
            : new Callee.Indirect(pointer);
    QualifiedType type = lowering.typeOf(node.operand(0)).element().clang();
    boolean neverReturns = lowering.tree.types().prototype(type).neverReturns();
    return emit(callee, values, result, into, neverReturns, lowering.span(node));
  }

  Expr emit(
      Callee callee,
      List<Expr> arguments,
      Type result,
      @Nullable Variable into,
      boolean neverReturns,
      Span span) {
    Variable target = result instanceof Type.Nothing ? null : lowering.flow.target(result, into);
    lowering.flow.emit(new Instruction.Call(target, callee, List.copyOf(arguments), span));
    if (neverReturns) {
      lowering.flow.end(new Terminator.Unreachable());
    }
    return target == null ? Values.NOTHING : target;
  }
}
