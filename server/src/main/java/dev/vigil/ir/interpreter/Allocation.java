package dev.vigil.ir.interpreter;

import dev.vigil.ir.Signature;

/** What an address points into. */
public sealed interface Allocation permits Region, ManagedObject, ManagedArray, Allocation.Code {
  long address();

  /** How many addresses it spans. */
  default long size() {
    return 0;
  }

  default Value pointer() {
    return Value.of(address());
  }

  record Code(long address, Signature function) implements Allocation {}
}
