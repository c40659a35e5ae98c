package dev.vigil.ir.interpreter;

import dev.vigil.ir.Type;
import java.util.Arrays;

/** An array that knows its length. Its elements start out zero. */
public final class ManagedArray implements Allocation {
  private final long address;
  private final Type element;
  private final Value[] elements;

  ManagedArray(long address, Type element, int length) {
    this.address = address;
    this.element = element;
    this.elements = new Value[length];
    Arrays.fill(elements, Operations.zero(element));
  }

  @Override
  public long address() {
    return address;
  }

  public Type.Array type() {
    return new Type.Array(element, -1);
  }

  public int length() {
    return elements.length;
  }

  public Value get(long index) {
    return elements[checked(index)];
  }

  public void set(long index, Value value) {
    elements[checked(index)] = value;
  }

  private int checked(long index) {
    if (index < 0 || index >= elements.length) {
      throw Stop.undefined("index " + index + " is outside an array of " + elements.length);
    }
    return (int) index;
  }
}
