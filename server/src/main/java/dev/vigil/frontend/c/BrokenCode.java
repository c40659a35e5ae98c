package dev.vigil.frontend.c;

import dev.vigil.ir.Instruction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Puts an opaque instruction where each compile error stands, since clang may have dropped any code
 * there without a trace. One whose place is not reached goes to the start of the function.
 */
final class BrokenCode {
  private record Anchor(long node, boolean atEnd) {}

  private final Lowering lowering;
  private final Map<Anchor, Instruction> waiting = new LinkedHashMap<>();
  private final List<Instruction> unplaced = new ArrayList<>();
  private List<Instruction> entry = List.of();

  BrokenCode(Lowering lowering) {
    this.lowering = lowering;
  }

  void begin(Decl function, Node body) {
    entry = lowering.flow.mark().block();
    NavigableMap<Integer, String> errors = new TreeMap<>(lowering.text.errors());
    if (!errors.isEmpty()) {
      // A clash with an earlier declaration, as old code has, leaves the body whole.
      errors.remove(lowering.text.offset(function.location()));
      assign(errors, body);
    }
  }

  void before(Node statement) {
    reach(statement, false);
  }

  void atEndOf(Node block) {
    reach(block, true);
  }

  void unplaced(Node node, String reason) {
    unplaced.add(new Instruction.Opaque(null, reason, lowering.span(node)));
  }

  void end() {
    unplaced.addAll(waiting.values());
    entry.addAll(0, unplaced);
  }

  private void reach(Node node, boolean atEnd) {
    if (!waiting.isEmpty() && lowering.flow.isReachable()) {
      Instruction opaque = waiting.remove(new Anchor(node.address(), atEnd));
      if (opaque != null) {
        lowering.flow.emit(opaque);
      }
    }
  }

  /**
   * Takes each error to the innermost statement around it, or to the one that follows it in a
   * block.
   */
  private void assign(NavigableMap<Integer, String> errors, Node statement) {
    boolean isBlock = statement.syntax() == Syntax.BLOCK;
    anchor(errors.headMap(lowering.text.offsets(statement).start(), false), statement, false);
    for (Node part : parts(statement)) {
      Positions.Range range = lowering.text.offsets(part);
      if (!isBlock) {
        anchor(errors.headMap(range.start(), false), statement, false);
      }
      NavigableMap<Integer, String> inside = errors.headMap(range.end(), false);
      if (!inside.isEmpty()) {
        NavigableMap<Integer, String> taken = new TreeMap<>(inside);
        inside.clear();
        assign(taken, part);
      }
    }
    anchor(errors, statement, isBlock);
  }

  /** One instruction does for all the errors at one place. */
  private void anchor(NavigableMap<Integer, String> errors, Node statement, boolean atEnd) {
    if (!errors.isEmpty()) {
      Map.Entry<Integer, String> first = errors.firstEntry();
      waiting.putIfAbsent(
          new Anchor(statement.address(), atEnd),
          new Instruction.Opaque(null, first.getValue(), lowering.text.at(first.getKey())));
      errors.clear();
    }
  }

  private static List<Node> parts(Node statement) {
    return switch (statement.syntax()) {
      case BLOCK -> statement.statements();
      case IF -> {
        Node otherwise = statement.elseBranch();
        yield otherwise == null
            ? List.of(statement.operand(1))
            : List.of(statement.operand(1), otherwise);
      }
      case WHILE, SWITCH -> List.of(statement.operand(1));
      case DO -> List.of(statement.operand(0));
      case FOR -> List.of(statement.operand(4));
      case LABEL, CASE, DEFAULT, ATTRIBUTED -> List.of(statement.labelled());
      default -> List.of();
    };
  }
}
