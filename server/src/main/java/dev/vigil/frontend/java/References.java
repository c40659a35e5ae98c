package dev.vigil.frontend.java;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.jdt.internal.compiler.ast.ArrayReference;
import org.eclipse.jdt.internal.compiler.ast.Expression;
import org.eclipse.jdt.internal.compiler.ast.FieldReference;
import org.eclipse.jdt.internal.compiler.ast.NameReference;
import org.eclipse.jdt.internal.compiler.ast.QualifiedNameReference;
import org.eclipse.jdt.internal.compiler.ast.TypeReference;
import org.eclipse.jdt.internal.compiler.lookup.ArrayBinding;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.LocalVariableBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/** Names, fields and array elements. */
final class References {
  /** What a reference stands for, once its operands have been evaluated. */
  sealed interface Target {
    Type type();
  }

  /** An unstable one may be assigned before the expression that reads it is finished. */
  private record Register(Variable variable, boolean isUnstable) implements Target {
    @Override
    public Type type() {
      return variable.type();
    }
  }

  /**
   * @param type with type arguments filled in, unlike the place's
   */
  private record Memory(Place place, Type type, boolean isVolatile) implements Target {}

  private record Fixed(Expr value) implements Target {
    @Override
    public Type type() {
      return value.type();
    }
  }

  /** A field whose declaration is missing: its reads agree with each other, but cannot fail. */
  private record Unresolved(Place place) implements Target {
    @Override
    public Type type() {
      return place.type();
    }
  }

  private final Frame frame;

  References(Frame frame) {
    this.frame = frame;
  }

  static boolean namesType(Expression expression) {
    return expression instanceof TypeReference
        || (expression instanceof NameReference name && name.binding instanceof TypeBinding);
  }

  Expr read(Expression reference) {
    return read(target(reference), frame.code.span(reference));
  }

  Expr read(Target target, Span span) {
    Emitter code = frame.code;
    return switch (target) {
      case Register(Variable variable, boolean isUnstable) ->
          isUnstable ? code.pin(variable, span) : variable;
      case Fixed(Expr value) -> value;
      case Unresolved(Place place) -> code.load(place, span);
      case Memory(Place place, Type type, boolean isVolatile) -> {
        check(place, span);
        Variable value = code.body.temporary(type);
        code.emit(new Instruction.Load(value, place, isVolatile, span));
        yield value;
      }
    };
  }

  /**
   * @param wasRead whether the run-time tests on the target have been made
   */
  void write(Target target, Expr value, boolean wasRead, Span span) {
    switch (target) {
      case Register(Variable variable, _) -> frame.code.assign(variable, value, span);
      case Memory(Place place, _, _) -> {
        if (!wasRead) {
          check(place, span);
        }
        frame.code.store(place, value, span);
      }
      case Unresolved(Place place) -> frame.code.store(place, value, span);
      case Fixed _ ->
          frame.code.unknownCall("an assignment", List.of(), List.of(value), Type.VOID, span);
    }
  }

  private void check(Place place, Span span) {
    if (place.base() instanceof Place.Deref(Expr object)) {
      frame.code.checkNotNull(object, span);
      if (place.steps().getFirst() instanceof Place.Index(Expr index, _, _)) {
        Expr inBounds =
            Emitter.binary(
                Expr.BinaryOp.AND,
                Emitter.binary(Expr.BinaryOp.GREATER_EQUAL, index, Emitter.integer(0)),
                Emitter.binary(Expr.BinaryOp.LESS, index, new Expr.Length(object)));
        frame.code.check(Instruction.CheckKind.IN_BOUNDS, inBounds, span);
      }
    }
  }

  Target target(Expression reference) {
    Span span = frame.code.span(reference);
    return switch (reference) {
      case QualifiedNameReference name -> qualified(name, span);
      case NameReference name -> first(name, span);
      case FieldReference access ->
          field(
              namesType(access.receiver) ? null : frame.value(access.receiver),
              access.binding,
              access.token,
              span);
      case ArrayReference access -> element(access);
      default -> new Fixed(frame.value(reference));
    };
  }

