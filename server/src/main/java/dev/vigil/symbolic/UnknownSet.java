package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** An immutable set of one run's unknowns, in the order in which the run first listed them. */
final class UnknownSet extends AbstractSet<Term> {
  /** Numbers the unknowns of a run. */
  static final class Index {
    private final List<Term> all = new ArrayList<>();
    private final Map<Term, UnknownSet> singletons = new HashMap<>();
    final UnknownSet none = new UnknownSet(this, new BitSet());

    /** The size of all the sets so far, which grows with the square of a long run's length. */
    long words;

    UnknownSet only(Term unknown) {
      UnknownSet set = singletons.get(unknown);
      if (set == null) {
        BitSet members = new BitSet();
        members.set(all.size());
        all.add(unknown);
        set = new UnknownSet(this, members);
        singletons.put(unknown, set);
      }
      return set;
    }
  }

  private final Index index;
  private final BitSet members;

  private UnknownSet(Index index, BitSet members) {
    this.index = index;
    this.members = members;
    index.words += members.size() / Long.SIZE;
  }

  UnknownSet union(UnknownSet other) {
    if (members.isEmpty() || other.members.isEmpty()) {
      return members.isEmpty() ? other : this;
    }
    BitSet both = (BitSet) members.clone();
    both.or(other.members);
    return both.equals(members)
        ? this
        : both.equals(other.members) ? other : new UnknownSet(index, both);
  }

  @Override
  public boolean contains(Object unknown) {
    UnknownSet only = index.singletons.get(unknown);
    return only != null && members.get(only.members.length() - 1);
  }

  @Override
  public int size() {
    return members.cardinality();
  }

  @Override
  public Iterator<Term> iterator() {
    return new Iterator<>() {
      private int next = members.nextSetBit(0);

      @Override
      public boolean hasNext() {
        return next >= 0;
      }

      @Override
      public Term next() {
        Term unknown = index.all.get(next);
        next = members.nextSetBit(next + 1);
        return unknown;
      }
    };
  }
}
