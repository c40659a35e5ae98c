package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The memory of one path. */
final class Heap {
  final Map<Term, Content> contents;

  /** When each object has been freed, for those that may have been. */
  final Map<Term, Term> freed;

  /** The objects of the run that other code can reach. */
  Set<Term> escaped = Set.of();

  /** When other code may last have written what it can reach. */
  Epoch epoch = Epoch.ENTRY;

  /** Members, or types of elements, that a loop wrote in objects that the run cannot name. */
  Map<Object, Epoch> smeared = Map.of();

  /** The cells, arrays and nodes from which a loop reached the objects that it freed. */
  Set<Term> unlinked = Set.of();

  /** Marks the contents that no other heap shares. */
  Object owner = new Object();

  Heap() {
    contents = new LinkedHashMap<>();
    freed = new LinkedHashMap<>();
  }

  Heap(Heap original) {
    contents = new LinkedHashMap<>(original.contents);
    freed = new LinkedHashMap<>(original.freed);
    escaped = original.escaped;
    epoch = original.epoch;
    smeared = original.smeared;
    unlinked = original.unlinked;
    original.owner = new Object();
  }

  /** Forgets an object whose life is over. */
  void drop(Term base) {
    contents.remove(base);
    if (escaped.contains(base)) {
      escaped = new LinkedHashSet<>(escaped);
      escaped.remove(base);
    }
  }

  Term freedWhen(Term base) {
    return freed.getOrDefault(base, Term.FALSE);
  }

  Content contentOf(Storage object) {
    Content content = contents.get(object.base);
    if (content != null) {
      return content;
    }
    boolean isPristine =
        object.isOwn()
            || object.readOnly
            || (object.kind == Storage.Kind.GLOBAL && epoch.id() == 0);
    if (object.initial != null && isPristine) {
      return object.initial.get();
    }
    return new Content.Foreign(object.base, object.readOnly ? Epoch.ENTRY : epoch, null, true);
  }

  static <T> Set<T> union(Set<T> left, Set<T> right) {
    if (left.containsAll(right)) {
      return left;
    }
    Set<T> both = new LinkedHashSet<>(left);
    both.addAll(right);
    return both;
  }

  void smear(Map<Object, Epoch> more) {
    if (!more.isEmpty() && !more.equals(smeared)) {
      Map<Object, Epoch> both = new HashMap<>(smeared);
      more.forEach((key, when) -> both.merge(key, when, (a, b) -> a.id() > b.id() ? a : b));
      smeared = both;
    }
  }
}
