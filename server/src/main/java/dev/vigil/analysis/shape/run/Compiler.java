package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.LiveSets;
import dev.vigil.ir.flow.LoopTree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a function's blocks into ops, and works out which variables matter at each. */
final class Compiler {
  private final Model model;
  private final Code code;
  private final Body body;
  private final List<Op> ops;
  private final int[] blockStarts;
  private final int[] readCounts;

  Compiler(Model model, Code code) {
    this.model = model;
    this.code = code;
    body = code.function.body();
    ops = code.ops;
    blockStarts = new int[body.blocks().size() + 1];
    readCounts = new int[body.variables().size()];
  }

  void compile() {
    body.variablesInMemory().stream()
        .filter(variable -> model.kinds.tracks(variable.type()))
        .sorted(Comparator.comparingInt(Variable::index))
        .forEach(this::giveCell);
    Operands.forEach(body, this::count);
    for (Variable parameter : body.parameters()) {
      add(new Action.Bind(parameter.index()), parameter, code.function.nameSpan());
      if (parameter.type() instanceof Type.Pointer to && to.target() instanceof Type.Instance) {
        var _ = model.typeOf(to.target());
      }
    }
    for (int i = 0; i < body.blocks().size(); i++) {
      blockStarts[i] = ops.size();
      addBlock(body.blocks().get(i));
    }
    blockStarts[body.blocks().size()] = ops.size();
    LoopTree.of(body).forEach(tree -> tree.forEach(this::markLoop));
    link();
    findLiveSlots();
    findDoomed();
  }

  private void giveCell(Variable variable) {
    code.cells.add(variable);
    code.cellSlots.set(Code.slotOf(variable));
    code.readsOnly = false;
    model.addShapeField(Model.CELL);
  }

  private void count(Expr expr) {
    if (expr instanceof Variable variable) {
      readCounts[variable.index()]++;
    } else if (expr instanceof Expr.AddressOf address) {
      Access access = model.access(address.place());
      if (access.isData() && access.field() >= 0) {
        model.aliasedFields.set(access.field());
      }
    } else if (expr instanceof Expr.Binary test && test.op().isComparison()) {
      for (Expr side : List.of(test.left(), test.right())) {
        if (side instanceof Expr.Constant constant && constant.type() instanceof Type.Int) {
          model.thresholds.add(constant.value());
        }
      }
    }
  }

