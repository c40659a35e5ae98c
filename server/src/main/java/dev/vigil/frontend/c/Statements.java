package dev.vigil.frontend.c;

import dev.vigil.frontend.c.Flow.Label;
import dev.vigil.frontend.c.Jumps.Target;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers statements. Dead ones are only searched for labels; their expressions are skipped. */
final class Statements {
  private record Case(Expr matches, Label label, Node node) {}

  /** A switch whose cases are being collected. Its tests are emitted after its body. */
  private static final class Switch {
    final Expr subject;
    final List<Case> cases = new ArrayList<>();
    Label otherwise;
    boolean decided;

    Switch(Expr subject, Label end, boolean dead) {
      this.subject = subject;
      this.otherwise = end;
      this.decided = dead;
    }
  }

  private final Lowering lowering;
  private final Flow flow;
  private @Nullable Target breakTarget;
  private @Nullable Target continueTarget;
  private @Nullable Switch currentSwitch;

  Statements(Lowering lowering) {
    this.lowering = lowering;
    this.flow = lowering.flow;
  }

  void lower(Node node) {
    lowering.broken.before(node);
    FunctionText text = lowering.text;
    lowering.anchors.beforeStatement(() -> text.offsets(node).start() - text.start());
    switch (node.syntax()) {
      case BLOCK -> {
        Jumps.Outside outer = lowering.jumps.open();
        int scope = lowering.anchors.openScope();
        node.statements().forEach(this::lower);
        lowering.anchors.beforeClosingBrace(() -> text.offset(node.closingBrace()) - text.start());
        lowering.anchors.closeScope(scope);
        lowering.broken.atEndOf(node);
        lowering.jumps.close(outer, node);
      }
      case DECLARATIONS -> node.declarations().forEach(decl -> lowering.locals.declare(decl, node));
      case IF -> conditional(node);
      case WHILE -> loop(node.operand(0), null, node.operand(1));
      case FOR -> forLoop(node);
      case DO -> doLoop(node);
      case SWITCH -> switchOn(node);
      case LABEL, CASE, DEFAULT, ATTRIBUTED -> {
        label(node);
        lower(node.labelled());
      }
      case EMPTY -> {}
      default -> {
        if (flow.isReachable()) {
          simple(node);
        }
      }
    }
  }

  /** Lowers a statement expression up to the expression that gives its value, if it has one. */
  @Nullable Node upToValue(Node block) {
    List<Node> statements = block.statements();
    while (!statements.isEmpty() && statements.getLast().syntax() == Syntax.EMPTY) {
      statements.removeLast();
    }
    if (statements.isEmpty()) {
      return null;
    }
    Node last = statements.removeLast();
    statements.forEach(this::lower);
    while (last.syntax() == Syntax.LABEL || last.syntax() == Syntax.ATTRIBUTED) {
      label(last);
      last = last.labelled();
    }
    if (last.isExpression()) {
      return last;
    }
    lower(last);
    return null;
  }

  private void simple(Node node) {
    Jumps jumps = lowering.jumps;
    switch (node.syntax()) {
      case RETURN -> {
        Node result = node.optionalOperand(0);
        Expr value = result == null ? Values.NOTHING : lowering.expressions.value(result);
        jumps.leaveFunction(value.type() instanceof Type.Nothing ? null : value, node);
      }
      case GOTO -> jumps.goTo(node.declaration(), node);
      case COMPUTED_GOTO -> jumps.goTo(lowering.expressions.value(node.operand(0)), node);
      case BREAK, CONTINUE -> {
        Target target = node.syntax() == Syntax.BREAK ? breakTarget : continueTarget;
        if (target == null) {
          lowering.opaque(node, "a jump out of a loop's own condition is not modelled");
        } else {
          jumps.jump(target, node);
        }
      }
      case ASM -> Assembly.lower(lowering, node);
      default -> {
        if (node.isExpression()) {
          lowering.expressions.effect(node);
        } else {
          lowering.opaque(node, "this kind of statement is not modelled");
        }
      }
    }
  }

  private void conditional(Node node) {
    Label then = new Label();
    Label otherwise = new Label();
    Label end = new Label();
    lowering.conditions.branch(node.operand(0), then, otherwise);
    flow.join(then);
    lower(node.operand(1));
    Node elseBranch = node.elseBranch();
    if (elseBranch == null) {
      flow.join(otherwise);
      return;
    }
    flow.jump(end);
    flow.join(otherwise);
    lower(elseBranch);
    flow.join(end);
  }

