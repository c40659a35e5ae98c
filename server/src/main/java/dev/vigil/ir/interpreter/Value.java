package dev.vigil.ir.interpreter;

import java.math.BigInteger;
import java.util.BitSet;

/** What a register holds. */
public sealed interface Value {
  Value ZERO = of(0);

  /** An integer's exact value. A pointer or reference is its address, and null is zero. */
  record Int(BigInteger value) implements Value {}

  record Real(double value) implements Value {}

  /** An aggregate's bits, and which of them have been written. Neither set is ever changed. */
  record Bits(BitSet bits, BitSet written) implements Value {}

  static Value of(long value) {
    return new Int(BigInteger.valueOf(value));
  }

  static Value of(boolean value) {
    return of(value ? 1 : 0);
  }

  default BigInteger asInteger() {
    if (this instanceof Int(BigInteger value)) {
      return value;
    }
    throw Stop.undefined("a value is used as an integer or pointer, but is neither");
  }

  /** The low 64 bits. */
  default long asLong() {
    return asInteger().longValue();
  }

  default boolean isTrue() {
    return asInteger().signum() != 0;
  }

  default double asDouble() {
    if (this instanceof Real(double value)) {
      return value;
    }
    throw Stop.undefined("a value is used as a floating-point number, but is none");
  }
}
