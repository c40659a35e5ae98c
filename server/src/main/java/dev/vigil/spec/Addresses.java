package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Deref;
import dev.vigil.spec.SpecExpr.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrites a comment's expressions as monitors read them: with addresses that count bytes. */
record Addresses(Typing typing) {
  SpecExpr of(SpecExpr expr) {
    return switch (expr) {
      case SpecExpr.AddressOf(SpecExpr lvalue) -> address(lvalue);
      case SpecExpr.Range(SpecExpr pointer, _, _) -> of(pointer);
      case SpecExpr.Cast(Type.Pointer _, SpecExpr operand) -> of(operand);
      case Field _, SpecExpr.Index _, SpecExpr.Global _ -> {
        Type type = typing.typeOf(expr);
        yield type == null || type instanceof Type.Array
            ? address(expr)
            : new Deref(new SpecExpr.Cast(Typing.pointerTo(type), address(expr)));
      }
      case Binary sum when typing.typeOf(sum) instanceof Type.Pointer(Type element, _) ->
          new Binary(sum.op(), of(sum.left()), scaled(sum.right(), element));
      default -> expr.map(this::of);
    };
  }

  private SpecExpr address(SpecExpr lvalue) {
    return switch (lvalue) {
      case Deref(SpecExpr pointer) -> of(pointer);
      case SpecExpr.Global(String name) ->
          new SpecExpr.GlobalAddress(
              typing
                  .program()
                  .globalNamed(name)
                  .map(place -> ((Place.Global) place.base()).symbol())
                  .orElse(name));
      case SpecExpr.Index(SpecExpr array, SpecExpr index) ->
          new Binary(BinaryOp.ADD, of(array), scaled(index, typing.typeOf(lvalue)));
      case Field(SpecExpr object, String name) -> {
        Program.Member member = typing.member(object, name);
        SpecExpr address =
            typing.typeOf(object) instanceof Type.Pointer ? of(object) : address(object);
        for (Place.Step step : member == null ? List.<Place.Step>of() : member.steps()) {
          address = step(address, (Place.Field) step);
        }
        yield address;
      }
      default -> new SpecExpr.Informal("");
    };
  }

  private static SpecExpr step(SpecExpr owner, Place.Field field) {
    return field.bitOffset() >= 0 && field.bitWidth() == 0
        ? new Binary(BinaryOp.ADD, owner, new SpecExpr.Literal(field.bitOffset() / Byte.SIZE))
        : new SpecExpr.Member(owner, field.owner() + "." + field.name());
  }

  private SpecExpr scaled(SpecExpr count, @Nullable Type element) {
    long size = element == null ? 1 : Math.max(1, Type.sizeOf(element));
    return new Binary(BinaryOp.MULTIPLY, of(count), new SpecExpr.Literal(size));
  }
}