  private void addBlock(Block block) {
    List<Instruction> instructions = block.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      List<Variable> written = Operands.written(instruction);
      Variable target = written.isEmpty() ? null : written.getFirst();
      Span span = instruction.span();
      Action action = actionOf(instruction, block, i);
      // A statement such as "x = y.next" is one step, not two.
      if (target != null
          && (instruction instanceof Instruction.Load || instruction instanceof Instruction.Call)
          && target.isTemporary()
          && readCounts[target.index()] == 1
          && i + 1 < instructions.size()
          && instructions.get(i + 1) instanceof Instruction.Assign copy
          && copy.value().equals(target)) {
        target = copy.target();
        span = copy.span();
        i++;
      }
      boolean keepsSlot = target != null && code.isCell(Code.slotOf(target));
      Op op = add(action, keepsSlot ? null : target, span);
      Operands.forEach(instruction, expr -> read(op, expr));
      written.stream()
          .skip(1)
          .forEach(other -> add(new Action.Reset(Value.UNKNOWN), other, instruction.span()));
    }
    Op last = addTerminator(block.terminator());
    Operands.forEach(block.terminator(), expr -> read(last, expr));
  }

  private void read(Op op, Expr expr) {
    if (expr instanceof Variable variable) {
      op.reads.set(Code.slotOf(variable));
    }
  }

  private Action actionOf(Instruction instruction, Block block, int position) {
    Action action =
        switch (instruction) {
          case Instruction.Assign assign -> new Action.Assign(assign.value());
          case Instruction.Load load -> new Action.Load(model.access(load.place()));
          case Instruction.Store store ->
              new Action.Store(model.access(store.place()), store.value());
          case Instruction.Call call -> new Calls(model, call, block, position).action();
          case Instruction.Allocate allocate -> allocation(allocate);
          case Instruction.Declare declare ->
              new Action.Reset(
                  model.kinds.tracksPointer(declare.variable().type())
                      ? Value.UNWRITTEN
                      : Value.ABSENT);
          case Instruction.Assume assume -> new Action.Assume(assume.condition());
          case Instruction.Check check -> new Action.Check(check);
          case Instruction.Catch _ -> new Action.Reset(Value.OUTSIDE);
          case Instruction.Havoc havoc ->
              havoc.clobbersMemory()
                  ? new Action.Refuse("code that may write any memory")
                  : new Action.Reset(Value.UNKNOWN);
          case Instruction.Opaque opaque -> new Action.Refuse(opaque.reason());
          case Instruction.Expire _, Instruction.Unsequenced _ -> new Action.Pass();
        };
    code.readsOnly &= !writes(action);
    code.allocates |= action.allocates();
    return action;
  }

  private Action allocation(Instruction.Allocate allocate) {
    boolean isNode =
        allocate.count() == null
            && allocate.storage() == Instruction.Storage.MANAGED
            && model.kinds.tracks(allocate.type());
    if (!isNode) {
      return new Action.Reset(Value.OUTSIDE);
    }
    List<String> names =
        model.kinds.fields(allocate.type()).stream().map(Kinds.Field::name).toList();
    return names.stream().distinct().count() < names.size()
        ? new Action.Refuse("a class that hides a field of its superclass")
        : new Action.New(allocate.type());
  }

  private static boolean writes(Action action) {
    if (action instanceof Action.Store store) {
      Place.Base base = store.access().place().base();
      return store.access().inNode() || !(base instanceof Place.Local);
    }
    return action.allocates() || action instanceof Action.Free || action instanceof Action.Clear;
  }

  private Op addTerminator(Terminator terminator) {
    Span last = ops.isEmpty() ? code.function.nameSpan() : ops.getLast().span;
    return switch (terminator) {
      case Terminator.Jump _ -> add(new Action.Pass(), null, last);
      case Terminator.Branch branch ->
          add(new Action.Branch(branch.condition()), null, branch.span());
      case Terminator.Return exit ->
          add(new Action.Leave(Exit.RETURN, exit.value()), null, exit.span());
      case Terminator.Throw thrown -> add(new Action.Leave(Exit.THROW, null), null, thrown.span());
      case Terminator.Unreachable _ -> add(new Action.Leave(Exit.STOP, null), null, last);
    };
  }

  private Op add(Action action, @Nullable Variable target, Span span) {
    ops.add(new Op(action, target == null ? Op.NONE : Code.slotOf(target), span));
    ops.getLast().next = ops.size();
    return ops.getLast();
  }

  private void markLoop(LoopTree tree) {
    ops.get(blockStarts[tree.head()]).startsLoop = tree.isLoop();
  }

  private void link() {
    for (int i = 0; i < body.blocks().size(); i++) {
      Block block = body.blocks().get(i);
      List<Op> own = ops.subList(blockStarts[i], blockStarts[i + 1]);
      List<Integer> targets = block.terminator().targets();
      own.getLast().next = targets.isEmpty() ? Op.NONE : blockStarts[targets.getFirst()];
      own.getLast().otherwise = targets.size() < 2 ? Op.NONE : blockStarts[targets.getLast()];
      if (block.handler() != Block.NO_HANDLER) {
        own.forEach(op -> op.handler = blockStarts[block.handler()]);
      }
    }
    for (Op op : ops) {
      op.next = pastJumps(op.next);
      op.otherwise = pastJumps(op.otherwise);
    }
  }

  private int pastJumps(int position) {
    int at = position;
    while (at >= 0 && ops.get(at).action instanceof Action.Pass && !ops.get(at).startsLoop) {
      at = ops.get(at).next;
    }
    return at;
  }

  private void findLiveSlots() {
    List<LiveSets.Node> nodes = new ArrayList<>();
    for (Op op : ops) {
      op.live.or(op.reads);
      op.live.or(code.cellSlots);
      BitSet written = new BitSet();
      if (op.target != Op.NONE) {
        written.set(op.target);
      }
      nodes.add(new LiveSets.Node(op.live, written, op.successors(), op.handler));
    }
    LiveSets.spread(nodes);
  }

  /** An op is doomed if it leads to no loop and to no orderly exit. */
  private void findDoomed() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Op op : ops.reversed()) {
        if (op.doomed
            && (op.startsLoop
                || (op.action instanceof Action.Leave way && way.exit().isOrderly())
                || op.successors().stream().anyMatch(next -> !ops.get(next).doomed))) {
          op.doomed = false;
          changed = true;
        }
      }
    }
  }
}
