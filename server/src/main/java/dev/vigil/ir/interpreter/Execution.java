package dev.vigil.ir.interpreter;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call's progress through a body. */
final class Execution {
  private static final int RETURNED = -1;

  private final Interpreter interpreter;
  private final Memory memory;
  private final Body body;
  private final Frame frame;
  private Span span = new Span(0, 1, 0, 1);
  private @Nullable Value inFlight;
  private @Nullable Value result;

  Execution(Interpreter interpreter, Body body, List<Value> arguments) {
    this.interpreter = interpreter;
    this.memory = interpreter.memory();
    this.body = body;
    this.frame = new Frame(interpreter, body, arguments);
  }

  Frame frame() {
    return frame;
  }

  /** The step that is running. */
  Span span() {
    return span;
  }

  @Nullable Value run() {
    try {
      int next = 0;
      while (next != RETURNED) {
        next = run(body.blocks().get(next));
      }
      return result;
    } finally {
      frame.release();
    }
  }

  private int run(Block block) {
    try {
      for (Instruction instruction : block.instructions()) {
        span = instruction.span();
        interpreter.countStep();
        execute(instruction);
      }
      interpreter.countStep();
      return leave(block.terminator());
    } catch (Thrown thrown) {
      if (block.handler() == Block.NO_HANDLER) {
        throw thrown;
      }
      inFlight = thrown.exception().pointer();
      return block.handler();
    }
  }

  private void execute(Instruction instruction) {
    switch (instruction) {
      case Instruction.Assign assign -> frame.set(assign.target(), frame.evaluate(assign.value()));
      case Instruction.Load load -> frame.set(load.target(), frame.cell(load.place()).read());
      case Instruction.Store store ->
          frame.cell(store.place()).write(frame.evaluate(store.value()));
      case Instruction.Call call -> call(call);
      case Instruction.Allocate allocate ->
          frame.set(allocate.target(), allocate(allocate).pointer());
      case Instruction.Declare declare -> frame.declare(declare.variable());
      case Instruction.Assume assume -> {
        if (!frame.evaluate(assume.condition()).isTrue()) {
          throw new Stop(Stop.Kind.INFEASIBLE, "an assumption is false");
        }
      }
      case Instruction.Check check -> {
        if (!frame.evaluate(check.condition()).isTrue()) {
          interpreter.host().checkFails(check);
          throw new Thrown(memory.newObject(check.thrown()));
        }
      }
      case Instruction.Catch caught -> frame.set(caught.target(), inFlight);
      case Instruction.Havoc havoc -> {
        // A mere barrier may leave memory as it is, but no value can be made up for an output.
        if (!havoc.outputs().isEmpty()) {
          throw Stop.notModelled("the result of inline assembly or of a built-in");
        }
      }
      case Instruction.Opaque opaque -> throw Stop.notModelled(opaque.reason());
      case Instruction.Expire _, Instruction.Unsequenced _ -> {}
    }
  }

  private int leave(Terminator terminator) {
    return switch (terminator) {
      case Terminator.Jump jump -> jump.target();
      case Terminator.Branch branch -> {
        span = branch.span();
        yield frame.evaluate(branch.condition()).isTrue() ? branch.ifTrue() : branch.ifFalse();
      }
      case Terminator.Return exit -> {
        span = exit.span();
        result = exit.value() == null ? null : frame.evaluate(exit.value());
        yield RETURNED;
      }
      case Terminator.Throw thrown -> {
        span = thrown.span();
        throw new Thrown(memory.at(frame.evaluate(thrown.exception()), ManagedObject.class));
      }
      case Terminator.Unreachable _ -> throw Stop.undefined("unreachable code is reached");
    };
  }

  private void call(Instruction.Call call) {
    List<Value> arguments = call.arguments().stream().map(frame::evaluate).toList();
    Variable target = call.target();
    Type expected = target == null ? Type.VOID : target.type();
    Value returned =
        switch (call.callee()) {
          case Callee.Direct direct -> interpreter.call(direct.signature(), arguments, expected);
          case Callee.Virtual virtual ->
              interpreter.callVirtual(virtual.signature(), arguments, expected);
          case Callee.Indirect indirect ->
              interpreter.callIndirect(frame.evaluate(indirect.pointer()), arguments, expected);
        };
    if (target != null) {
      frame.set(target, returned == null ? null : Operations.received(returned, expected));
    }
  }

  private Allocation allocate(Instruction.Allocate allocate) {
    long count = allocate.count() == null ? 1 : frame.evaluate(allocate.count()).asLong();
    if (allocate.storage() == Instruction.Storage.STACK) {
      long size = Memory.checkedSize(Type.sizeOf(allocate.type()));
      return frame.allocateOnStack(size * Memory.checkedSize(count));
    }
    if (allocate.count() != null) {
      return memory.newArray(allocate.type(), count);
    }
    return allocate.type() instanceof Type.Instance instance
        ? memory.newObject(instance)
        : memory.allocateZeroed(Type.sizeOf(allocate.type()));
  }
}
