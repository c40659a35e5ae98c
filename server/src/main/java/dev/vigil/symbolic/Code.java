package dev.vigil.symbolic;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.Liveness;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.ir.label.Labels;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What running a body needs to know of its shape. */
public final class Code {
  private static final Type.Instance UNCHECKED =
      new Type.Instance(
          "java.lang.RuntimeException",
          Set.of(
              "java.lang.RuntimeException",
              "java.lang.Exception",
              "java.lang.Throwable",
              "java.lang.Object"));

  final Body body;
  private final List<LoopTree> trees;
  private final BitSet inLoops = new BitSet();
  private final Map<Integer, BitSet> loops = new HashMap<>();
  private final Map<List<Object>, Boolean> swallowing = new HashMap<>();
  private @Nullable Liveness liveness;
  private @Nullable Set<Variable> inMemory;
  private @Nullable Labels labels;

  Code(Body body) {
    this.body = body;
    this.trees = LoopTree.of(body);
    trees.stream().filter(LoopTree::isLoop).forEach(loop -> inLoops.or(blocksOf(loop)));
  }

  List<LoopTree> trees() {
    return trees;
  }

  boolean hasReceiver() {
    return body.parameterCount() > 0 && body.parameters().getFirst().name().equals("this");
  }

  boolean isInLoop(int block) {
    return inLoops.get(block);
  }

  BitSet blocksOf(LoopTree tree) {
    return loops.computeIfAbsent(tree.head(), _ -> tree.members());
  }

  Liveness liveness() {
    if (liveness == null) {
      liveness = new Liveness(body);
    }
    return liveness;
  }

  boolean isInMemory(Variable variable) {
    if (inMemory == null) {
      inMemory = body.variablesInMemory();
    }
    return inMemory.contains(variable);
  }

  public Labels labels() {
    if (labels == null) {
      labels = new Labels(body);
    }
    return labels;
  }

  /** As in "(void) s.member", or where the next use of the target is to overwrite it. */
  boolean discards(Instruction.Load load) {
    Variable target = load.target();
    if (target.isTemporary()) {
      return !labels().isRead(target);
    }
    for (Block block : body.blocks()) {
      int at = block.instructions().indexOf(load);
      for (Instruction later :
          at < 0
              ? List.<Instruction>of()
              : block.instructions().subList(at + 1, block.instructions().size())) {
        Set<Expr> read = new HashSet<>();
        Operands.forEach(later, read::add);
        if (read.contains(target) || Operands.written(later).contains(target)) {
          return !read.contains(target);
        }
      }
    }
    return false;
  }

  /** As in "word = (word & mask) | bits", which sets a part of what may never have been written. */
  boolean insertsBits(Instruction.Load load) {
    return body.blocks().stream()
        .flatMap(block -> block.instructions().stream())
        .anyMatch(
            step ->
                step instanceof Instruction.Store(Place place, Expr value, _)
                    && place.equals(load.place())
                    && operandsOf(value, BinaryOp.OR)
                        .flatMap(part -> operandsOf(part, BinaryOp.AND))
                        .anyMatch(load.target()::equals));
  }

  /** As in "(short) word" or "(int) (word >> 16)", which need only a part to have been written. */
  boolean takesPartOf(Instruction.Load load) {
    Set<Expr> read = new HashSet<>();
    Operands.forEach(body, read::add);
    return load.target().isTemporary()
        && read.stream()
            .anyMatch(
                use ->
                    use instanceof Expr.Cast(Expr operand, Type.Int narrow)
                        && Type.sizeOf(narrow) < Type.sizeOf(load.target().type())
                        && Stream.concat(
                                Stream.of(operand), operandsOf(operand, BinaryOp.SHIFT_RIGHT))
                            .anyMatch(load.target()::equals));
  }

  private static Stream<Expr> operandsOf(Expr expr, BinaryOp op) {
    return Labels.uncast(expr) instanceof Expr.Binary binary && binary.op() == op
        ? Stream.of(binary.left(), binary.right()).map(Labels::uncast)
        : Stream.empty();
  }

