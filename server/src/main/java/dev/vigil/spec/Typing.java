package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Function;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The types that a contract's expressions have for one function.
 *
 * @param result null if it is not known
 */
public record Typing(Program program, List<Type> parameters, @Nullable Type result) {
  static final Type.Int BYTE = new Type.Int(Byte.SIZE, true);

  public static Typing of(Program program, Function function) {
    return new Typing(
        program,
        function.body().parameters().stream().map(Variable::type).toList(),
        function.body().result());
  }

  static Typing of(Program program, Declaration function) {
    return new Typing(
        program, function.parameters().stream().map(Variable::type).toList(), function.result());
  }

  public static Type.Pointer pointerTo(Type target) {
    return new Type.Pointer(target, Long.SIZE);
  }

  /** What a pointer or an array holds. */
  public static @Nullable Type elementOf(@Nullable Type type) {
    return switch (type) {
      case Type.Pointer(Type target, _) -> target;
      case Type.Array(Type element, _) -> element;
      case null, default -> null;
    };
  }

  /** Null where it is not known. Whatever is computed counts as a {@code long}. */
  public @Nullable Type typeOf(SpecExpr expr) {
    return switch (expr) {
      case SpecExpr.Parameter(int position) ->
          position < parameters.size() ? parameters.get(position) : null;
      case SpecExpr.Result _ -> result;
      case SpecExpr.Global(String name) -> program.globalNamed(name).map(Place::type).orElse(null);
      case SpecExpr.GlobalAddress(String name) -> addressOf(new SpecExpr.Global(name));
      case SpecExpr.AddressOf(SpecExpr lvalue) -> addressOf(lvalue);
      case SpecExpr.Deref(SpecExpr pointer) -> elementOf(typeOf(pointer));
      case SpecExpr.Index(SpecExpr array, _) -> {
        Type element = elementOf(typeOf(array));
        yield Notation.of(program) == Notation.JML ? elementOf(element) : element;
      }
      case SpecExpr.Field(SpecExpr object, String name) -> {
        Program.Member member = member(object, name);
        yield member == null ? null : member.type();
      }
      case SpecExpr.Old(SpecExpr value) -> typeOf(value);
      case SpecExpr.Cast(Type type, _) -> type;
      case SpecExpr.Range(SpecExpr pointer, _, _) -> typeOf(pointer);
      case SpecExpr.Conditional(_, SpecExpr ifTrue, SpecExpr ifFalse) ->
          typeOf(ifTrue instanceof SpecExpr.Literal ? ifFalse : ifTrue);
      case SpecExpr.Binary binary -> typeOf(binary);
      case SpecExpr.Member _, SpecExpr.Rest _, SpecExpr.Informal _ -> null;
      case SpecExpr.Literal _, SpecExpr.Bound _ -> Type.LONG;
      case SpecExpr.Builtin(SpecExpr.Kind kind, _) ->
          kind == SpecExpr.Kind.STRLEN || kind == SpecExpr.Kind.LENGTH ? Type.LONG : Type.BOOL;
      case SpecExpr.Not _, SpecExpr.Implies _, SpecExpr.Forall _ -> Type.BOOL;
      case SpecExpr.Declared _, SpecExpr.Fresh _ -> Type.BOOL;
    };
  }

  public Program.@Nullable Member member(SpecExpr object, String name) {
    Type owner = typeOf(object);
    if (owner instanceof Type.Pointer(Type.Instance instance, _)) {
      owner = instance;
    }
    return owner == null ? null : program.member(owner, name).orElse(null);
  }

  private Type addressOf(SpecExpr lvalue) {
    Type target = typeOf(lvalue);
    return pointerTo(target == null ? Type.VOID : target);
  }

  private Type typeOf(SpecExpr.Binary binary) {
    if (binary.op() != BinaryOp.ADD && binary.op() != BinaryOp.SUBTRACT) {
      return binary.op().isComparison() ? Type.BOOL : Type.LONG;
    }
    Type left = elementOf(typeOf(binary.left()));
    return left == null || elementOf(typeOf(binary.right())) != null ? Type.LONG : pointerTo(left);
  }
}
