package dev.vigil.ir.interpreter;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Type;
import java.math.BigInteger;
import java.util.BitSet;

/** The bytes of one C object. Offsets and widths count bits, for the sake of bit-fields. */
public final class Region implements Allocation {
  private final long address;
  private final long size;
  private final BitSet bits = new BitSet();
  private final BitSet written = new BitSet();
  private boolean readOnly;

  Region(long address, long size) {
    this.address = address;
    this.size = size;
  }

  @Override
  public long address() {
    return address;
  }

  @Override
  public long size() {
    return size;
  }

  void fillWithZeros() {
    written.set(0, (int) size * Byte.SIZE);
  }

  void forget() {
    written.clear();
  }

  void protect() {
    readOnly = true;
  }

  Value read(long offset, long width, Type type) {
    int from = checked(offset, width);
    int to = from + (int) width;
    if (!Type.isScalar(type)) {
      return new Value.Bits(bits.get(from, to), written.get(from, to));
    }
    if (written.get(from, to).cardinality() < width) {
      throw Stop.undefined("memory is read before it is written");
    }
    BigInteger raw = BigInteger.ZERO;
    long[] words = bits.get(from, to).toLongArray();
    for (int i = words.length - 1; i >= 0; i--) {
      raw = raw.shiftLeft(Long.SIZE).or(Arithmetic.exact(new Type.Int(64, false), words[i]));
    }
    if (type instanceof Type.Floating floating) {
      return new Value.Real(Floats.decode(floating, raw.longValue()));
    }
    Type.Int integer = Operations.asInteger(type);
    int significant = Math.min((int) width, integer.bits());
    return new Value.Int(Arithmetic.wrap(new Type.Int(significant, integer.signed()), raw));
  }

  void write(long offset, long width, Type type, Value value) {
    int from = checked(offset, width);
    int to = from + (int) width;
    if (readOnly) {
      throw Stop.undefined("a constant is written to");
    }
    if (value instanceof Value.Bits aggregate) {
      copy(aggregate.bits(), bits, from, to);
      copy(aggregate.written(), written, from, to);
      return;
    }
    BigInteger raw =
        type instanceof Type.Floating floating
            ? BigInteger.valueOf(Floats.encode(floating, value.asDouble()))
            : value.asInteger();
    for (int i = from; i < to; i++) {
      bits.set(i, raw.testBit(i - from));
    }
    written.set(from, to);
  }

  private static void copy(BitSet source, BitSet target, int from, int to) {
    target.clear(from, to);
    source.stream().takeWhile(bit -> bit < to - from).forEach(bit -> target.set(from + bit));
  }

  private int checked(long offset, long width) {
    if (width < 0) {
      throw Stop.notModelled("an access of unknown size");
    }
    if (offset < 0 || offset > size * Byte.SIZE - width) {
      throw Stop.undefined(
          "byte " + offset / Byte.SIZE + " starts an access outside an object of size " + size);
    }
    return (int) offset;
  }
}