  /** Whether a macro gives null by this test. Its null spans all of its use, arguments included. */
  boolean givesNullInMacro(Terminator.Branch branch) {
    for (int target : branch.targets()) {
      List<Instruction> arm = body.blocks().get(target).instructions();
      if (!arm.isEmpty()
          && arm.getFirst()
              instanceof Instruction.Assign(_, Expr.Constant(_, Type.Pointer _), Span span)
          && span.contains(branch.span())) {
        return true;
      }
    }
    return false;
  }

  /** Whether a handler may do anything with such an exception but pass it on, as a finally does. */
  boolean swallows(int handler, Type.Instance thrown) {
    return handler != Block.NO_HANDLER
        && swallowing.computeIfAbsent(
            List.of(handler, thrown),
            _ -> swallows(handler, thrown, new HashSet<>(), new BitSet()));
  }

  /** Whether a handler ends some unchecked exception, which shows that its author expects one. */
  boolean swallowsUnchecked(int handler) {
    return handler != Block.NO_HANDLER
        && swallowing.computeIfAbsent(
            List.of(handler),
            _ ->
                Stream.concat(Stream.of(UNCHECKED), testedClasses())
                    .filter(type -> type.isA(UNCHECKED))
                    .anyMatch(type -> swallows(handler, type, new HashSet<>(), new BitSet())));
  }

  private Stream<Type.Instance> testedClasses() {
    return body.blocks().stream()
        .flatMap(
            block ->
                block.terminator() instanceof Terminator.Branch branch
                    ? classesIn(branch.condition())
                    : Stream.empty());
  }

  private static Stream<Type.Instance> classesIn(Expr test) {
    return switch (test) {
      case Expr.InstanceOf(_, Type.Instance tested) -> Stream.of(tested);
      case Expr.Unary not -> classesIn(not.operand());
      case Expr.Binary either -> Stream.concat(classesIn(either.left()), classesIn(either.right()));
      default -> Stream.empty();
    };
  }

  private boolean swallows(int index, Type.Instance thrown, Set<Expr> caught, BitSet seen) {
    if (index == Block.NO_HANDLER || seen.get(index)) {
      return false;
    }
    seen.set(index);
    Block block = body.blocks().get(index);
    for (Instruction instruction : block.instructions()) {
      if (instruction instanceof Instruction.Catch taken) {
        caught.add(taken.target());
      } else if (instruction instanceof Instruction.Assign copy && caught.contains(copy.value())) {
        caught.add(copy.target());
      }
    }
    List<Integer> next =
        switch (block.terminator()) {
          case Terminator.Branch branch when matches(branch.condition(), thrown, caught) != null ->
              List.of(
                  Boolean.TRUE.equals(matches(branch.condition(), thrown, caught))
                      ? branch.ifTrue()
                      : branch.ifFalse());
          case Terminator.Throw again when caught.contains(again.exception()) ->
              List.of(block.handler());
          case Terminator.Throw _, Terminator.Return _ -> null;
          default -> block.terminator().targets();
        };
    return next == null || next.stream().anyMatch(target -> swallows(target, thrown, caught, seen));
  }

  /** What a catch clause's test gives; null for any other condition. */
  private static @Nullable Boolean matches(Expr test, Type.Instance thrown, Set<Expr> caught) {
    if (test instanceof Expr.InstanceOf(Expr operand, Type.Instance tested)) {
      return caught.contains(operand) ? thrown.isA(tested) : null;
    }
    if (test instanceof Expr.Unary not) {
      Boolean inner = matches(not.operand(), thrown, caught);
      return inner == null ? null : !inner;
    }
    if (test instanceof Expr.Binary(BinaryOp op, Expr left, Expr right, _) && op == BinaryOp.OR) {
      Boolean first = matches(left, thrown, caught);
      Boolean second = matches(right, thrown, caught);
      return (first == null || second == null) ? null : (first || second);
    }
    return null;
  }
}
