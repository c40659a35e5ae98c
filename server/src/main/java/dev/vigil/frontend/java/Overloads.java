package dev.vigil.frontend.java;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ProblemMethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TagBits;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/** Which method a call means, also where JDT could not decide. */
final class Overloads {
  private Overloads() {}

  /**
   * The method that is called. When an argument did not resolve JDT only guesses, so then all the
   * overloads that the other arguments fit.
   */
  static List<MethodBinding> candidates(MessageSend call) {
    if (isResolved(call.binding, call, call.arguments)) {
      return List.of(call.binding);
    }
    MethodBinding guess =
        call.binding instanceof ProblemMethodBinding problem ? problem.closestMatch : call.binding;
    if (!Jdt.isValid(guess)) {
      return List.of();
    }
    return hasUnresolved(call.arguments)
        ? overloads(guess.declaringClass, call.selector, call.arguments)
        : byErasure(call, guess).stream().toList();
  }

  /**
   * The one overload that fits a rejected call if type arguments are left aside. JDT's inference
   * rejects some calls that javac accepts, and type arguments change nothing of what a call does.
   */
  static Optional<MethodBinding> byErasure(MessageSend call, MethodBinding closest) {
    if (!Jdt.isValid(closest) || hasUnresolved(call.arguments)) {
      return Optional.empty();
    }
    List<Expression> arguments = Jdt.list(call.arguments);
    List<MethodBinding> fitting =
        overloads(closest.declaringClass, call.selector, call.arguments).stream()
            .filter(method -> method.parameters.length == arguments.size())
            .filter(
                method ->
                    IntStream.range(0, arguments.size())
                        .allMatch(
                            i -> surelyFits(arguments.get(i).resolvedType, method.parameters[i])))
            .toList();
    return fitting.size() == 1 ? Optional.of(fitting.getFirst()) : Optional.empty();
  }

  private static boolean surelyFits(@Nullable TypeBinding argument, TypeBinding parameter) {
    return argument != null && !argument.isPolyType() && fits(argument, parameter);
  }

  static boolean isResolved(
      @Nullable MethodBinding method, Expression call, Expression @Nullable [] arguments) {
    return method != null
        && method.isValidBinding()
        && call.resolvedType != null
        && takes(method, Jdt.list(arguments).size())
        && !hasUnresolved(arguments);
  }

  static boolean hasUnresolved(Expression @Nullable [] arguments) {
    return Jdt.list(arguments).stream()
        .anyMatch(
            a -> a.resolvedType == null ? !a.isPolyExpression() : !a.resolvedType.isValidBinding());
  }

  static List<MethodBinding> overloads(
      ReferenceBinding owner, char[] selector, Expression @Nullable [] given) {
    List<Expression> arguments = Jdt.list(given);
    return Arrays.stream(owner.getMethods(selector))
        .filter(method -> takes(method, arguments.size()) && !method.isBridge())
        .filter(
            method ->
                IntStream.range(0, method.parameters.length - (method.isVarargs() ? 1 : 0))
                    .allMatch(i -> mayFit(arguments.get(i).resolvedType, method.parameters[i])))
        .toList();
  }

  /** False only if a primitive or class type plainly cannot be passed. */
  private static boolean mayFit(@Nullable TypeBinding argument, TypeBinding parameter) {
    if (argument == null
        || argument.isPolyType()
        || !argument.isValidBinding()
        || !parameter.isValidBinding()) {
      return true;
    }
    return argument.isPrimitiveType() != parameter.isPrimitiveType()
        ? argument.isPrimitiveType() || argument.isBoxedPrimitiveType()
        : fits(argument, parameter)
            || (argument.erasure().tagBits & TagBits.HierarchyHasProblems) != 0;
  }

  static boolean takes(MethodBinding method, int count) {
    return method.isVarargs()
        ? count >= method.parameters.length - 1
        : count == method.parameters.length;
  }

  static boolean fits(@Nullable TypeBinding argument, TypeBinding parameter) {
    return argument != null && argument.erasure().isCompatibleWith(parameter.erasure());
  }
}
