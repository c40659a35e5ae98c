package dev.vigil.ir.interpreter;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instance of a class. Its fields start out zero. */
public final class ManagedObject implements Allocation {
  private final long address;
  private final Type.Instance type;
  private final Map<Place.Field, Value> fields = new HashMap<>();

  /** The host's state for an object of a library class. A string literal's is its text. */
  public @Nullable Object payload;

  ManagedObject(long address, Type.Instance type) {
    this.address = address;
    this.type = type;
  }

  @Override
  public long address() {
    return address;
  }

  public Type.Instance type() {
    return type;
  }

  public Value get(Place.Field field, Type fieldType) {
    return fields.getOrDefault(field, Operations.zero(fieldType));
  }

  public void set(Place.Field field, Value value) {
    fields.put(field, value);
  }
}
