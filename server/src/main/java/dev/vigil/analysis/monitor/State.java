package dev.vigil.analysis.monitor;

import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is known at a point on a set of paths that agree on the monitors' states. */
@SuppressWarnings("ReferenceEquality") // Values are immutable: the same object means no change.
final class State {
  final @Nullable Term[] registers;
  Memory memory = Memory.UNTOUCHED;
  Facts facts = Facts.NONE;
  Path path = Path.start();

  /** Replaced, never changed, so that copies of a state can share it. */
  List<Instance> instances = List.of();

  /**
   * Objects that unknown code was given, and may or may not have kept; each also as the operand of
   * the callee that got it. Replaced, never changed.
   */
  Set<Term> lent = Set.of();

  /**
   * The regions that a call has tried and failed to begin, on all these paths. Replaced, never
   * changed.
   */
  Set<Term> attempted = Set.of();

  /** Called on all these paths since a region was begun. Replaced, never changed. */
  Set<Suspect.Of> suspects = Set.of();

  /** The {@link Requirements} that all these paths have made. Replaced, never changed. */
  BitSet required;

  /** The exception in flight. */
  @Nullable Term thrown;

  /**
   * Whether an exception that nothing declares led here, and no catch clause has yet owned up to
   * it.
   */
  boolean hypothetical;

  /** False once the state has been shown to stand for no path. */
  boolean alive = true;

  State(int slots) {
    this(new Term[slots], new BitSet());
  }

  private State(@Nullable Term[] registers, BitSet required) {
    this.registers = registers;
    this.required = required;
  }

  State copy() {
    State copy = new State(registers.clone(), required);
    copy.memory = memory;
    copy.facts = facts;
    copy.path = path;
    copy.instances = instances;
    copy.lent = lent;
    copy.attempted = attempted;
    copy.suspects = suspects;
    copy.thrown = thrown;
    copy.alive = alive;
    copy.hypothetical = hypothetical;
    return copy;
  }

  /** Keeps the paths on which the condition holds; false if there are none. */
  boolean assume(Term condition, Path.@Nullable Note note) {
    Facts narrowed = facts.assume(condition);
    if (narrowed != facts && adopt(narrowed)) {
      path = path.then(condition, note);
      if (condition.op() == Term.Op.EQUAL && !condition.right().isConstant()) {
        disownAliased(condition.operands());
        giveUpAliased(condition.left(), condition.right());
      }
    }
    return alive;
  }

  /** A new object that equals some other pointer is known to whatever gave that pointer. */
  private void disownAliased(List<Term> equals) {
    for (Instance instance : instances) {
      if (instance.monitor().owns()
          && instance.isUnfinished()
          && instance.region().op() == Term.Op.FRESH
          && equals.contains(instance.region())) {
        remove(instance);
      }
    }
  }

  /** Keeps the paths on which the term lies in the ranges; false if there are none. */
  boolean restrict(Term term, Ranges ranges) {
    Facts narrowed = facts.restrict(term, ranges);
    if (narrowed != facts && adopt(narrowed)) {
      path = path.then(ranges.holding(term), null);
    }
    return alive;
  }

  /** What was done to a region under two names that prove equal cannot be put in order. */
  private void giveUpAliased(Term first, Term second) {
    for (Instance instance : instances) {
      Term region = instance.region();
      Instance twin =
          region.withoutOffset().equals(first)
              ? instance(instance.monitor(), Terms.add(second, region.offset()))
              : null;
      if (twin != null
          && !(twin.isIdle() && instance.isIdle())
          && instance.monitor().scope == Monitor.Scope.ADDRESS) {
        put(instance.givenUp());
        put(twin.givenUp());
      }
    }
  }

  @Nullable Instance instance(Monitor monitor, Term region) {
    for (int i = 0; i < instances.size(); i++) {
      if (instances.get(i).watches(monitor, region)) {
        return instances.get(i);
      }
    }
    return null;
  }

  boolean ownsAnything() {
    for (int i = 0; i < instances.size(); i++) {
      if (instances.get(i).monitor().owns() && instances.get(i).isUnfinished()) {
        return true;
      }
    }
    return false;
  }

  /** Makes any later fault of the region on these paths no more than possible. */
  void doubt(Term region) {
    path = path.then(Term.TRUE, new Path.Doubt(region));
  }

  void addRequired(int number) {
    if (!required.get(number)) {
      required = (BitSet) required.clone();
      required.set(number);
    }
  }

  void keepRequired(BitSet others) {
    if (required != others) {
      required = (BitSet) required.clone();
      required.and(others);
    }
  }

  void addAttempted(Term region) {
    attempted = new HashSet<>(attempted);
    attempted.add(region);
  }

  void addSuspect(Suspect.Of suspect) {
    if (!suspects.contains(suspect)) {
      suspects = new HashSet<>(suspects);
      suspects.add(suspect);
    }
  }

  List<Suspect> suspectsOf(Term region) {
    return suspects.stream()
        .filter(it -> it.region().equals(region))
        .map(Suspect.Of::suspect)
        .toList();
  }

  void keepSuspects(Predicate<Suspect.Of> kept) {
    if (!suspects.isEmpty()) {
      suspects = suspects.stream().filter(kept).collect(Collectors.toSet());
    }
  }

  void addLent(Set<Term> objects) {
    if (!lent.containsAll(objects)) {
      lent = new HashSet<>(lent);
      lent.addAll(objects);
    }
  }

  void put(Instance instance) {
    List<Instance> changed = without(instance);
    changed.add(instance);
    instances = changed;
  }

  /**
   * Gives up on the instance, and on those of other monitors that the same step or region concerns.
   */
  void giveUpWith(Instance faulty) {
    for (Instance other : instances) {
      boolean sameRegion =
          other.region().equals(faulty.region()) && other.monitor().scope == faulty.monitor().scope;
      boolean sameStep =
          !other.monitor().owns() && other.since().span().equals(faulty.since().span());
      if (sameRegion || sameStep) {
        put(other.givenUp());
      }
    }
  }

  void remove(Instance instance) {
    instances = without(instance);
  }

  private List<Instance> without(Instance instance) {
    List<Instance> rest = new ArrayList<>(instances.size() + 1);
    for (Instance other : instances) {
      if (!other.watches(instance.monitor(), instance.region())) {
        rest.add(other);
      }
    }
    return rest;
  }

  private boolean adopt(@Nullable Facts narrowed) {
    if (narrowed == null) {
      alive = false;
      return false;
    }
    facts = narrowed;
    for (Instance instance : instances) {
      if (instance.valid() != Ranges.ALL
          && !instance.valid().overlaps(facts.rangeOf(instance.region()))) {
        remove(instance);
      }
    }
    return true;
  }
}
