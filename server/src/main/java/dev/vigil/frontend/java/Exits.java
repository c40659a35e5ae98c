package dev.vigil.frontend.java;

import dev.vigil.ir.BodyBuilder;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The statements around the code being lowered, and the jumps that leave them. */
final class Exits {
  sealed interface Enclosing {}

  record Label(String name, int end) implements Enclosing {}

  record Loop(int next, int end) implements Enclosing {}

  /**
   * @param result for a switch expression, what {@code yield} assigns
   */
  record Switch(@Nullable Variable result, int end) implements Enclosing {}

  /** Code that runs on every way out, under the handler that was in force outside. */
  record Cleanup(Runnable code, int handler) implements Enclosing {}

  private final Frame frame;
  private List<Enclosing> around = new ArrayList<>();

  Exits(Frame frame) {
    this.frame = frame;
  }

  void within(Enclosing statement, Runnable lower) {
    around.add(statement);
    lower.run();
    around.removeLast();
  }

  void returnValue(@Nullable Expr value, Span span) {
    boolean runsCleanup = innermost(Cleanup.class::isInstance) >= 0;
    Expr result = value != null && runsCleanup ? frame.code.pin(value, span) : value;
    leave(0, new Terminator.Return(result, span));
  }

  /** The end of a function that has a result is reached only in code with errors. */
  void returnAtEnd(Span span) {
    if (frame.code.body.isOpen()) {
      boolean isVoid = frame.result.equals(Type.VOID);
      returnValue(isVoid ? null : frame.code.unknownValue(frame.result, span), span);
    }
  }

  void breakOut(char @Nullable [] label, Span span) {
    int index =
        label != null ? labelled(label) : innermost(s -> s instanceof Loop || s instanceof Switch);
    switch (index < 0 ? null : around.get(index)) {
      case Label(_, int end) -> leave(index, new Terminator.Jump(end));
      case Loop(_, int end) -> leave(index, new Terminator.Jump(end));
      case Switch(_, int end) -> leave(index, new Terminator.Jump(end));
      case null, default -> lost(span);
    }
  }

  void continueLoop(char @Nullable [] label, Span span) {
    int index = label == null ? innermost(Loop.class::isInstance) : labelled(label);
    while (index >= 0 && index < around.size() - 1 && around.get(index) instanceof Label) {
      index++;
    }
    if (index >= 0 && around.get(index) instanceof Loop(int next, _)) {
      leave(index, new Terminator.Jump(next));
    } else {
      lost(span);
    }
  }

  void yieldValue(Expr value, Span span) {
    int index = innermost(s -> s instanceof Switch choice && choice.result() != null);
    if (index >= 0
        && around.get(index) instanceof Switch(Variable result, int end)
        && result != null) {
      frame.code.assign(result, frame.convert(value, result.type(), span), span);
      leave(index, new Terminator.Jump(end));
    } else {
      lost(span);
    }
  }

  private void lost(Span span) {
    frame.code.emit(new Instruction.Opaque(null, "a jump without a target", span));
  }

  private int labelled(char[] label) {
    String name = new String(label);
    return innermost(statement -> statement instanceof Label other && other.name().equals(name));
  }

  private int innermost(Predicate<Enclosing> wanted) {
    int index = around.size() - 1;
    while (index >= 0 && !wanted.test(around.get(index))) {
      index--;
    }
    return index;
  }

  /** Runs the cleanups from the innermost out to the given depth, each as if outside itself. */
  private void leave(int depth, Terminator jump) {
    BodyBuilder body = frame.code.body;
    List<Enclosing> all = around;
    int handler = body.handler();
    for (int i = all.size() - 1; i >= depth && body.isOpen(); i--) {
      if (all.get(i) instanceof Cleanup cleanup) {
        frame.member.countCleanup();
        around = new ArrayList<>(all.subList(0, i));
        body.handleWith(cleanup.handler());
        cleanup.code().run();
      }
    }
    if (body.isOpen()) {
      body.end(jump);
    }
    around = all;
    body.handleWith(handler);
  }
}
