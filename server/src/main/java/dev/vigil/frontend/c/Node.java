package dev.vigil.frontend.c;

import static dev.vigil.frontend.c.NativeMemory.intAt;
import static dev.vigil.frontend.c.NativeMemory.longAt;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement or expression, read straight from clang's memory.
 *
 * <p>The cursor API hides much that lowering needs: which {@code for} clauses are present, the arm
 * that {@code _Generic} chose, resolved initialisers, the operands of {@code asm}. It also costs
 * several foreign calls for each node. The offsets here and in {@link Syntax}, {@link Decl} and
 * {@link QualifiedType} are those of clang 20's {@code clang/AST/*.h} on a 64-bit host, which the
 * libclang jar includes. They must be checked again for another version of clang.
 *
 * @param bits the first word of the node: its class, then flags
 */
record Node(long address, int bits) {
  private static final int STATEMENT_BITS = 9;
  private static final int EXPRESSION_BITS = 19;

  static Node at(long address) {
    return new Node(address, intAt(address));
  }

  private static @Nullable Node pointedToFrom(long slot) {
    long address = longAt(slot);
    return address == 0 ? null : at(address);
  }

  Syntax syntax() {
    return Syntax.of(bits);
  }

  boolean isExpression() {
    return Syntax.isExpression(bits);
  }

  Node operand(int index) {
    Node operand = optionalOperand(index);
    if (operand == null) {
      throw new IllegalStateException(syntax() + " lacks operand " + index);
    }
    return operand;
  }

  @Nullable Node optionalOperand(int index) {
    return pointedToFrom(address + syntax().operandsOffset + (long) Long.BYTES * index);
  }

  /** Whether an expression has a compile error in it. */
  boolean hasErrors() {
    return flag(EXPRESSION_BITS - 1);
  }

  boolean isLvalue() {
    return field(STATEMENT_BITS, 2) != 0;
  }

  QualifiedType type() {
    return QualifiedType.canonical(longAt(address + 8));
  }

  Operator operator() {
    return switch (syntax()) {
      case UNARY -> Operator.unary(field(EXPRESSION_BITS, 5));
      case BINARY, COMPOUND_ASSIGNMENT -> Operator.binary(field(EXPRESSION_BITS, 6));
      default -> Operator.NONE;
    };
  }

  /** The expression inside whatever only wraps it or selects it at compile time. */
  Node unwrapped() {
    Node node = this;
    while (!node.hasErrors()) {
      switch (node.syntax()) {
        case PARENTHESES, CONSTANT, FULL_EXPRESSION, TEMPORARY, OPAQUE_VALUE, FUNCTION_NAME ->
            node = node.operand(0);
        case CHOOSE -> node = node.operand((intAt(node.address + 48) & 1) != 0 ? 1 : 2);
        case GENERIC -> {
          int selection = intAt(node.address + 16);
          node = node.operand(((selection >> 15) & 0x7fff) + ((selection >> 30) & 1));
        }
        default -> {
          if (node.operator() != Operator.EXTENSION) {
            return node;
          }
          node = node.operand(0);
        }
      }
    }
    return node;
  }

  /** The same, also without the conversions that the compiler added. */
  Node written() {
    Node node = unwrapped();
    while (node.syntax() == Syntax.IMPLICIT_CAST && !node.hasErrors()) {
      node = node.operand(0).unwrapped();
    }
    return node;
  }

  /** What a reference, member access, label, goto or label address names. */
  Decl declaration() {
    int offset =
        switch (syntax()) {
          case LABEL, GOTO -> 8;
          case REFERENCE -> 16;
          case MEMBER, LABEL_ADDRESS -> 24;
          default -> throw new IllegalStateException(syntax() + " names nothing");
        };
    return new Decl(longAt(address + offset));
  }

  List<Decl> declarations() {
    long group = longAt(address + 8);
    if ((group & 1) == 0) {
      return List.of(new Decl(group));
    }
    long start = group & ~1L;
    List<Decl> all = new ArrayList<>();
    for (int i = 1, count = intAt(start); i <= count; i++) {
      all.add(new Decl(longAt(start + (long) Long.BYTES * i)));
    }
    return all;
  }

