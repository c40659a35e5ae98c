package dev.vigil.symbolic;

import dev.vigil.smt.Bits;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Merges the paths that meet, so that their number never grows with the branches behind them. */
@SuppressWarnings("ReferenceEquality") // What two paths share is the same object.
final class Joins {
  private final Run run;

  Joins(Run run) {
    this.run = run;
  }

  /**
   * Joins those that parted last first, so that opposite conditions meet and cancel.
   *
   * @param live the registers that matter; null for all
   */
  @Nullable State all(@Nullable List<State> states, @Nullable BitSet live) {
    if (states == null || states.isEmpty()) {
      return null;
    }
    if (states.size() == 1) {
      return states.getFirst();
    }
    List<State> waiting = new ArrayList<>(states);
    waiting.sort((a, b) -> order(a.guard, b.guard));
    Deque<State> stack = new ArrayDeque<>();
    for (State next : waiting) {
      while (stack.size() > 1) {
        State top = stack.pop();
        if (shared(stack.element(), top) < shared(top, next)) {
          stack.push(top);
          break;
        }
        stack.push(two(stack.pop(), top, live));
      }
      stack.push(next);
    }
    State joined = stack.pop();
    while (!stack.isEmpty()) {
      joined = two(stack.pop(), joined, live);
    }
    return joined;
  }

  private static int shared(State a, State b) {
    return a.guard.commonWith(b.guard).depth();
  }

  /** The order of a walk through the tree of guards. */
  private static int order(Guard a, Guard b) {
    Guard common = a.commonWith(b);
    return Integer.compare(firstAfter(common, a), firstAfter(common, b));
  }

  private static int firstAfter(Guard common, Guard end) {
    Guard link = end;
    while (link != common && link.parent() != common) {
      link = Objects.requireNonNull(link.parent());
    }
    return link.serial();
  }

  private State two(State a, State b, @Nullable BitSet live) {
    run.spend(2 + a.heap.contents.size() / 4);
    Guard common = a.guard.commonWith(b.guard);
    List<Term> left = a.guard.branchesSince(common);
    List<Term> right = b.guard.branchesSince(common);
    int same = 0;
    while (same < left.size() && same < right.size() && left.get(same).equals(right.get(same))) {
      same++;
    }
    Fork fork = fork(left.subList(same, left.size()), right.subList(same, right.size()));
    Term chooser = run.unknowns.intern(fork.chooser());
    if (run.frame().caller == null && !run.record.macroTests.contains(partsOf(chooser))) {
      run.record.ownChoosers.add(plain(chooser));
    }
    a.guard = common;
    run.branch(a, Logic.and(Logic.all(left.subList(0, same)), fork.either()));
    for (int slot = 0; slot < a.registers.length; slot++) {
      joinRegister(a, b, slot, live == null || live.get(slot), chooser, common);
    }
    a.carried = choose(chooser, a.carried, b.carried);
    joinHeaps(a.heap, b.heap, chooser);
    run.members.join(a, b, chooser, live);
    a.decision = joinDecisions(a.decision, b.decision, common);
    return a;
  }

  /** The same for a test and its denial, however its parts are grouped. */
  static Set<Term> partsOf(Term test) {
    return Set.copyOf(Logic.conjuncts(plain(test)));
  }

  /**
   * @param chooser holds on the first path and not on the second
   * @param either holds on both
   */
  private record Fork(Term chooser, Term either) {}

  private static Fork fork(List<Term> left, List<Term> right) {
    Fork fork = opposed(left, right);
    if (fork != null) {
      return fork;
    }
    fork = opposed(right, left);
    if (fork != null) {
      return new Fork(Logic.not(fork.chooser()), fork.either());
    }
    Term first = Logic.all(left);
    Term second = Logic.all(right);
    return new Fork(
        first.size() <= second.size() ? first : Logic.not(second), Logic.or(first, second));
  }

  /** Succeeds if the right path starts with the denial of the left one's first literal. */
  private static @Nullable Fork opposed(List<Term> left, List<Term> right) {
    if (left.isEmpty()) {
      return null;
    }
    Term head = left.getFirst();
    List<Term> denial = Logic.conjuncts(Logic.not(head));
    if (denial.size() > right.size() || !right.subList(0, denial.size()).equals(denial)) {
      return null;
    }
    return new Fork(head, Logic.and(unless(left.subList(0, 1), left), unless(denial, right)));
  }

  /** That a path which starts so goes on as it does, in the form that its siblings cancel. */
  private static Term unless(List<Term> start, List<Term> path) {
    List<Term> strays = new ArrayList<>(start);
    strays.addAll(Logic.conjuncts(Logic.not(Logic.all(path.subList(start.size(), path.size())))));
    return Logic.not(Logic.all(strays));
  }

  private void joinRegister(State a, State b, int slot, boolean live, Term chooser, Guard common) {
    Term mine = a.registers[slot];
    Term theirs = b.registers[slot];
    if (!live) {
      a.registers[slot] = null;
    } else if (!Objects.equals(mine, theirs)) {
      Term value = Objects.requireNonNull(choose(chooser, mine, theirs));
      if (run.frame().caller == null && mine != null && theirs != null) {
        run.record.setOnPath.put(List.of(plain(chooser), mine), a.written[slot] > common.serial());
        run.record.setOnPath.put(
            List.of(plain(chooser), theirs), b.written[slot] > common.serial());
      }
      a.registers[slot] = value;
      a.written[slot] = Math.max(a.written[slot], b.written[slot]);
    }
  }

  private static Term plain(Term chooser) {
    return chooser.op() == Op.NOT ? chooser.left() : chooser;
  }

  /** A register that one path lacks is one whose declaration that path jumped over. */
  private @Nullable Term choose(Term chooser, @Nullable Term mine, @Nullable Term theirs) {
    Term some = mine == null ? theirs : mine;
    if (some == null) {
      return null;
    }
    Term undefined = Bits.undefined(some.bits());
    Term other = theirs == null || theirs.bits() != some.bits() ? undefined : theirs;
    return run.unknowns.intern(Logic.select(chooser, mine == null ? undefined : mine, other));
  }

  private void joinHeaps(Heap a, Heap b, Term chooser) {
    Epoch epoch =
        a.epoch == b.epoch ? null : run.unknowns.note(a.epoch.join(run.unknowns.next(), b.epoch));
    for (Term base : b.contents.keySet()) {
      if (!a.contents.containsKey(base)) {
        a.contents.put(base, a.contentOf(run.objects.of(base)));
      }
    }
    a.contents.replaceAll(
        (base, mine) -> {
          Content theirs = b.contentOf(run.objects.of(base));
          return mine == theirs ? mine : new Content.Joined(base, chooser, mine, theirs, epoch);
        });
    for (Term base : Heap.union(a.freed.keySet(), b.freed.keySet())) {
      a.freed.put(base, Logic.select(chooser, a.freedWhen(base), b.freedWhen(base)));
    }
    a.owner = new Object();
    a.epoch = epoch == null ? a.epoch : epoch;
    a.escaped = Heap.union(a.escaped, b.escaped);
    a.unlinked = Heap.union(a.unlinked, b.unlinked);
    a.smear(b.smeared);
  }

  private static State.Decision joinDecisions(State.Decision a, State.Decision b, Guard common) {
    if (a == b) {
      return a;
    }
    // The paths themselves tell what a condition with several parts tested.
    return new State.Decision(common, List.of(), a.frame() == b.frame() ? a.frame() : null);
  }
}