  private Target first(NameReference name, Span span) {
    if (name.binding instanceof LocalVariableBinding local) {
      return new Register(frame.variables.get(local), frame.member.isAssignedInExpressions(local));
    }
    if (name.binding instanceof FieldBinding field && field.isValidBinding()) {
      return field(
          field.isStatic() ? null : frame.variables.thisFor(name.actualReceiverType),
          field,
          field.name,
          span);
    }
    return unresolved(null, name.getName()[0]);
  }

  private static Target unresolved(@Nullable Expr object, char[] name) {
    String text = new String(name);
    Place.Global global = new Place.Global(Signature.UNRESOLVED + text, text, Linkage.EXTERNAL);
    return new Unresolved(
        object != null && object.type() instanceof Type.Pointer
            ? Emitter.field(object, Symbols.field(Symbols.UNRESOLVED, text), Symbols.UNKNOWN)
            : new Place(global, List.of(), Symbols.UNKNOWN));
  }

  private Target qualified(QualifiedNameReference name, Span span) {
    Target target = first(name, span);
    List<FieldBinding> fields = Jdt.list(name.otherBindings);
    int next = target instanceof Unresolved ? 1 : name.indexOfFirstFieldBinding;
    for (int i = 0; next + i < name.tokens.length; i++) {
      FieldBinding field = i < fields.size() ? fields.get(i) : null;
      target = field(read(target, span), field, name.tokens[next + i], span);
    }
    return target;
  }

  private Target field(
      @Nullable Expr object, @Nullable FieldBinding field, char[] name, Span span) {
    if (field == null || !field.isValidBinding()) {
      return unresolved(object, name);
    }
    Type type = frame.symbols.type(field.type);
    if (Jdt.isConstant(field.constant())) {
      if (object != null && !field.isStatic()) {
        frame.code.checkNotNull(object, span);
      }
      return new Fixed(frame.conversions.constant(field.constant(), type));
    }
    if (field.isStatic()) {
      return new Memory(frame.symbols.global(field), type, field.isVolatile());
    }
    if (object == null || !(object.type() instanceof Type.Pointer)) {
      return unresolved(null, name);
    }
    if (field.equals(ArrayBinding.ArrayLength)) {
      frame.code.checkNotNull(object, span);
      return new Fixed(new Expr.Length(object));
    }
    return new Memory(place(object, field), type, field.isVolatile());
  }

  /** Loads the references that a class of the workspace holds in fields with such names. */
  List<Expr> fields(
      @Nullable Expr object, ReferenceBinding owner, Predicate<String> named, Span span) {
    return Symbols.supertypes(owner).stream()
        .filter(type -> type.erasure() instanceof SourceTypeBinding)
        .flatMap(type -> Jdt.list(type.fields()).stream())
        .filter(field -> !field.type.isBaseType() && named.test(new String(field.name)))
        .filter(field -> field.isStatic() || object != null)
        .<Expr>map(
            field ->
                frame.code.load(
                    object == null || field.isStatic()
                        ? frame.symbols.global(field)
                        : place(object, field),
                    span))
        .toList();
  }

  Place place(Expr object, FieldBinding field) {
    return Emitter.field(
        object, frame.symbols.field(field), frame.symbols.type(field.original().type));
  }

  private Target element(ArrayReference access) {
    Expr array = frame.value(access.receiver);
    Expr index = frame.value(access.position, Type.INT);
    return array.type() instanceof Type.Pointer(Type.Array(Type element, _), _)
        ? new Memory(Emitter.element(array, index, element), element, false)
        : new Fixed(frame.code.unknownValue(Symbols.UNKNOWN, frame.code.span(access)));
  }
}
