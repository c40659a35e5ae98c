package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records obligations. Execution goes on as if each were met, so one fault is found once. */
final class Checks {
  private final Run run;
  private final Map<Demand, List<Integer>> demanded = new HashMap<>();

  Checks(Run run) {
    this.run = run;
  }

  void require(
      State state,
      Fault fault,
      Term when,
      Term holds,
      List<Term> suspects,
      Supplier<String> message) {
    if (state.dead || holds.equals(Term.TRUE) || when.equals(Term.FALSE)) {
      return;
    }
    Term open = run.decide(state, holds);
    if (!open.equals(Term.TRUE) && !run.decide(state, when).equals(Term.FALSE)) {
      // What cannot hold here may still hold on the way here, which tells who is to blame.
      add(fault, state.guard, when, open.isConstant() ? holds : open, suspects, null, message);
      run.assume(state, Logic.implies(when, open));
    }
  }

  /** Notes what cannot be decided, and goes on. */
  void giveUp(State state, Term when, Supplier<String> reason) {
    if (!state.dead) {
      add(Fault.NOT_MODELLED, state.guard, when, Term.FALSE, List.of(), null, reason);
    }
  }

  void reachBound(State state, Supplier<String> reason) {
    add(Fault.BOUND, state.guard, Term.TRUE, Term.FALSE, List.of(), null, reason);
    state.dead = true;
  }

  /** Asks something of an input, unless this path has asked it before or was promised it. */
  void demand(State state, Term when, Demand demand, Supplier<String> message) {
    List<Obligation> all = run.record.obligations;
    List<Integer> earlier = demanded.computeIfAbsent(demand, _ -> new ArrayList<>(2));
    for (int index : earlier) {
      if (index < all.size()
          && demand.equals(all.get(index).demand())
          && (all.get(index).when().equals(Term.TRUE) || all.get(index).when().equals(when))
          && state.guard.follows(all.get(index).guard())) {
        return;
      }
    }
    if (state.dead) {
      return;
    }
    Term holds = Logic.isNonZero(demand.base());
    Term outside = run.decide(state, Logic.and(when, Logic.not(granted(demand))));
    if (!outside.equals(Term.FALSE)) {
      earlier.add(all.size());
      Fault fault = demand.kind() == Demand.Kind.FREE ? Fault.INVALID_FREE : Fault.NULL;
      add(fault, state.guard, outside, holds, List.of(demand.base()), demand, message);
    }
    run.assume(state, run.decide(state, Logic.implies(when, holds)));
  }

  /**
   * The path gets to an assertion that fails or to an argument check that stops it, so the last
   * branch must not go this way.
   */
  void fail(State state, Fault fault, Supplier<String> message) {
    State.Decision decision = state.decision;
    Guard before = state.guard.commonWith(decision.before());
    Term tested = Logic.all(state.guard.branchesSince(before));
    boolean isOwnTest = run.frame().equals(decision.frame());
    if (fault == Fault.ARGUMENT_CHECK && !isOwnTest) {
      // A helper that always throws: whatever was tested, its caller did it.
      if (decision.frame() != null && !tested.isConstant()) {
        addAt(decision.frame().site(), fault, before, Logic.not(tested), List.of(tested), message);
      }
      return;
    }
    List<Term> suspects = decision.suspects().isEmpty() ? List.of(tested) : decision.suspects();
    add(fault, before, Term.TRUE, Logic.not(tested), suspects, null, message);
  }

  /** When the function's contract or a callee's has promised what is demanded. */
  private Term granted(Demand demand) {
    Term any = Term.FALSE;
    for (Execution.Grant grant : run.record.grants) {
      Demand given = grant.demand();
      if (given.base().equals(demand.base())) {
        any = Logic.or(any, Logic.and(grant.path(), covers(given, demand)));
        // The tables behind <ctype.h> are the one gift that no call takes back.
        if (!grant.giver().equals(run.root.name()) && !grant.giver().startsWith("__ctype_")) {
          run.record.assumptions.add("what " + grant.giver() + "() gives stays valid");
        }
      }
    }
    return any;
  }

  private static Term covers(Demand given, Demand wanted) {
    boolean isRange = wanted.kind() == Demand.Kind.READ || wanted.kind() == Demand.Kind.WRITE;
    boolean suffices =
        given.kind() == wanted.kind()
            || (given.kind() == Demand.Kind.WRITE && wanted.kind() == Demand.Kind.READ);
    if (!suffices || !isRange) {
      return suffices ? Logic.equal(given.offset(), wanted.offset()) : Term.FALSE;
    }
    return Accesses.fits(
        Logic.minus(wanted.offset(), given.offset()), wanted.length(), given.length());
  }

  private Guard atCall(Guard now) {
    Guard guard = now;
    for (Frame frame = run.frame(); frame.parent != null; frame = frame.parent) {
      guard = frame.entry;
    }
    return guard;
  }

  private void addAt(
      Site site,
      Fault fault,
      Guard guard,
      Term holds,
      List<Term> suspects,
      Supplier<String> message) {
    run.record.obligations.add(
        new Obligation(
            fault,
            guard,
            Term.TRUE,
            holds,
            suspects,
            null,
            site,
            atCall(guard),
            run.unknowns.next(),
            message));
  }

  private void add(
      Fault fault,
      Guard guard,
      Term when,
      Term holds,
      List<Term> suspects,
      @Nullable Demand demand,
      Supplier<String> message) {
    run.spend(8);
    run.record.obligations.add(
        new Obligation(
            fault,
            guard,
            when,
            holds,
            suspects,
            demand,
            run.frame().site(),
            atCall(guard),
            run.unknowns.next(),
            message));
  }
}
