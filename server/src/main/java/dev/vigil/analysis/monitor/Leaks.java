package dev.vigil.analysis.monitor;

import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether an object that a function made is lost when it leaves. */
final class Leaks {
  private Leaks() {}

  static boolean isLost(Run run, Debt debt, List<Exit> exits) {
    Exit exit = debt.exit();
    Term object = debt.instance().region();
    if (Regions.isVisible(object)
        || exit.state().hypothetical
        || (run.isMain() && (endsWithTheProcess(object, exit) || isCommand(run)))
        || hasGoneWithItsOwner(run.escapes.owners.get(object), debt)
        || exit.reachableByCaller().contains(object)) {
      return false;
    }
    // Unknown code may have kept it, unless the function goes on to release it when all goes well.
    return !exit.state().lent.contains(object)
        || (isPlainFailure(exit)
            && exits.stream().anyMatch(other -> releasesAfterLending(other, debt)));
  }

  /**
   * Leaving {@code main} with a status or an exception is no different from calling exit, and
   * nobody minds a descriptor there.
   */
  private static boolean endsWithTheProcess(Term object, Exit exit) {
    return object.bits() < 64
        || exit.thrown() != null
        || (exit.result() != null && !exit.resultRange().equals(Ranges.ZERO));
  }

  /** A C program keeps what it sets up from its command line until it ends. */
  private static boolean isCommand(Run run) {
    return !run.inputs.encapsulated()
        && run.function.body().parameters().stream().skip(1).anyMatch(run.labels::isRead);
  }

  private static boolean hasGoneWithItsOwner(@Nullable Term owner, Debt debt) {
    Instance instance =
        owner == null ? null : debt.exit().state().instance(debt.instance().monitor(), owner);
    return instance != null && !instance.isIdle() && !instance.isUnfinished();
  }

  /** One particular code from a callee, such as "in progress", may mean that it has taken over. */
  private static boolean isPlainFailure(Exit exit) {
    Term result = exit.result();
    return exit.isFailure()
        && (result == null || result.isConstant() || !exit.resultRange().isSingle());
  }

  /** A callee that the releasing path never gave it to may still have kept it. */
  private static boolean releasesAfterLending(Exit exit, Debt debt) {
    Instance owed = debt.instance();
    Instance after = exit.state().instance(owed.monitor(), owed.region());
    return !exit.isFailure()
        && debt.exit().state().lent.stream()
            .filter(loan -> loan.operands().contains(owed.region()))
            .allMatch(exit.state().lent::contains)
        && after != null
        && after.isSpent();
  }
}
