package dev.vigil.smt;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable bit-vector of 1 to 64 bits with no sign of its own; a condition has one bit. Terms
 * are equal by structure, and {@link Terms} builds them in a normal form, so two routes to one
 * address give one term.
 *
 * <p>This is one class rather than a record per operator so that the hash is computed once.
 */
public final class Term {
  public static final Term FALSE = constant(0, 1);
  public static final Term TRUE = constant(1, 1);

  /** The operators up to {@link #APPLY} are uninterpreted: a solver sees each as one unknown. */
  public enum Op {
    /** Any value; {@link #value} tells one from another. */
    SYMBOL,
    /** Like a symbol, but it names something that did not exist before. */
    FRESH,
    /** The argument in position {@link #value}. */
    INPUT,
    /** The address of the local variable with index {@link #value}. */
    LOCAL,
    /** The address of the global or function called {@link #name}. */
    GLOBAL,
    /** What memory held at the operand's address on entry. */
    CELL,
    /** The address of the member {@link #name} of an object whose layout is hidden. */
    MEMBER,
    /** What memory or a register holds before it is written. */
    UNDEFINED,
    /** The result of the function {@link #name} on the operands. */
    APPLY,
    CONSTANT,
    ADD,
    SUBTRACT,
    MULTIPLY,
    SIGNED_DIVIDE,
    UNSIGNED_DIVIDE,
    SIGNED_REMAINDER,
    UNSIGNED_REMAINDER,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SIGNED_SHIFT_RIGHT,
    UNSIGNED_SHIFT_RIGHT,
    EQUAL,
    SIGNED_LESS,
    UNSIGNED_LESS,
    NOT,
    SIGN_EXTEND,
    ZERO_EXTEND,
    /** The bits from number {@link #value} upwards. */
    EXTRACT,
    /** The high bits, then the low bits. */
    CONCAT,
    /** Whether the signed product does not overflow. */
    PRODUCT_FITS,
    SELECT;

    public boolean isUninterpreted() {
      return compareTo(APPLY) <= 0;
    }
  }

  private static final int MIN_SIZE_WITH_TOKEN = 24;
  private static final int MAX_COUNTED_SIZE = 1 << 29;

  private final Op op;
  private final int bits;
  private final long value;
  private final String name;
  private final List<Term> operands;

  /** The first two again, as a call through {@link List} is slow. This term stands for none. */
  private final Term left;

  private final Term right;
  private final int arity;
  private final @Nullable Term base;
  private final int hash;
  private final int size;
  private final long opsWithin;

  /**
   * Shared by terms that were found equal, or comparing two that share their parts would take
   * exponential time. Only equal terms ever get the same one, so a race does no harm.
   */
  private @Nullable Object token;

  @SuppressWarnings("EnumOrdinal") // An enum's own hash differs from run to run.
  Term(Op op, int bits, long value, String name, List<Term> operands) {
    this.op = op;
    this.bits = bits;
    this.value = value;
    this.name = name;
    this.operands = operands;
    this.arity = operands.size();
    this.left = arity > 0 ? operands.get(0) : this;
    this.right = arity > 1 ? operands.get(1) : this;
    int mixed = ((op.ordinal() * 67 + bits) * 8191 + Long.hashCode(value)) * 31 + name.hashCode();
    int nodes = 1;
    long within = maskOf(op);
    for (int i = 0; i < arity; i++) {
      Term operand = operand(i);
      mixed = Integer.rotateLeft(mixed * 0x9E3779B1, 13) + operand.hash;
      nodes = Math.min(nodes + operand.size, MAX_COUNTED_SIZE);
      within |= operand.opsWithin;
    }
    this.base = op == Op.ADD || op == Op.MEMBER ? left.base() : null;
    this.hash = mixed;
    this.size = nodes;
    this.opsWithin = within;
  }

