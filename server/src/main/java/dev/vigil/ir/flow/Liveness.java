package dev.vigil.ir.flow;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Packs a body's registers into slots, and tells which slots matter at the start of each block.
 * Most temporaries live within one block; those share slots, which keeps an analysis's states
 * small.
 */
public final class Liveness {
  private final int[] slots;
  private final BitSet[] liveIn;
  private int slotCount;

  public Liveness(Body body) {
    List<Block> blocks = body.blocks();
    slots = new int[body.variables().size()];
    Arrays.fill(slots, -1);
    body.parameters().forEach(this::giveOwnSlot);
    liveIn = new BitSet[blocks.size()];
    int[] writtenIn = new int[slots.length];
    Arrays.fill(writtenIn, -1);
    for (int i = 0; i < blocks.size(); i++) {
      liveIn[i] = readBeforeWritten(blocks.get(i), i, writtenIn);
    }
    // What an earlier block writes too cannot share, as its slot may be taken there.
    for (int i = 0; i < blocks.size(); i++) {
      for (Variable variable : written(blocks.get(i))) {
        if (writtenIn[variable.index()] != i) {
          giveOwnSlot(variable);
        }
      }
    }
    int firstShared = slotCount;
    List<LiveSets.Node> nodes = new ArrayList<>();
    for (Block block : blocks) {
      BitSet overwritten = new BitSet();
      int next = firstShared;
      for (Variable variable : written(block)) {
        if (slots[variable.index()] < 0) {
          slots[variable.index()] = next++;
        }
        overwritten.set(slots[variable.index()]);
      }
      slotCount = Math.max(slotCount, next);
      nodes.add(
          new LiveSets.Node(
              liveIn[nodes.size()], overwritten, block.terminator().targets(), block.handler()));
    }
    LiveSets.spread(nodes);
  }

  public int slotCount() {
    return slotCount;
  }

  public int slotOf(Variable register) {
    return slots[register.index()];
  }

  /**
   * The slots that may be read before they are next written. The caller must not change the set.
   */
  public BitSet liveAt(int block) {
    return liveIn[block];
  }

  private static List<Variable> written(Block block) {
    List<Variable> all = new ArrayList<>();
    for (Instruction instruction : block.instructions()) {
      all.addAll(Operands.written(instruction));
    }
    return all;
  }

  private void giveOwnSlot(Variable variable) {
    if (slots[variable.index()] < 0) {
      slots[variable.index()] = slotCount++;
    }
  }

  private BitSet readBeforeWritten(Block block, int index, int[] writtenIn) {
    BitSet read = new BitSet();
    Consumer<Expr> reader =
        expr -> {
          if (expr instanceof Variable variable && writtenIn[variable.index()] != index) {
            giveOwnSlot(variable);
            read.set(slots[variable.index()]);
          }
        };
    for (Instruction instruction : block.instructions()) {
      Operands.forEach(instruction, reader);
      for (Variable variable : Operands.written(instruction)) {
        writtenIn[variable.index()] = index;
      }
    }
    Operands.forEach(block.terminator(), reader);
    return read;
  }
}
