package dev.vigil.analysis.monitor;

import dev.vigil.ir.label.Label;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The two cases in which different terms are taken for one region. */
final class Aliases {
  private Aliases() {}

  /**
   * An instance that the change would bring back to rest, had it been applied there. Releasing a
   * lock that was not seen taken, while a like one is held, most likely names that one another way.
   */
  static @Nullable Instance partnerOf(State state, Summary.Change change) {
    Monitor monitor = change.monitor();
    if (monitor.scope != Monitor.Scope.ADDRESS || monitor.isIdle(change.mapping())) {
      return null;
    }
    for (Instance other : state.instances.reversed()) {
      if (other.monitor().equals(monitor)
          && mayConcern(change, other)
          && mayBeEqual(other, change)
          && !areKnownToDiffer(state, other.region(), change.region())) {
        return other;
      }
    }
    return null;
  }

  /**
   * Whether the region is {@code p->owner->part.x} and the instance watches {@code p->x}, where
   * {@code p} points to the type that {@code part} is named after: the way from a part to its owner
   * and back.
   */
  static boolean isBackReference(Term region, Supplier<Label> label, Instance instance) {
    Term owner = region.base();
    List<String> inPart = instance.label().members();
    if (owner.op() != Term.Op.CELL
        || inPart.isEmpty()
        || !owner.left().base().equals(instance.region().base())) {
      return false;
    }
    List<String> inOwner = label.get().members();
    if (inOwner.size() != inPart.size() + 1 || !inOwner.subList(1, inOwner.size()).equals(inPart)) {
      return false;
    }
    String part = inOwner.getFirst().substring(inOwner.getFirst().lastIndexOf('.') + 1);
    return inPart.getFirst().contains("_" + part + ".");
  }

  private static boolean mayConcern(Summary.Change change, Instance other) {
    Monitor monitor = change.monitor();
    if (change.mapping().at(monitor.states.start()) != Mapping.UNCERTAIN) {
      if (other.isUnfinished()
          && Monitor.includes(monitor.states.accepting(), change.mapping().at(other.state()))) {
        return true;
      }
      Mapping both = other.mapping().then(change.mapping());
      return !other.isIdle()
          && other.state() != monitor.states.start()
          && (monitor.isIdle(both) || both.at(monitor.states.start()) == monitor.states.start());
    }
    boolean affected = !other.isUncertain() && change.mapping().at(other.state()) != other.state();
    return affected
        && other.label().key().equals(change.label().key())
        && !(other.isIdle() && change.mapping().equals(monitor.uncertain));
  }

  private static boolean areKnownToDiffer(State state, Term first, Term second) {
    return !state.facts.rangeOf(Terms.equal(first.base(), second.base())).contains(1)
        && first.offset() == second.offset();
  }

  private static boolean mayBeEqual(Instance instance, Summary.Change change) {
    Term first = instance.region();
    Term second = change.region();
    if (first.withoutOffset().equals(second.withoutOffset())
        || (isStorage(first) && isStorage(second) && !first.base().equals(second.base()))) {
      return false;
    }
    // A lock reached through a pointer that was merged or returned could be any lock.
    boolean bare = first.op() == Term.Op.SYMBOL || second.op() == Term.Op.SYMBOL;
    return bare || instance.label().mayAlias(change.label());
  }

  private static boolean isStorage(Term address) {
    Term.Op op = address.base().op();
    return op == Term.Op.GLOBAL || op == Term.Op.LOCAL || op == Term.Op.FRESH;
  }
}