  /** A constant, kept sign-extended; one of a single bit is 0 or 1. */
  public static Term constant(long value, int bits) {
    return new Term(Op.CONSTANT, bits, normalize(value, bits), "", List.of());
  }

  static long normalize(long value, int bits) {
    return bits == 1 ? value & 1 : value << (64 - bits) >> (64 - bits);
  }

  public static Term numbered(Op op, long number, int bits) {
    return new Term(op, bits, number, "", List.of());
  }

  public static Term named(Op op, String name, int bits, List<Term> operands) {
    return new Term(op, bits, 0, name, operands);
  }

  public static Term cell(Term address, int bits) {
    return cell(address, bits, 0);
  }

  /** What memory held at an address since the time that {@code epoch} numbers. */
  public static Term cell(Term address, int bits, long epoch) {
    return new Term(Op.CELL, bits, epoch, "", List.of(address));
  }

  /** A set of operators, for {@link #usesAny}. */
  @SuppressWarnings("EnumOrdinal")
  public static long maskOf(Op op) {
    return 1L << op.ordinal();
  }

  public Op op() {
    return op;
  }

  public int bits() {
    return bits;
  }

  public long value() {
    return value;
  }

  public String name() {
    return name;
  }

  public List<Term> operands() {
    return operands;
  }

  public Term left() {
    return arity > 0 ? left : operands.get(0);
  }

  public Term right() {
    return arity > 1 ? right : operands.get(1);
  }

  public int arity() {
    return arity;
  }

  public Term operand(int index) {
    return index == 0 ? left() : index == 1 ? right() : operands.get(index);
  }

  /** The number of nodes, counting shared ones each time. */
  public int size() {
    return size;
  }

  public boolean isConstant() {
    return op == Op.CONSTANT;
  }

  public boolean usesAny(long opMask) {
    return (opsWithin & opMask) != 0;
  }

  /** Visits the outermost uninterpreted parts: the unknowns that a solver sees. */
  public void forEachUnknown(Consumer<Term> visitor) {
    if (op.isUninterpreted()) {
      visitor.accept(this);
    } else {
      for (int i = 0; i < arity; i++) {
        operand(i).forEachUnknown(visitor);
      }
    }
  }

  public boolean anyPart(Predicate<Term> test) {
    if (test.test(this)) {
      return true;
    }
    for (int i = 0; i < arity; i++) {
      if (operand(i).anyPart(test)) {
        return true;
      }
    }
    return false;
  }

  /** As an address, the object that it points into: the term without offsets and members. */
  public Term base() {
    return base == null ? this : base;
  }

  /** The constant in {@code x + constant}, or 0. */
  public long offset() {
    return op == Op.ADD && right().isConstant() ? right().value : 0;
  }

  /** The {@code x} in {@code x + constant}, or the whole term. */
  public Term withoutOffset() {
    return offset() == 0 ? this : left();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Term that
            && hash == that.hash
            && op == that.op
            && value == that.value
            && bits == that.bits
            && name.equals(that.name)
            && hasOperandsOf(that));
  }

  @SuppressWarnings("ReferenceEquality") // The token is nothing but its identity.
  private boolean hasOperandsOf(Term that) {
    if (size < MIN_SIZE_WITH_TOKEN) {
      return compareOperands(that);
    }
    Object mine = token;
    if (mine != null && mine == that.token) {
      return true;
    }
    if (!compareOperands(that)) {
      return false;
    }
    Object theirs = that.token;
    token = that.token = mine != null ? mine : theirs != null ? theirs : new Object();
    return true;
  }

  private boolean compareOperands(Term that) {
    for (int i = 0; i < arity && i < that.arity; i++) {
      if (!operand(i).equals(that.operand(i))) {
        return false;
      }
    }
    return arity == that.arity;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    if (isConstant()) {
      return Long.toString(value);
    }
    return op + name + (operands.isEmpty() && name.isEmpty() ? "#" + value : operands);
  }
}
