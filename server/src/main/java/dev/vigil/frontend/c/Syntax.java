package dev.vigil.frontend.c;

import java.util.Arrays;

/**
 * The classes of statement and expression that C can have, each with its number in {@code
 * clang::Stmt::StmtClass} and the offset at which its operands lie side by side.
 */
enum Syntax {
  WHILE(1, 16),
  LABEL(2, 16),
  VA_ARG(3, 16),
  UNARY(4, 16),
  SIZEOF(5, 16),
  STRING(10, 0),
  STATEMENT_EXPRESSION(11, 16),
  SHUFFLE_VECTOR(14, 0),
  FUNCTION_NAME(19, 16),
  PARENTHESES(21, 24),
  OPAQUE_VALUE(27, 16),
  OFFSETOF(28, 0),
  NO_INITIALIZER(46, 0),
  MEMBER(47, 16),
  TEMPORARY(49, 16),
  INTEGER(53, 0),
  INITIALIZER_LIST(54, 0),
  ZERO_INITIALIZER(55, 0),
  IMAGINARY(56, 16),
  GENERIC(58, 32),
  FULL_EXPRESSION(61, 16),
  CONSTANT(62, 16),
  INITIALIZER_UPDATE(68, 16),
  REFERENCE(72, 0),
  CONVERT_VECTOR(75, 16),
  COMPOUND_LITERAL(77, 32),
  CHOOSE(78, 16),
  IMPLICIT_CAST(80, 16),
  CAST(88, 16),
  CALL(90, 24),
  NULL_POINTER(105, 0),
  BINARY(119, 16),
  COMPOUND_ASSIGNMENT(120, 16),
  ATOMIC(121, 16),
  SUBSCRIPT(124, 16),
  LABEL_ADDRESS(128, 0),
  CONDITIONAL(129, 24),
  /** {@code a ?: b}, whose first operand is {@code a} and whose fourth is {@code b}. */
  SHORT_CONDITIONAL(130, 24),
  ATTRIBUTED(131, 8),
  SWITCH(132, 24),
  DEFAULT(133, 24),
  CASE(134, 24),
  RETURN(140, 8),
  EMPTY(236, 0),
  COMPUTED_GOTO(238, 16),
  IF(239, 16),
  GOTO(240, 0),
  /** The operands are the first clause, one that C never has, the other two, and the body. */
  FOR(241, 8),
  DO(242, 8),
  DECLARATIONS(243, 0),
  CONTINUE(246, 0),
  BLOCK(247, 16),
  BREAK(252, 0),
  ASM(254, 0),
  OTHER(0, 0);

  private static final int COUNT = 512;
  private static final Syntax[] BY_NUMBER = new Syntax[COUNT];

  static {
    Arrays.fill(BY_NUMBER, OTHER);
    for (Syntax syntax : values()) {
      BY_NUMBER[syntax.number] = syntax;
    }
  }

  private final int number;
  final int operandsOffset;

  Syntax(int number, int operandsOffset) {
    this.number = number;
    this.operandsOffset = operandsOffset;
  }

  /** Decodes the first bits of a {@code clang::Stmt}. */
  static Syntax of(int bits) {
    return BY_NUMBER[bits & (COUNT - 1)];
  }

  static boolean isExpression(int bits) {
    int number = bits & (COUNT - 1);
    return number >= VA_ARG.number && number <= SHORT_CONDITIONAL.number;
  }
}
