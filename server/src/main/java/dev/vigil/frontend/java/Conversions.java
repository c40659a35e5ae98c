package dev.vigil.frontend.java;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import java.util.Objects;
import org.eclipse.jdt.internal.compiler.impl.Constant;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeIds;

/** Widening, narrowing, boxing and casts. */
final class Conversions {
  private final Emitter code;
  private final Symbols symbols;

  Conversions(Emitter code, Symbols symbols) {
    this.code = code;
    this.symbols = symbols;
  }

  Expr constant(Constant constant, Type declared) {
    if (constant.typeID() == TypeIds.T_JavaLangString) {
      return new Expr.Text(constant.stringValue(), symbols.jdkType("java.lang.String"));
    }
    Primitive own = Objects.requireNonNull(Primitive.withId(constant.typeID()));
    Expr value =
        switch (own.type) {
          case Type.Floating floating -> new Expr.FloatConstant(constant.doubleValue(), floating);
          default ->
              own == Primitive.BOOLEAN
                  ? (constant.booleanValue() ? Emitter.TRUE : Emitter.FALSE)
                  : new Expr.Constant(constant.longValue(), own.type);
        };
    return declared instanceof Type.Pointer ? value : numeric(value, declared);
  }

  /** As an assignment converts. A reference is left as it is. */
  Expr convert(Expr value, Type target, Span span) {
    Type source = value.type();
    if (target.equals(Type.VOID)) {
      return value;
    }
    if (source.equals(Type.VOID)) {
      return code.unknownValue(target, span);
    }
    if (source instanceof Type.Pointer) {
      if (!(target instanceof Type.Pointer)) {
        return unbox(value, target, span);
      }
      return value instanceof Expr.Constant ? new Expr.Constant(0, target) : value;
    }
    return target instanceof Type.Pointer ? box(value, target, span) : numeric(value, target);
  }

  Expr cast(Expr value, Type target, Span span) {
    if (!(value.type() instanceof Type.Pointer source && target instanceof Type.Pointer wanted)
        || value instanceof Expr.Constant) {
      return convert(value, target, span);
    }
    if (!isAlways(source, wanted) && !Symbols.isUnknown(source) && !Symbols.isUnknown(wanted)) {
      Expr isNull = Emitter.binary(Expr.BinaryOp.EQUAL, value, new Expr.Constant(0, source));
      Expr fits = new Expr.InstanceOf(value, wanted.target());
      code.check(Instruction.CheckKind.CAST, Emitter.binary(Expr.BinaryOp.OR, isNull, fits), span);
    }
    return retype(value, target);
  }

  /** A reference that is known to have the type. */
  static Expr retype(Expr reference, Type type) {
    if (reference instanceof Expr.Constant) {
      return new Expr.Constant(0, type);
    }
    return reference.type().equals(type) ? reference : new Expr.Cast(reference, type);
  }

  /** Whether every object of one reference type is of another. */
  static boolean isAlways(Type.Pointer source, Type.Pointer target) {
    Type.Instance wanted = Symbols.classOf(target);
    return source.equals(target)
        || wanted.name().equals("java.lang.Object")
        || (!Symbols.isUnknown(target)
            && target.target() instanceof Type.Instance
            && source.target() instanceof Type.Instance known
            && known.isA(wanted));
  }

  private static Expr numeric(Expr value, Type target) {
    if (value.type().equals(target) || target.equals(Type.VOID)) {
      return value;
    }
    if (target instanceof Type.Int integer) {
      if (value instanceof Expr.Constant constant) {
        return new Expr.Constant(integer.normalize(constant.value()), target);
      }
      if (value.type() instanceof Type.Floating && integer.bits() < 32) {
        return new Expr.Cast(new Expr.Cast(value, Type.INT), target);
      }
    }
    return new Expr.Cast(value, target);
  }

  private Expr box(Expr value, Type target, Span span) {
    Primitive wanted = Primitive.of(target);
    Primitive boxed = wanted != null ? wanted : Objects.requireNonNull(Primitive.of(value.type()));
    Signature valueOf = boxMethod(boxed, "valueOf", boxed.binding);
    Expr box =
        code.call(valueOf, List.of(numeric(value, boxed.type)), symbols.jdkType(boxed.box), span);
    return code.markNeverNull((Variable) box);
  }

  private Expr unbox(Expr value, Type target, Span span) {
    Primitive held = Primitive.of(value.type());
    Primitive wanted = Primitive.of(target);
    if (Symbols.isUnknown(value.type()) || wanted == null) {
      // Nothing is known of it, except that it is the same each time.
      return wanted == Primitive.BOOLEAN
          ? Emitter.isNotNull(value)
          : numeric(new Expr.Cast(value, Type.LONG), target);
    }
    Primitive boxed = held != null ? held : wanted;
    Expr box = held != null ? value : cast(value, symbols.jdkType(boxed.box), span);
    code.checkNotNull(box, span);
    Signature getter = boxMethod(boxed, new String(boxed.binding.sourceName()) + "Value");
    return numeric(code.call(getter, List.of(box), boxed.type, span), target);
  }

  private Signature boxMethod(Primitive primitive, String name, TypeBinding... parameters) {
    return symbols.signature(
        Objects.requireNonNull(symbols.method(symbols.jdk(primitive.box), name, parameters)), null);
  }
}
