package dev.vigil.frontend.c;

import dev.vigil.frontend.c.Flow.Label;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lowers conditions straight to branches, and the operators that choose what is evaluated. */
final class Conditions {
  private final Lowering lowering;
  private final Flow flow;

  Conditions(Lowering lowering) {
    this.lowering = lowering;
    this.flow = lowering.flow;
  }

  void branch(Node condition, Label yes, Label no) {
    branch(condition, yes, no, condition);
  }

  private void branch(Node condition, Label yes, Label no, Node shown) {
    if (!flow.isReachable()) {
      return;
    }
    Node node = condition.unwrapped();
    if (node.hasErrors() || !takeApart(node, yes, no, shown)) {
      Expr truth = lowering.expressions.valueAs(node, Type.BOOL);
      flow.branch(truth, yes, no, () -> lowering.span(shown));
    }
  }

  /** Branches on the parts of a condition, if it has any. */
  private boolean takeApart(Node node, Label yes, Label no, Node shown) {
    Operator operator = node.operator();
    Node same = sameTruth(node);
    if (same != null) {
      branch(same, yes, no, shown);
    } else if (operator == Operator.NOT) {
      // The branch then tests the operand, so that is what a trace must show.
      branch(node.operand(0), no, yes);
    } else if (operator == Operator.LOGICAL_AND || operator == Operator.LOGICAL_OR) {
      Label second = new Label();
      boolean and = operator == Operator.LOGICAL_AND;
      branch(node.operand(0), and ? second : yes, and ? no : second);
      flow.join(second);
      branch(node.operand(1), yes, no);
    } else if (operator == Operator.COMMA) {
      lowering.expressions.effect(node.operand(0));
      branch(node.operand(1), yes, no);
    } else if (node.syntax() == Syntax.CONDITIONAL) {
      Label first = new Label();
      Label second = new Label();
      branch(node.operand(0), first, second);
      flow.join(first);
      branch(node.operand(1), yes, no);
      flow.join(second);
      branch(node.operand(2), yes, no);
    } else {
      return false;
    }
    return true;
  }

  /** The operand that is true exactly when the node is, as for a widening or a branch hint. */
  private @Nullable Node sameTruth(Node node) {
    return switch (node.syntax()) {
      case CAST, IMPLICIT_CAST -> {
        Node operand = node.operand(0);
        boolean same =
            !operand.isLvalue()
                && Values.keepsTruth(lowering.typeOf(operand).ir(), lowering.typeOf(node).ir());
        yield same ? operand : null;
      }
      case CALL -> Builtins.hinted(node);
      default -> null;
    };
  }

  /** Runs the code that {@code then} emits only if a condition holds. */
  void when(Expr truth, Node node, Runnable then) {
    Label yes = new Label();
    Label no = new Label();
    flow.branch(truth, yes, no, () -> lowering.span(node));
    flow.join(yes);
    then.run();
    flow.join(no);
  }

  /** The value of {@code &&} or {@code ||}. */
  Expr logical(Node node, @Nullable Variable into) {
    Type type = lowering.typeOf(node).ir();
    Label second = new Label();
    Label settled = new Label();
    boolean and = node.operator() == Operator.LOGICAL_AND;
    branch(node.operand(0), and ? second : settled, and ? settled : second);
    return merge(
        new Arm(second, node, _ -> Values.cast(truthOf(node.operand(1)), type)),
        new Arm(settled, node, _ -> Values.constant(and ? 0 : 1, type)),
        type,
        into);
  }

  private Expr truthOf(Node node) {
    return lowering.expressions.valueAs(node, Type.BOOL);
  }

  /** Lowers {@code &&} or {@code ||} whose value is not used. */
  void logicalEffect(Node node) {
    Label second = new Label();
    Label end = new Label();
    boolean and = node.operator() == Operator.LOGICAL_AND;
    branch(node.operand(0), and ? second : end, and ? end : second);
    flow.join(second);
    lowering.expressions.effect(node.operand(1));
    flow.join(end);
  }

  /** Lowers either form of {@code ?:}; with {@code type} void, for its effects alone. */
  Expr choice(Node node, Type type, @Nullable Variable into) {
    Label yes = new Label();
    Label no = new Label();
    if (node.syntax() == Syntax.CONDITIONAL) {
      branch(node.operand(0), yes, no);
      return merge(arm(yes, node.operand(1), type), arm(no, node.operand(2), type), type, into);
    }
    Node first = node.operand(0);
    Expr value = lowering.expressions.value(first);
    Expr truth = lowering.expressions.convert(value, Type.BOOL, first);
    flow.branch(truth, yes, no, () -> lowering.span(first));
    return merge(
        new Arm(yes, first, _ -> lowering.expressions.convert(value, type, first)),
        arm(no, node.operand(3), type),
        type,
        into);
  }

  /** One way to a value, given the variable that it should end up in. */
  private record Arm(Label start, Node node, Function<@Nullable Variable, Expr> value) {}

  private Arm arm(Label start, Node node, Type type) {
    return new Arm(start, node, into -> lowering.expressions.valueAs(node, type, into));
  }

  private Expr merge(Arm first, Arm second, Type type, @Nullable Variable into) {
    if (!flow.isReached(first.start()) || !flow.isReached(second.start())) {
      Arm only = flow.isReached(first.start()) ? first : second;
      flow.join(only.start());
      return only.value().apply(into);
    }
    Variable result = type instanceof Type.Nothing ? null : flow.target(type, into);
    Label end = new Label();
    for (Arm arm : new Arm[] {first, second}) {
      flow.join(arm.start());
      Expr value = arm.value().apply(result);
      if (result != null && !Values.isVariable(value, result)) {
        flow.emit(new Instruction.Assign(result, value, lowering.span(arm.node())));
      }
      flow.jump(end);
    }
    flow.join(end);
    return result == null ? Values.NOTHING : result;
  }
}