  List<Node> statements() {
    return nodes(address + Syntax.BLOCK.operandsOffset, intAt(address + 4));
  }

  /** The raw location of a block's opening brace. */
  int openingBrace() {
    return intAt(address + 8);
  }

  int closingBrace() {
    return intAt(address + 12);
  }

  /** The raw location of an integer literal. */
  int literalLocation() {
    return intAt(address + 28);
  }

  List<Node> arguments() {
    return nodes(address + Syntax.CALL.operandsOffset + Long.BYTES, intAt(address + 16));
  }

  @Nullable Node elseBranch() {
    return flag(STATEMENT_BITS + 3) ? operand(2) : null;
  }

  boolean isCaseRange() {
    return flag(STATEMENT_BITS);
  }

  /** The statement after a label, a {@code case}, a {@code default} or attributes. */
  Node labelled() {
    return operand(syntax() != Syntax.CASE ? 0 : isCaseRange() ? 2 : 1);
  }

  boolean isArrow() {
    return flag(EXPRESSION_BITS);
  }

  long integerValue() {
    long value = longAt(address + 16);
    return intAt(address + 24) <= Long.SIZE ? value : longAt(value);
  }

  /** The elements of a string literal, without the final zero. */
  int[] stringElements() {
    int width = field(EXPRESSION_BITS + 3, 3);
    int[] elements = new int[intAt(address + 16)];
    long data = address + 20 + (long) Integer.BYTES * intAt(address + 4);
    byte[] bytes = NativeMemory.bytesAt(data, elements.length * width);
    for (int i = 0; i < bytes.length; i++) {
      elements[i / width] |= (bytes[i] & 0xff) << (i % width * Byte.SIZE);
    }
    return elements;
  }

  /** The type of which {@code sizeof} is asked. */
  QualifiedType measuredType() {
    return flag(EXPRESSION_BITS + 3)
        ? QualifiedType.canonical(longAt(longAt(address + 16)))
        : operand(0).type();
  }

  /** The type to which a compound assignment converts its left side. */
  QualifiedType computationType() {
    return QualifiedType.canonical(longAt(address + 32));
  }

  /** The size of an initialiser list, in which designators and omitted braces are resolved. */
  int initializerCount() {
    return (int) ((longAt(address + 24) - longAt(address + 16)) / Long.BYTES);
  }

  @Nullable Node initializer(int index) {
    return pointedToFrom(longAt(address + 16) + (long) Long.BYTES * index);
  }

  /** The member that a union's initialiser list sets. */
  Decl initializedMember() {
    return new Decl(longAt(address + 56) & ~7L);
  }

  /** In clang's order: pointer, order, value, order on failure, second value, weak. */
  List<Node> atomicOperands() {
    return nodes(address + Syntax.ATOMIC.operandsOffset, intAt(address + 72));
  }

  /** The raw location of an atomic built-in's name. */
  int atomicName() {
    return intAt(address + 76);
  }

  /** The parts of an {@code asm} statement; {@code constraints} are those of the outputs. */
  record Asm(
      List<Node> outputs,
      List<Node> constraints,
      List<Node> inputs,
      List<Node> clobbers,
      List<Node> labels) {}

  Asm asm() {
    int outputs = intAt(address + 16);
    int labelsStart = outputs + intAt(address + 20);
    List<Node> operands = nodes(longAt(address + 32), labelsStart + intAt(address + 80));
    return new Asm(
        operands.subList(0, outputs),
        nodes(longAt(address + 56), outputs),
        operands.subList(outputs, labelsStart),
        nodes(longAt(address + 64), intAt(address + 24)),
        operands.subList(labelsStart, operands.size()));
  }

  private static List<Node> nodes(long array, int count) {
    List<Node> nodes = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Node node = pointedToFrom(array + (long) Long.BYTES * i);
      if (node != null) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  private boolean flag(int bit) {
    return field(bit, 1) != 0;
  }

  private int field(int start, int width) {
    return (bits >>> start) & ((1 << width) - 1);
  }
}
