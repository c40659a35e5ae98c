package dev.vigil.ir;

import dev.vigil.ir.Terminator.Branch;
import dev.vigil.ir.Terminator.Jump;
import java.util.ArrayList;
import java.util.List;

/**
 * Drops the blocks that are empty or unreachable and the branches that decide nothing, joins blocks
 * that always follow each other, and numbers the rest in reverse postorder.
 */
public final class BlockTidier {
  private final List<Block> blocks;
  private final Terminator[] ends;
  private final int[] destinations;
  private final boolean[] seen;
  private final int[] predecessors;
  private final List<Integer> postorder = new ArrayList<>();

  private BlockTidier(List<Block> blocks) {
    this.blocks = blocks;
    ends = new Terminator[blocks.size()];
    destinations = new int[blocks.size()];
    seen = new boolean[blocks.size()];
    predecessors = new int[blocks.size()];
  }

  public static Body tidy(Body body) {
    if (body.blocks().size() == 1) {
      return body;
    }
    List<Block> blocks = new BlockTidier(body.blocks()).tidied();
    return new Body(body.parameterCount(), body.variables(), body.result(), blocks);
  }

  private List<Block> tidied() {
    predecessors[0] = 1;
    visit(0);
    boolean[] absorbed = new boolean[ends.length];
    int[] numbers = new int[ends.length];
    List<Integer> heads = new ArrayList<>();
    for (int block : postorder.reversed()) {
      if (!absorbed[block]) {
        numbers[block] = heads.size();
        heads.add(block);
      }
      if (ends[block] instanceof Jump(int next)
          && predecessors[next] == 1
          && blocks.get(next).handler() == blocks.get(block).handler()) {
        absorbed[next] = true;
      }
    }
    List<Block> tidied = new ArrayList<>(heads.size());
    for (int head : heads) {
      List<Instruction> instructions = new ArrayList<>(blocks.get(head).instructions());
      Terminator end = ends[head];
      boolean catches = catches(head);
      while (end instanceof Jump(int next) && absorbed[next]) {
        instructions.addAll(blocks.get(next).instructions());
        catches |= catches(next);
        end = ends[next];
      }
      if (end instanceof Jump jump) {
        end = new Jump(numbers[jump.target()]);
      } else if (end instanceof Branch branch) {
        end = retarget(branch, numbers[branch.ifTrue()], numbers[branch.ifFalse()]);
      }
      int handler = catches ? numbers[blocks.get(head).handler()] : Block.NO_HANDLER;
      tidied.add(new Block(List.copyOf(instructions), end, handler));
    }
    return List.copyOf(tidied);
  }

  private void visit(int block) {
    seen[block] = true;
    resolve(block);
    if (catches(block) && !seen[blocks.get(block).handler()]) {
      visit(blocks.get(block).handler());
    }
    for (int next : ends[block].targets().reversed()) {
      predecessors[next]++;
      if (!seen[next]) {
        visit(next);
      }
    }
    postorder.add(block);
  }

  /** Whether the block has a handler, and something that could reach it. */
  private boolean catches(int index) {
    Block block = blocks.get(index);
    return block.handler() != Block.NO_HANDLER
        && (block.terminator() instanceof Terminator.Throw
            || block.instructions().stream().anyMatch(BlockTidier::mayThrow));
  }

  private static boolean mayThrow(Instruction instruction) {
    return instruction instanceof Instruction.Call
        || instruction instanceof Instruction.Check
        || instruction instanceof Instruction.Opaque;
  }

  /** Works out the block's own end, and gives the first block from it on that does something. */
  private int resolve(int block) {
    if (ends[block] != null) {
      return destinations[block];
    }
    Terminator end = blocks.get(block).terminator();
    ends[block] = end;
    destinations[block] = block;
    if (end instanceof Jump jump) {
      end = new Jump(skipEmpty(jump.target()));
    } else if (end instanceof Branch branch) {
      end = retarget(branch, skipEmpty(branch.ifTrue()), skipEmpty(branch.ifFalse()));
    }
    ends[block] = end;
    if (end instanceof Jump jump) {
      destinations[block] = jump.target();
    }
    return destinations[block];
  }

  private int skipEmpty(int block) {
    return blocks.get(block).instructions().isEmpty() ? resolve(block) : block;
  }

  private static Terminator retarget(Branch branch, int ifTrue, int ifFalse) {
    return ifTrue == ifFalse
        ? new Jump(ifTrue)
        : new Branch(branch.condition(), ifTrue, ifFalse, branch.span());
  }
}
