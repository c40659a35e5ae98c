package dev.vigil.frontend.c;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Turns libclang's callbacks into lists. Each method hands its callback's address to a visit. */
final class Visitors {
  private static final int STOP = 0;
  private static final int CONTINUE = 1;

  /** Apart from its stubs, which would otherwise keep themselves alive through it. */
  @SuppressWarnings({"unused", "UnusedMethod", "UnusedVariable"}) // libclang calls these.
  private static final class Receiver {
    private final List<long[]> received = new ArrayList<>();
    private int lowestKind;
    private int highestKind;

    int child(MemorySegment cursor, MemorySegment parent, long data) {
      int kind = cursor.get(ValueLayout.JAVA_INT, 0);
      return kind < lowestKind || kind > highestKind ? STOP : field(cursor, data);
    }

    int field(MemorySegment cursor, long data) {
      received.add(cursor.toArray(ValueLayout.JAVA_LONG));
      return CONTINUE;
    }
  }

  private final Receiver receiver = new Receiver();
  private final Map<String, MemorySegment> stubs = new HashMap<>();

  List<long[]> children(int lowestKind, int highestKind, LongConsumer visit) {
    receiver.lowestKind = lowestKind;
    receiver.highestKind = highestKind;
    return collect("child", "44l:i", visit);
  }

  List<Decl> fields(LongConsumer visit) {
    return collect("field", "4l:i", visit).stream().map(cursor -> new Decl(cursor[1])).toList();
  }

  private List<long[]> collect(String method, String shape, LongConsumer visit) {
    receiver.received.clear();
    visit.accept(stubs.computeIfAbsent(method, _ -> stub(method, shape)).address());
    return List.copyOf(receiver.received);
  }

  private MemorySegment stub(String method, String shape) {
    FunctionDescriptor descriptor = ClangFunction.describe(shape);
    try {
      MethodHandle target =
          MethodHandles.lookup().bind(receiver, method, descriptor.toMethodType());
      return Linker.nativeLinker().upcallStub(target, descriptor, Arena.ofAuto());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method, e);
    }
  }
}
