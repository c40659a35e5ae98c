package dev.vigil.frontend.c;

import dev.vigil.ir.Instruction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
    for (CompileError error : lowering.text.errors()) {
      // A clash with an earlier declaration, as old code has, leaves the body whole.
      if (error.offset() == lowering.text.offset(function.location())) {
        continue;
      }
      waiting.putIfAbsent(
          anchor(body, error.offset()),
          new Instruction.Opaque(
              null, error.problem().message(), lowering.text.at(error.offset())));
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

  /** The innermost statement around the offset, or the one that follows a gap in a block. */
  private Anchor anchor(Node statement, int offset) {
    boolean isBlock = statement.syntax() == Syntax.BLOCK;
    if (offset >= lowering.text.offsets(statement).start()) {
      for (Node part : parts(statement)) {
        Positions.Range range = lowering.text.offsets(part);
        if (offset < range.end() && (isBlock || offset >= range.start())) {
          return anchor(part, offset);
        }
      }
      return new Anchor(statement.address(), isBlock);
    }
    return new Anchor(statement.address(), false);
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
