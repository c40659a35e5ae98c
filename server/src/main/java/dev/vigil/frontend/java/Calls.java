package dev.vigil.frontend.java;

import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.MessageSend;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.eclipse.jdt.internal.compiler.lookup.ArrayBinding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/** Method calls and their arguments. */
final class Calls {
  /** An argument that has not been evaluated yet. */
  record Operand(Supplier<Expr> value, @Nullable TypeBinding type, Span span) {}

  private final Frame frame;

  Calls(Frame frame) {
    this.frame = frame;
  }

  List<Operand> operands(Expression @Nullable [] arguments) {
    return Jdt.list(arguments).stream()
        .map(a -> new Operand(() -> frame.value(a), a.resolvedType, frame.code.span(a)))
        .toList();
  }

  /**
   * @param expected the type to give its result if it does not resolve and that is a primitive
   */
  Expr lower(MessageSend call, Type expected) {
    Span span = frame.code.span(call);
    List<Operand> operands = operands(call.arguments);
    TypeBinding seen = call.actualReceiverType;
    boolean isImplicit = call.receiver.isImplicitThis();
    Expr explicit =
        isImplicit || References.namesType(call.receiver) ? null : frame.value(call.receiver);
    List<MethodBinding> candidates = Overloads.candidates(call);
    MethodBinding method = candidates.size() == 1 ? candidates.getFirst() : null;
    if (method != null && method.isStatic()) {
      return invoke(method, null, seen, arguments(method, operands), true, span);
    }
    if (method != null
        && (isImplicit || (explicit != null && explicit.type() instanceof Type.Pointer))) {
      Expr receiver = explicit != null ? explicit : frame.variables.thisFor(seen);
      List<Expr> arguments = arguments(method, operands);
      return invoke(method, receiver, seen, arguments, call.receiver.isSuper(), span);
    }
    List<Expr> given = new ArrayList<>();
    if (explicit != null) {
      given.add(explicit);
    } else if (isImplicit && frame.variables.hasReceiver()) {
      given.add(frame.variables.thisFor(null));
    }
    operands.forEach(operand -> given.add(operand.value().get()));
    String name = new String(call.selector);
    if (given.size() == 1 && operands.isEmpty() && seen instanceof ReferenceBinding owner) {
      // A generated getter hands out its field, to code that may unlock or close it.
      given.addAll(
          frame.references.fields(
              given.getFirst(),
              owner,
              field -> name.equals(field) || name.equalsIgnoreCase("get" + field),
              span));
    }
    if (candidates.stream().anyMatch(Member::hasCode)) {
      frame.code.emit(new Instruction.Opaque(null, "cannot tell which overload is called", span));
    }
    List<String> specNames =
        candidates.isEmpty()
            ? List.of()
            : Symbols.specNames(Symbols.classOf(frame.symbols.type(seen)), name);
    return frame.code.unknownCall(
        name,
        specNames,
        given,
        expected instanceof Type.Pointer ? Symbols.UNKNOWN : expected,
        span);
  }

  /** Evaluates and converts them in order, and packs the variable ones into an array. */
  List<Expr> arguments(MethodBinding method, List<Operand> operands) {
    TypeBinding[] parameters = method.parameters;
    int last = parameters.length - 1;
    boolean packs =
        method.isVarargs()
            && parameters[last] instanceof ArrayBinding
            && (operands.size() != parameters.length
                || !Overloads.fits(operands.getLast().type(), parameters[last]));
    List<Expr> arguments = new ArrayList<>();
    for (int i = 0; i < (packs ? last : parameters.length); i++) {
      arguments.add(evaluate(operands.get(i), frame.symbols.type(parameters[i])));
    }
    if (packs) {
      Type element = frame.symbols.type(((ArrayBinding) parameters[last]).elementsType());
      List<Operand> rest = operands.subList(last, operands.size());
      List<Expr> values = rest.stream().map(operand -> evaluate(operand, element)).toList();
      Span span = rest.isEmpty() ? frame.code.nameSpan : rest.getFirst().span();
      arguments.add(frame.code.arrayOf(element, values, span));
    }
    return arguments;
  }

  private Expr evaluate(Operand operand, Type type) {
    return frame.convert(operand.value().get(), type, operand.span());
  }

  /**
   * @param seen the static type of the receiver
   * @param isExact whether it is this very method that runs, as in a call on {@code super}
   */
  Expr invoke(
      MethodBinding method,
      @Nullable Expr receiver,
      @Nullable TypeBinding seen,
      List<Expr> arguments,
      boolean isExact,
      Span span) {
    List<Expr> all = new ArrayList<>();
    if (receiver != null) {
      frame.code.checkNotNull(receiver, span);
      all.add(receiver);
    }
    String name = new String(method.selector);
    if (receiver != null && seen instanceof ArrayBinding array && name.equals("clone")) {
      return copyOf(receiver, array, span);
    }
    all.addAll(arguments);
    Signature signature = frame.symbols.signature(method, seen);
    boolean isDirect =
        isExact
            || method.isStatic()
            || method.isPrivate()
            || method.isFinal()
            || (seen != null && !method.isAbstract() && hasNoSubclass(seen.erasure()));
    Expr result =
        frame.code.call(
            isDirect ? new Callee.Direct(signature) : new Callee.Virtual(signature),
            all,
            method.isConstructor() ? Type.VOID : frame.symbols.type(method.returnType),
            span);
    if (name.equals("ordinal")
        && method.parameters.length == 0
        && seen instanceof ReferenceBinding type
        && type.isEnum()) {
      long count =
          Arrays.stream(type.fields())
              .filter(field -> (field.modifiers & ClassFileConstants.AccEnum) != 0)
              .count();
      Expr isListed = Emitter.binary(Expr.BinaryOp.LESS, result, Emitter.integer((int) count));
      frame.code.emit(new Instruction.Assume(count > 0 ? isListed : Emitter.TRUE, span));
    }
    return result;
  }

  private Expr copyOf(Expr array, ArrayBinding type, Span span) {
    Expr length = new Expr.Length(array);
    Expr copy = frame.code.allocateArray(frame.symbols.type(type.elementsType()), length, span);
    List<Expr> arguments = List.of(copy, array, length);
    List<Type> parameters = arguments.stream().map(Expr::type).toList();
    var _ =
        frame.code.call(
            Symbols.intrinsic("java.lang.Object", "copyElements", parameters),
            arguments,
            Type.VOID,
            span);
    return copy;
  }

  private static boolean hasNoSubclass(TypeBinding type) {
    return type.isArrayType()
        || type.isAnonymousType()
        || (type instanceof ReferenceBinding declared && declared.isFinal());
  }

  /** A call that the language implies, such as {@code close()}. */
  Expr invokeByName(Expr receiver, @Nullable TypeBinding type, String name, Span span) {
    MethodBinding method = frame.symbols.method(type, name);
    return method == null
        ? frame.code.unknownCall(name, List.of(), List.of(receiver), Symbols.UNKNOWN, span)
        : invoke(method, receiver, type, List.of(), false, span);
  }
}
