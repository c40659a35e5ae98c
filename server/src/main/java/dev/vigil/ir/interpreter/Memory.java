package dev.vigil.ir.interpreter;

import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongFunction;

/**
 * All live allocations. An address is never used twice, so a dangling pointer points at nothing.
 */
public final class Memory {
  private static final long MAX_SIZE = 1 << 27;

  /** Also the least gap between allocations, so that the end of one is not the start of another. */
  private static final long ALIGNMENT = 64;

  private final NavigableMap<Long, Allocation> live = new TreeMap<>();
  private long next = 1 << 16;

  Memory() {}

  /** Its bytes are indeterminate. */
  public Region allocate(long size) {
    return add(address -> new Region(address, checkedSize(size)));
  }

  public Region allocateZeroed(long size) {
    Region region = allocate(size);
    region.fillWithZeros();
    return region;
  }

  public ManagedObject newObject(Type.Instance type) {
    return add(address -> new ManagedObject(address, type));
  }

  public ManagedArray newArray(Type element, long length) {
    return add(address -> new ManagedArray(address, element, checkedSize(length)));
  }

  public Allocation.Code newCode(Signature function) {
    return add(address -> new Allocation.Code(address, function));
  }

  public void free(Region region) {
    live.remove(region.address());
  }

  /** What the address points into, or just past. */
  public Optional<Allocation> find(long address) {
    return Optional.ofNullable(live.floorEntry(address))
        .map(Map.Entry::getValue)
        .filter(allocation -> address - allocation.address() <= allocation.size());
  }

  /** Stops the run unless the pointer leads to a live allocation of this kind. */
  public <T extends Allocation> T at(Value pointer, Class<T> kind) {
    return find(pointer.asLong())
        .filter(kind::isInstance)
        .map(kind::cast)
        .orElseThrow(
            () ->
                Stop.undefined(
                    pointer.isTrue()
                        ? "a dangling or invalid pointer is used"
                        : "a null pointer is used"));
  }

  public Value load(long address, Type type) {
    return cell(address, type).read();
  }

  public void store(long address, Type type, Value value) {
    cell(address, type).write(value);
  }

  private Cell cell(long address, Type type) {
    Region region = at(Value.of(address), Region.class);
    return new Cell.Bytes(region, (address - region.address()) * Byte.SIZE, 0, type);
  }

  static int checkedSize(long size) {
    if (size < 0) {
      throw Stop.notModelled("an object of unknown or negative size");
    }
    if (size > MAX_SIZE) {
      throw new Stop(Stop.Kind.OUT_OF_BUDGET, "an object of size " + size + " is too large");
    }
    return (int) size;
  }

  private <T extends Allocation> T add(LongFunction<T> create) {
    T allocation = create.apply(next);
    live.put(next, allocation);
    next += (allocation.size() / ALIGNMENT + 2) * ALIGNMENT;
    return allocation;
  }
}
