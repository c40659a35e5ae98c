package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.SpecExpr.Cast;
import dev.vigil.spec.SpecExpr.Deref;
import dev.vigil.spec.SpecExpr.Field;
import dev.vigil.spec.SpecExpr.Kind;
import dev.vigil.spec.SpecExpr.Member;
import org.jspecify.annotations.Nullable;

/**
 * Holds expressions against the types of one function, and settles what depends on those. A type
 * that is not known fits everything.
 */
record Binder(Typing typing, Names names) {
  /** The ghost parts by which the parser, which has no types, leaves something to be settled. */
  static final String SIZEOF = "sizeof";

  static final String IS_EMPTY = "isEmpty()";

  private static final Type BYTES = Typing.pointerTo(Typing.BYTE);

  /** Why a contract cannot be that of its function. */
  static final class Misfit extends RuntimeException {
    Misfit(String message) {
      super(message, null, false, false);
    }
  }

  SpecExpr bind(SpecExpr written) {
    SpecExpr expr = written.map(this::bind);
    return switch (expr) {
      case SpecExpr.Result _ when typing.result() instanceof Type.Nothing ->
          throw new Misfit("it returns nothing, so there is no \\result");
      case SpecExpr.Global(String name) when typing.program().globalNamed(name).isEmpty() ->
          throw new Misfit("there is no global '" + name + "'");
      case Member(SpecExpr value, String name) when name.equals(SIZEOF) -> sizeOf(value);
      case Member(SpecExpr object, String name) when name.equals(IS_EMPTY) -> isEmpty(object);
      case Deref(SpecExpr pointer) -> needing(pointer, expr);
      case SpecExpr.Index(SpecExpr array, _) -> needing(array, expr);
      case SpecExpr.Range(SpecExpr pointer, _, _) -> needing(pointer, expr);
      case Field field -> field(field);
      case Builtin builtin -> builtin(builtin);
      case Binary binary when names.notation() == Notation.FILE -> inBytes(binary);
      case Binary binary -> withoutFloats(binary);
      default -> expr;
    };
  }

  private SpecExpr sizeOf(SpecExpr value) {
    Type type = typing.typeOf(value);
    if (type == null || Type.sizeOf(type) < 0) {
      throw new Misfit("the size of '" + text(value) + "' is not known");
    }
    return new SpecExpr.Literal(Type.sizeOf(type));
  }

  private SpecExpr isEmpty(SpecExpr object) {
    SpecExpr amount =
        isA(object, "java.lang.CharSequence")
            ? new Builtin(Kind.LENGTH, object)
            : new Deref(
                new Member(object, isA(object, "java.util.Optional") ? "isPresent" : "size"));
    return new Binary(BinaryOp.EQUAL, amount, SpecExpr.Literal.FALSE);
  }

  private boolean isA(SpecExpr object, String className) {
    Type type = typing.typeOf(object);
    return type != null && Spec.isA(type, className);
  }

  private SpecExpr field(Field field) {
    Type owner = typing.typeOf(field.object());
    if (owner instanceof Type.Pointer(Type.Array _, _) && field.name().equals("length")) {
      return new Builtin(Kind.LENGTH, field.object());
    }
    if (owner != null && typing.member(field.object(), field.name()) == null) {
      throw new Misfit("'" + name(owner) + "' has no member '" + field.name() + "'");
    }
    return field;
  }

  private SpecExpr builtin(Builtin builtin) {
    SpecExpr first = builtin.arguments().getFirst();
    if (builtin.kind() == Kind.LIST
        && builtin.arguments().getLast() instanceof SpecExpr.Bound(String link)) {
      var _ = field(new Field(new Deref(first), link));
    }
    return needing(first, builtin);
  }

  /** In a spec file, adding to a pointer moves it by bytes. */
  private SpecExpr inBytes(Binary binary) {
    return typing.typeOf(binary) instanceof Type.Pointer type && Type.sizeOf(type.target()) > 1
        ? new Cast(type, new Binary(binary.op(), new Cast(BYTES, binary.left()), binary.right()))
        : binary;
  }

  private SpecExpr withoutFloats(Binary binary) {
    if (binary.operands().stream().anyMatch(it -> typing.typeOf(it) instanceof Type.Floating)) {
      throw new Misfit("Vigil does not read conditions on floating-point values");
    }
    return binary;
  }

  private SpecExpr needing(SpecExpr pointer, SpecExpr whole) {
    Type type = typing.typeOf(pointer);
    if (type != null && Typing.elementOf(type) == null) {
      throw new Misfit("'" + text(pointer) + "' has type '" + name(type) + "', and is no pointer");
    }
    return whole;
  }

  private String text(SpecExpr expr) {
    return SpecPrinter.print(expr, names.notation(), names.parameters());
  }

  private String name(@Nullable Type type) {
    return type == null ? "?" : TypeNames.of(type, Notation.of(typing.program()));
  }
}
