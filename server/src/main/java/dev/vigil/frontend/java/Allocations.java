package dev.vigil.frontend.java;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jdt.internal.compiler.ast.AllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.ArrayAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.ArrayInitializer;
import org.eclipse.jdt.internal.compiler.ast.ExplicitConstructorCall;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.QualifiedAllocationExpression;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeConstants;
import org.eclipse.jdt.internal.compiler.lookup.TypeIds;
import org.jspecify.annotations.Nullable;

/**
 * New objects and arrays. An object's enclosing instance and captures are stored in it before its
 * constructor is called, so constructors take just the arguments that they declare.
 */
final class Allocations {
  private static final String ENUM = "java.lang.Enum";

  private final Frame frame;

  Allocations(Frame frame) {
    this.frame = frame;
  }

  Expr object(AllocationExpression allocation) {
    Emitter code = frame.code;
    Span span = code.span(allocation);
    TypeDeclaration anonymous =
        allocation instanceof QualifiedAllocationExpression qualified
            ? qualified.anonymousType
            : null;
    Expr outer = qualifier(allocation.enclosingInstance());
    List<Calls.Operand> operands = frame.calls.operands(allocation.arguments);
    MethodBinding constructor = constructor(allocation, anonymous);
    if (constructor == null) {
      List<Expr> given = new ArrayList<>();
      operands.forEach(operand -> given.add(operand.value().get()));
      if (anonymous != null) {
        frame.member.lowerClass(anonymous);
        given.addAll(frame.closures.mentionedIn(allocation));
      }
      Type type = frame.symbols.type(allocation.type == null ? null : allocation.type.resolvedType);
      Type.Instance created = Symbols.classOf(type);
      Variable object = code.allocate(created, span);
      given.addFirst(object);
      // Which constructor it is does not matter to a spec that is written for all of them.
      boolean isAmbiguous = anonymous == null && Overloads.hasUnresolved(allocation.arguments);
      code.unknownCall(
          "new " + created.name().substring(created.name().lastIndexOf('.') + 1),
          isAmbiguous ? Symbols.specNames(created, "new") : List.of(),
          given,
          Type.VOID,
          span);
      return object;
    }
    List<Expr> arguments = frame.calls.arguments(constructor, operands);
    ReferenceBinding type = constructor.declaringClass;
    Variable object;
    if (anonymous == null) {
      object = allocate(type, outer, span);
    } else {
      frame.member.lowerClass(anonymous);
      object = allocate(type, null, span);
      link(object, type.superclass(), outer, frame.variables.owner, span);
    }
    if (allocation.enumConstant != null) {
      nameEnumConstant(object, allocation.enumConstant, span);
    }
    frame.calls.invoke(constructor, object, type, arguments, true, span);
    return object;
  }

  private static @Nullable MethodBinding constructor(
      AllocationExpression allocation, @Nullable TypeDeclaration anonymous) {
    MethodBinding binding = allocation.binding;
    if (Overloads.isResolved(binding, allocation, allocation.arguments)) {
      return anonymous == null || binding.declaringClass.erasure().equals(anonymous.binding)
          ? binding
          : null;
    }
    if (anonymous == null
        && allocation.type != null
        && allocation.type.resolvedType instanceof ReferenceBinding type
        && type.isValidBinding()) {
      List<MethodBinding> overloads =
          Overloads.overloads(type, TypeConstants.INIT, allocation.arguments);
      return overloads.size() == 1 ? overloads.getFirst() : null;
    }
    return null;
  }

  private @Nullable Expr qualifier(@Nullable Expression outer) {
    if (outer == null) {
      return null;
    }
    Expr value = frame.value(outer, Symbols.UNKNOWN);
    frame.code.checkNotNull(value, frame.code.span(outer));
    return value;
  }

  /** An object that is ready for its constructor. */
  Variable allocate(ReferenceBinding type, @Nullable Expr outer, Span span) {
    Variable object = frame.code.allocate(Symbols.classOf(frame.symbols.type(type)), span);
    link(object, type, outer, frame.variables.owner, span);
    return object;
  }

  /** Stores what the code of one class of the object takes from around it. */
  private void link(
      Expr object,
      @Nullable ReferenceBinding type,
      @Nullable Expr outer,
      @Nullable ReferenceBinding innermost,
      Span span) {
    if (type == null) {
      return;
    }
    ReferenceBinding erased = (ReferenceBinding) type.erasure();
    if (Variables.isInnerMember(erased)) {
      Expr value =
          outer != null ? outer : frame.variables.instanceOf(erased.enclosingType(), innermost);
      frame.code.store(frame.variables.outerInstance(object, erased), value, span);
    } else if (erased.isLocalType()) {
      storeCaptures(object, Symbols.classOf(frame.symbols.type(erased)), span);
    }
  }