  private void forLoop(Node node) {
    Jumps.Outside outer = lowering.jumps.open();
    int scope = lowering.anchors.openScope();
    Node first = node.optionalOperand(0);
    if (first != null) {
      lower(first);
    }
    Node body = node.operand(4);
    loop(node.optionalOperand(2), node.optionalOperand(3), body);
    lowering.anchors.closeScope(scope);
    lowering.jumps.close(outer, body);
  }

  private void loop(@Nullable Node condition, @Nullable Node step, Node body) {
    Label head = new Label();
    Target next = lowering.jumps.target();
    Target end = lowering.jumps.target();
    flow.enter(head);
    lowering.anchors.atLoopHead();
    if (condition != null) {
      Label inside = new Label();
      lowering.conditions.branch(condition, inside, end.label());
      flow.join(inside);
    }
    loopBody(body, next, end);
    if (step != null) {
      lower(step);
    }
    flow.jump(head);
    flow.join(end.label());
  }

  private void doLoop(Node node) {
    Label head = new Label();
    Target end = lowering.jumps.target();
    Node condition = node.operand(1);
    Node literal = condition.written();
    boolean once = literal.syntax() == Syntax.INTEGER && literal.integerValue() == 0;
    if (!once) {
      flow.enter(head);
    }
    lowering.anchors.atLoopHead();
    loopBody(node.operand(0), lowering.jumps.target(), end);
    if (!once) {
      lowering.conditions.branch(condition, head, end.label());
    }
    flow.join(end.label());
  }

  private void loopBody(Node body, Target next, Target end) {
    Target outerBreak = breakTarget;
    Target outerContinue = continueTarget;
    breakTarget = end;
    continueTarget = next;
    lower(body);
    breakTarget = outerBreak;
    continueTarget = outerContinue;
    flow.join(next.label());
  }

  private void switchOn(Node node) {
    Node subject = node.operand(0);
    Expr value = flow.isReachable() ? lowering.expressions.value(subject) : Values.NOTHING;
    if (!(value.type() instanceof Type.Int)) {
      value = lowering.anyValue(Type.INT, List.of(), subject);
    }
    Target end = lowering.jumps.target();
    Switch cases = new Switch(value, end.label(), !flow.isReachable());
    Label tests = new Label();
    flow.jump(tests);

    Switch outerSwitch = currentSwitch;
    Target outerBreak = breakTarget;
    currentSwitch = cases;
    breakTarget = end;
    lower(node.operand(1));
    currentSwitch = outerSwitch;
    breakTarget = outerBreak;

    flow.jump(end.label());
    flow.join(tests);
    for (Case each : cases.cases) {
      Label next = new Label();
      flow.branch(each.matches(), each.label(), next, () -> lowering.span(each.node()));
      flow.join(next);
    }
    flow.jump(cases.otherwise);
    flow.join(end.label());
  }

  private void label(Node node) {
    Switch cases = currentSwitch;
    if (node.syntax() == Syntax.LABEL) {
      lowering.jumps.place(node.declaration());
    } else if (node.syntax() != Syntax.ATTRIBUTED && cases != null && !cases.decided) {
      Label label = new Label();
      if (node.syntax() == Syntax.DEFAULT) {
        cases.otherwise = label;
      } else {
        Expr matches = matches(cases.subject, node);
        if (Values.is(matches, 0)) {
          return;
        }
        cases.decided = Values.is(matches, 1);
        cases.cases.add(new Case(matches, label, node.operand(0)));
      }
      flow.enter(label);
    }
  }

  private Expr matches(Expr subject, Node label) {
    Expr low = bound(label.operand(0), subject.type());
    Expr high = label.isCaseRange() ? bound(label.operand(1), subject.type()) : low;
    if (low == null || high == null) {
      lowering.broken.unplaced(label.operand(0), "this case has no constant value");
      return Values.of(false);
    }
    if (!label.isCaseRange()) {
      return Values.wrapping(BinaryOp.EQUAL, subject, low);
    }
    return Values.wrapping(
        BinaryOp.AND,
        Values.wrapping(BinaryOp.GREATER_EQUAL, subject, low),
        Values.wrapping(BinaryOp.LESS_EQUAL, subject, high));
  }

  private @Nullable Expr bound(Node constant, Type type) {
    Expr value = lowering.expressions.folded(constant);
    return value == null ? null : Values.cast(value, type);
  }
}
