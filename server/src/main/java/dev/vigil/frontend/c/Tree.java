package dev.vigil.frontend.c;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * One parse of a file, valid until the next.
 *
 * @param signedOverflow what the flags make of it
 */
record Tree(
    TranslationUnit unit,
    Positions positions,
    CTypes types,
    Declarations declarations,
    CompileErrors errors,
    Expr.Overflow signedOverflow) {
  private static final int INTEGER_RESULT = 1;
  private static final int FLOAT_RESULT = 2;

  static Tree of(TranslationUnit unit, Positions positions, Expr.Overflow overflow) {
    CTypes types = new CTypes(unit);
    return new Tree(
        unit,
        positions,
        types,
        new Declarations(unit, positions, types),
        new CompileErrors(unit, positions),
        overflow);
  }

  /** Whether the file will be parsed again. */
  boolean editable() {
    return unit.keepsPreamble();
  }

  /** The number that clang folds an expression to, if any. Side effects are ignored. */
  @Nullable Expr evaluate(Node expression) {
    long result = unit.word(ClangFunction.EVALUATE, (Object) unit.cursor(expression));
    if (result == 0) {
      return null;
    }
    int kind = unit.integer(ClangFunction.EVALUATED_KIND, result);
    Expr value =
        switch (types.of(expression.type()).ir()) {
          case Type.Int type when kind == INTEGER_RESULT ->
              Values.constant(unit.word(ClangFunction.EVALUATED_INTEGER, result), type);
          case Type.Floating type when kind == FLOAT_RESULT ->
              new Expr.FloatConstant(
                  (double) unit.call(ClangFunction.EVALUATED_FLOAT, result), type);
          default -> null;
        };
    unit.call(ClangFunction.DISPOSE_EVALUATED, result);
    return value;
  }
}
