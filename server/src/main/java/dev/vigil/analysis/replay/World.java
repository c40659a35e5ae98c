package dev.vigil.analysis.replay;

import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Allocation;
import dev.vigil.ir.interpreter.Floats;
import dev.vigil.ir.interpreter.Interpreter;
import dev.vigil.ir.interpreter.ManagedArray;
import dev.vigil.ir.interpreter.ManagedObject;
import dev.vigil.ir.interpreter.Memory;
import dev.vigil.ir.interpreter.Region;
import dev.vigil.ir.interpreter.Stop;
import dev.vigil.ir.interpreter.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The interpreter's memory, with what contracts add to it: a heap, and ghost parts. */
final class World {
  static final Type.Int BYTE = new Type.Int(Byte.SIZE, true);
  private static final long LONGEST_TEXT = 1 << 20;

  record Ghost(long object, String name) {}

  final Interpreter interpreter;
  final Memory memory;
  final Map<Ghost, Value> ghosts = new HashMap<>();
  private final Set<Long> heap = new HashSet<>();
  private final Map<String, Value> ghostGlobals = new HashMap<>();

  World(Interpreter interpreter) {
    this.interpreter = interpreter;
    this.memory = interpreter.memory();
  }

  static long strideOf(Type element) {
    return Math.max(1, Type.sizeOf(element));
  }

  /** The value with these bits; for a pointer that is not null, a new object. */
  Value make(Type type, long bits, long length) {
    return switch (type) {
      case Type.Floating floating -> new Value.Real(Floats.decode(floating, bits));
      case Type.Int integer -> Value.of(integer.normalize(bits));
      case Type.Pointer(Type target, _) when bits != 0 -> object(target, length).pointer();
      case Type.Aggregate(_, long size) -> memory.load(memory.allocateZeroed(size).address(), type);
      default -> Value.ZERO;
    };
  }

  private Allocation object(Type target, long length) {
    return switch (target) {
      case Type.Instance instance -> {
        ManagedObject object = memory.newObject(instance);
        object.payload = "a".repeat(Math.clamp(length, 0, (int) LONGEST_TEXT));
        yield object;
      }
      case Type.Array(Type element, long count) when count < 0 -> memory.newArray(element, length);
      case Type.Code _ -> memory.newCode(new Signature("", "", List.of(), List.of(), List.of()));
      default -> onHeap(memory.allocateZeroed(strideOf(target) * length));
    };
  }

  Region onHeap(Region block) {
    heap.add(block.address());
    return block;
  }

  boolean isA(Value reference, String className) {
    return memory.find(reference.asLong()).orElse(null) instanceof ManagedObject object
        && object.type().supertypes().contains(className);
  }

  boolean isFreeable(Value pointer) {
    return heap.contains(pointer.asLong());
  }

  void free(Value pointer) {
    if (pointer.isTrue()) {
      if (!heap.remove(pointer.asLong())) {
        throw Stop.undefined("what is freed is no live block");
      }
      memory.free(memory.at(pointer, Region.class));
    }
  }

  /** One that exists only in contracts, such as errno. */
  Value ghostGlobal(String name) {
    return ghostGlobals.computeIfAbsent(name, _ -> memory.allocateZeroed(Long.BYTES).pointer());
  }

  boolean holds(long address, long bytes) {
    return bytes == 0
        || (bytes > 0
            && memory.find(address).orElse(null) instanceof Region region
            && bytes <= region.address() + region.size() - address);
  }

  /** Stops the run if there is no string. */
  long stringLength(long address, Type element) {
    long length = 0;
    while (memory.load(address + length * strideOf(element), element).isTrue()) {
      length++;
    }
    return length;
  }

  long lengthOf(Value pointer) {
    return switch (memory.at(pointer, Allocation.class)) {
      case ManagedArray array -> array.length();
      case ManagedObject object -> object.payload instanceof String text ? text.length() : 0;
      case Allocation other -> other.size();
    };
  }

  void copy(long to, long from, long bytes) {
    if (bytes > 0) {
      Type block = new Type.Array(BYTE, bytes);
      memory.store(to, block, memory.load(from, block));
    }
  }

  void fill(Value to, Type element, Value value, long count) {
    if (count > LONGEST_TEXT) {
      throw new Stop(Stop.Kind.OUT_OF_BUDGET, "too much is filled");
    }
    for (long i = 0; i < count; i++) {
      if (memory.at(to, Allocation.class) instanceof ManagedArray array) {
        array.set(i, value);
      } else {
        memory.store(to.asLong() + i * strideOf(element), element, value);
      }
    }
  }
}
