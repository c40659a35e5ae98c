package dev.vigil.frontend;

import dev.vigil.ir.Anchor;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Variable;
import dev.vigil.source.AnnotationComment;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Marks where the comments with assertions and loop invariants stand, as a body is lowered. */
public final class Anchors {
  private static final Pattern STATEMENT = Pattern.compile("\\b(assert|assume|check|admit)\\b");
  private static final Pattern INVARIANT =
      Pattern.compile("\\b(loop[\\s_]+invariant|maintaining)\\b");

  private final NavigableMap<Integer, AnnotationComment> byStart = new TreeMap<>();
  private final List<Variable> variables;
  private final IntFunction<Span> spans;
  private final Consumer<Instruction> emit;
  private final BitSet outOfScope = new BitSet();
  private @Nullable AnnotationComment current;
  private int lastStatement;

  /**
   * @param comments those in the body; all offsets are in their terms
   * @param variables a view of those made so far
   */
  public Anchors(
      List<AnnotationComment> comments,
      List<Variable> variables,
      IntFunction<Span> spans,
      Consumer<Instruction> emit) {
    comments.forEach(comment -> byStart.put(comment.start(), comment));
    this.variables = variables;
    this.spans = spans;
    this.emit = emit;
  }

  /**
   * A comment goes with the outermost statement that starts after it, each time that is lowered.
   */
  public void beforeStatement(IntSupplier start) {
    if (byStart.isEmpty()) {
      return;
    }
    int offset = start.getAsInt();
    Map.Entry<Integer, AnnotationComment> nearest = byStart.lowerEntry(offset);
    AnnotationComment comment =
        nearest != null && offset <= nearest.getValue().limit() ? nearest.getValue() : null;
    boolean isNested = comment != null && comment.equals(current) && offset >= lastStatement;
    current = comment;
    lastStatement = offset;
    if (comment != null && !isNested) {
      mark(comment, false);
    }
  }

  public void beforeClosingBrace(IntSupplier brace) {
    if (!byStart.isEmpty()) {
      int offset = brace.getAsInt();
      Map.Entry<Integer, AnnotationComment> nearest = byStart.lowerEntry(offset);
      if (nearest != null && nearest.getValue().next() == offset) {
        mark(nearest.getValue(), false);
      }
      current = null;
    }
  }

  public void atLoopHead() {
    if (current != null) {
      mark(current, true);
    }
  }

  /** What to give {@link #closeScope}. */
  public int openScope() {
    return variables.size();
  }

  public void closeScope(int opened) {
    outOfScope.set(opened, variables.size());
  }

  private void mark(AnnotationComment comment, boolean atLoopHead) {
    if ((atLoopHead ? INVARIANT : STATEMENT).matcher(comment.text()).find()) {
      List<Integer> scope =
          variables.stream()
              .filter(variable -> !variable.isTemporary() && !outOfScope.get(variable.index()))
              .map(Variable::index)
              .toList();
      emit.accept(
          new Anchor(comment.text(), atLoopHead, scope, spans.apply(comment.start()))
              .instruction());
    }
  }
}