  void storeCaptures(Expr closure, Type.Instance type, Span span) {
    for (Binding captured : frame.member.capturesToStore(type)) {
      frame.code.store(
          frame.variables.capture(closure, type, captured), frame.variables.get(captured), span);
    }
  }

  private void nameEnumConstant(Variable object, FieldDeclaration constant, Span span) {
    TypeDeclaration type = ((SourceTypeBinding) frame.variables.owner).scope.referenceContext;
    int ordinal =
        MemberBodies.enumConstants(type).stream()
            .map(other -> other.binding)
            .toList()
            .indexOf(constant.binding);
    Expr name = new Expr.Text(new String(constant.name), frame.symbols.jdkType("java.lang.String"));
    frame.code.store(Emitter.field(object, Symbols.field(ENUM, "name"), name.type()), name, span);
    frame.code.store(
        Emitter.field(object, Symbols.field(ENUM, "ordinal"), Type.INT),
        Emitter.integer(ordinal),
        span);
  }

  /** {@code this(...)}, or {@code super(...)} and then the class's initialisers. */
  void constructorCall(ExplicitConstructorCall call) {
    Span span = frame.code.span(call.sourceStart, call.sourceEnd);
    SourceTypeBinding owner = (SourceTypeBinding) frame.variables.owner;
    Expr self = frame.variables.self();
    Expr outer = qualifier(call.qualification);
    List<Calls.Operand> operands = frame.calls.operands(call.arguments);
    MethodBinding constructor = call.binding;
    if (call.isSuperAccess() && !owner.isAnonymousType()) {
      link(self, owner.superclass(), outer, owner.enclosingType(), span);
    }
    if (Jdt.isValid(constructor) && Overloads.takes(constructor, operands.size())) {
      if (!doesNothing(constructor.declaringClass)) {
        List<Expr> arguments = frame.calls.arguments(constructor, operands);
        frame.calls.invoke(constructor, self, constructor.declaringClass, arguments, true, span);
      }
    } else if (!owner.isEnum() || !operands.isEmpty()) {
      List<Expr> given = new ArrayList<>(List.of(self));
      operands.forEach(operand -> given.add(operand.value().get()));
      frame.code.unknownCall("super", List.of(), given, Type.VOID, span);
    }
    if (call.isSuperAccess()
        && !Member.initializers(owner.scope.referenceContext, false).isEmpty()) {
      frame.code.call(frame.symbols.initializer(owner, false), List.of(self), Type.VOID, span);
    }
  }

  private static boolean doesNothing(ReferenceBinding superclass) {
    int id = superclass.erasure().id;
    return id == TypeIds.T_JavaLangObject
        || id == TypeIds.T_JavaLangEnum
        || id == TypeIds.T_JavaLangRecord;
  }

  Expr array(ArrayAllocationExpression allocation) {
    Type type = frame.expressions.typeOf(allocation);
    if (allocation.initializer != null) {
      return array(allocation.initializer, type);
    }
    List<Expr> lengths =
        Jdt.list(allocation.dimensions).stream()
            .filter(Objects::nonNull)
            .map(length -> frame.value(length, Type.INT))
            .toList();
    return array(type, lengths, frame.code.span(allocation));
  }

  Expr array(Type type, List<Expr> lengths, Span span) {
    for (Expr length : lengths) {
      if (!(length instanceof Expr.Constant constant && constant.value() >= 0)) {
        frame.code.check(
            Instruction.CheckKind.ARRAY_SIZE,
            Emitter.binary(Expr.BinaryOp.GREATER_EQUAL, length, Emitter.integer(0)),
            span);
      }
    }
    return nested(type, lengths, span);
  }

  private Expr nested(Type type, List<Expr> lengths, Span span) {
    Emitter code = frame.code;
    if (!(type instanceof Type.Pointer(Type.Array(Type element, _), _)) || lengths.isEmpty()) {
      return code.unknownValue(type, span);
    }
    Variable array = code.allocateArray(element, lengths.getFirst(), span);
    List<Expr> inner = lengths.subList(1, lengths.size());
    if (!inner.isEmpty()) {
      code.repeat(
          lengths.getFirst(),
          span,
          i -> code.store(Emitter.element(array, i, element), nested(element, inner, span), span));
    }
    return array;
  }

  Expr array(ArrayInitializer initializer, Type type) {
    Type element =
        type instanceof Type.Pointer(Type.Array array, _) ? array.element() : Symbols.UNKNOWN;
    List<Expr> values =
        Jdt.list(initializer.expressions).stream()
            .map(value -> frame.expressions.initializer(value, element))
            .toList();
    Span span = frame.code.span(initializer);
    return frame.convert(frame.code.arrayOf(element, values, span), type, span);
  }
}
