package dev.vigil.ir.interpreter;

import dev.vigil.ir.Body;
import dev.vigil.ir.Function;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program. A call gives its result, or null if it has none; it throws {@link Thrown}
 * for an exception that the program does not catch, and {@link Stop} if it cannot go on.
 */
public final class Interpreter {
  /** Calls nest on the Java stack, of which this many take a few megabytes. */
  private static final int MAX_DEPTH = 4000;

  private final Program program;
  private final Host host;
  private final Memory memory = new Memory();
  private final Statics statics;
  private final Deque<Execution> calls = new ArrayDeque<>();
  private long stepsLeft;

  public Interpreter(Program program, Host host, long stepBudget) {
    this.program = program;
    this.host = host;
    this.stepsLeft = stepBudget;
    this.statics = new Statics(this, program, host, memory);
  }

  public Memory memory() {
    return memory;
  }

  public @Nullable Value call(Function function, List<Value> arguments) {
    Execution execution = new Execution(this, function.body(), arguments);
    try {
      return run(execution);
    } catch (Stop stop) {
      stop.locate(function.origin().locate(execution.span()));
      throw stop;
    }
  }

  /** Runs the function's body if it has one, and otherwise asks the host. */
  public @Nullable Value call(Signature function, List<Value> arguments, Type result) {
    Optional<Function> defined =
        host.takesOver(function, arguments)
            ? Optional.empty()
            : program.function(function.symbol());
    return defined.isPresent()
        ? call(defined.get(), arguments)
        : host.call(this, function, arguments, result);
  }

  public @Nullable Value callIndirect(Value pointer, List<Value> arguments, Type result) {
    return call(memory.at(pointer, Allocation.Code.class).function(), arguments, result);
  }

  /** Runs what the class of the first argument has for the method. */
  public @Nullable Value callVirtual(Signature method, List<Value> arguments, Type result) {
    Optional<Function> target =
        memory.at(arguments.getFirst(), Allocation.class) instanceof ManagedObject receiver
            ? program.dispatch(receiver.type(), method).flatMap(program::function)
            : Optional.empty();
    return target.isPresent() && !host.takesOver(method, arguments)
        ? call(target.get(), arguments)
        : host.call(this, method, arguments, result);
  }

  /** The unnamed arguments of the innermost running function, for a host's {@code va_start}. */
  public List<Value> variadicArguments() {
    return calls.getLast().frame().variadicArguments();
  }

  public boolean isInstance(Value reference, Type tested) {
    return switch (memory.find(reference.asLong()).orElse(null)) {
      case ManagedObject object -> isSubtype(object.type(), tested);
      case ManagedArray array -> isSubtype(array.type(), tested);
      case null, default -> false;
    };
  }

  /** Where a global is, once it has its first value. */
  public Value addressOf(Place global) {
    return statics.global((Place.Global) global.base(), global).pointer();
  }

  Host host() {
    return host;
  }

  Statics statics() {
    return statics;
  }

  void initialize(Body initializer) {
    run(new Execution(this, initializer, List.of()));
  }

  void countStep() {
    if (--stepsLeft < 0) {
      throw new Stop(Stop.Kind.OUT_OF_BUDGET, "the step budget is used up");
    }
  }

  private @Nullable Value run(Execution execution) {
    if (calls.size() == MAX_DEPTH) {
      throw new Stop(Stop.Kind.OUT_OF_BUDGET, "calls nest more than " + MAX_DEPTH + " deep");
    }
    calls.addLast(execution);
    try {
      return execution.run();
    } finally {
      calls.removeLast();
    }
  }

  private static boolean isSubtype(Type type, Type of) {
    return switch (type) {
      case Type.Instance instance -> of instanceof Type.Instance other && instance.isA(other);
      case Type.Pointer pointer ->
          of instanceof Type.Pointer other && isSubtype(pointer.target(), other.target());
      case Type.Array array when of instanceof Type.Array other ->
          isSubtype(array.element(), other.element());
      // An array is also an instance of the root class, the one with no supertype but itself.
      case Type.Array _ -> of instanceof Type.Instance root && root.supertypes().size() == 1;
      default -> type.equals(of);
    };
  }
}
