package dev.vigil.analysis.shape.heap;

import java.util.Arrays;

/** A heap in a few bytes. Heaps with equal forms are isomorphic. */
public final class Form {
  final byte[] bytes;
  private final int hash;

  Form(byte[] bytes) {
    this.bytes = bytes;
    int mixed = 0;
    for (byte each : bytes) {
      mixed = (mixed + each) * 0x9E3779B1;
      mixed ^= mixed >>> 15;
    }
    hash = mixed;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Form form && hash == form.hash && Arrays.equals(bytes, form.bytes);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
