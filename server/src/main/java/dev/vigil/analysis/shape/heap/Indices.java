package dev.vigil.analysis.shape.heap;

import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Definition;
import dev.vigil.source.Location;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The index symbols of a grammar, and how indices are split and forgotten. */
public final class Indices {
  private final Names bottoms = new Names();
  private @Nullable String counter;

  /** Fields that are null only in rules whose index is known, such as the children of a leaf. */
  private final BitSet anchors = new BitSet();

  Indices(List<Definition> definitions) {
    for (Definition definition : definitions) {
      if (!definition.index().isEmpty()) {
        String last = definition.index().getLast();
        if (!last.equals(Definition.INDEX_VARIABLE) && !isCounter(last)) {
          bottoms.add(last);
        }
      }
    }
  }

  Index of(List<String> word, Location location) {
    if (word.isEmpty()) {
      return Index.NONE;
    }
    for (String symbol : word.subList(0, word.size() - 1)) {
      counter = counter == null ? symbol : counter;
      if (!isCounter(symbol) || !symbol.equals(counter)) {
        throw new BadInput(
            location, "all but the last symbol of an index must be the same lower-case symbol");
      }
    }
    String last = word.getLast();
    if (isCounter(last) || (bottoms.size() == 0 && !last.equals(Definition.INDEX_VARIABLE))) {
      throw new BadInput(location, "an index must end in a bottom symbol, an unknown or ()");
    }
    int count = word.size() - 1;
    if (last.equals(Definition.INDEX_VARIABLE)) {
      return new Index(count, Index.VARIABLE);
    }
    int bottom = bottoms.find(last);
    return new Index(count, bottom >= 0 ? 2 * bottom : 2 * bottomUnder(last) + 1);
  }

  /** The format pairs the unknown _Y with the bottom C, and _X with the other. */
  private int bottomUnder(String unknown) {
    int paired = bottoms.find("C");
    if (paired < 0 || bottoms.size() == 1) {
      return 0;
    }
    return unknown.endsWith("Y") ? paired : paired == 0 ? 1 : 0;
  }

  private static boolean isCounter(String symbol) {
    return !symbol.isEmpty() && Character.isLowerCase(symbol.charAt(0));
  }

  void findAnchors(List<Rule> rules) {
    BitSet elsewhere = new BitSet();
    for (Rule rule : rules) {
      for (int node = 0; rule.index.exists() && node < rule.body.nodeCount(); node++) {
        for (int field = 0; field < rule.body.width; field++) {
          if (rule.body.field(node, field) == Value.NULL) {
            (rule.index.isGround() ? anchors : elsewhere).set(field);
          }
        }
      }
    }
    anchors.andNot(elsewhere);
  }

  /**
   * Makes the least index over each bottom the unknown, which keeps the differences between them. A
   * null child ties its sibling to a known height, so while one shows, nothing is forgotten.
   */
  void generalise(Heap heap) {
    if (bottoms.size() == 0 || showsAnchor(heap)) {
      return;
    }
    for (int bottom = 0; bottom < bottoms.size(); bottom++) {
      int unknown = 2 * bottom + 1;
      int base = leastCount(heap, unknown) < Integer.MAX_VALUE ? unknown : 2 * bottom;
      int least = leastCount(heap, base);
      if (least < Integer.MAX_VALUE) {
        substitute(heap, base, new Index(-least, unknown));
      }
    }
  }

  /**
   * Makes an edge's index fit a rule, splitting the unknown throughout the heap if need be.
   *
   * @return what the rule's variable stands for; null if the rule does not apply
   */
  static @Nullable Index fit(Heap heap, Index found, Index wanted) {
    if (!wanted.exists()) {
      return Index.NONE;
    }
    int missing = wanted.count() - found.count();
    if (wanted.isVariable() && missing <= 0) {
      return new Index(-missing, found.base());
    }
    if (!found.isUnknown()) {
      return wanted.equals(found) ? Index.NONE : null;
    }
    if (missing < 0 || (wanted.isGround() && wanted.base() + 1 != found.base())) {
      return null;
    }
    int base = wanted.isVariable() ? found.base() : wanted.base();
    substitute(heap, found.base(), new Index(missing, base));
    return new Index(0, base);
  }

  /** Such as "2", or "n+1" where n is the unknown. */
  public String describe(Index index) {
    if (index.isGround()) {
      return String.valueOf(index.count());
    }
    String base = index.base() > 1 ? "m" : "n";
    return index.count() == 0 ? base : base + "+" + index.count();
  }

  /**
   * Whether all differences of height in the heap are known. A tree has one height, so a node that
   * no rule then fits is out of balance in every heap that this one stands for.
   */
  boolean areComparable(Heap heap) {
    List<Index> all = heap.edges.stream().map(edge -> edge.index).filter(Index::exists).toList();
    return all.stream().noneMatch(Index::isUnknown)
        || (all.stream().map(Index::base).distinct().count() == 1 && !showsAnchor(heap));
  }

  private boolean showsAnchor(Heap heap) {
    for (int field = anchors.nextSetBit(0); field >= 0; field = anchors.nextSetBit(field + 1)) {
      for (int node = 0; node < heap.nodeCount(); node++) {
        if (heap.field(node, field) == Value.NULL) {
          return true;
        }
      }
    }
    return false;
  }

  private static int leastCount(Heap heap, int base) {
    int least = Integer.MAX_VALUE;
    for (Edge edge : heap.edges) {
      least = edge.index.base() == base ? Math.min(least, edge.index.count()) : least;
    }
    return least;
  }

  private static void substitute(Heap heap, int base, Index value) {
    heap.edges.replaceAll(edge -> edge.with(edge.index.substitute(base, value)));
  }
}
