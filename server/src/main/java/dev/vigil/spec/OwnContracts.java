package dev.vigil.spec;

import dev.vigil.spec.Contract.Behavior;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what callers are told into what a body can be held to. */
final class OwnContracts {
  private OwnContracts() {}

  /**
   * The result has one behaviour.
   *
   * @param isWhole whether every precondition could be read; a postcondition may rest on any
   */
  static Contract forBody(Contract contract, boolean isWhole) {
    List<SpecExpr> requires = new ArrayList<>();
    List<SpecExpr> cases = new ArrayList<>();
    List<SpecExpr> outcomes = new ArrayList<>();
    List<SpecExpr> ensures = new ArrayList<>();
    for (Behavior way : contract.behaviors()) {
      SpecExpr applies = SpecExpr.all(way.assumes());
      cases.add(applies);
      for (SpecExpr clause : way.requires()) {
        boolean always = way.assumes().isEmpty() || isCommon(clause, contract);
        requires.add(always ? clause : new SpecExpr.Implies(applies, clause));
      }
      List<SpecExpr> own = new ArrayList<>(List.of(new SpecExpr.Old(applies)));
      for (SpecExpr clause : way.ensures().stream().filter(OwnContracts::isReal).toList()) {
        if (contract.behaviors().size() == 1) {
          ensures.add(
              way.assumes().isEmpty() ? clause : new SpecExpr.Implies(own.getFirst(), clause));
        } else if (!clause.contains(SpecExpr.Builtin.class::isInstance)) {
          own.add(clause);
        }
      }
      outcomes.add(SpecExpr.all(own));
    }
    SpecExpr anyApplies = cases.stream().reduce(SpecExpr::or).orElseThrow();
    if (contract.alternatives() && !cases.contains(SpecExpr.Literal.TRUE)) {
      requires.addFirst(anyApplies);
    }
    if (outcomes.size() > 1) {
      ensures.add(
          new SpecExpr.Implies(
              new SpecExpr.Old(anyApplies), outcomes.stream().reduce(SpecExpr::or).orElseThrow()));
    }
    boolean promisesAll = isWhole && Soundness.OVERAPPROX.admits(contract.postSoundness());
    return contract.with(
        assignsOf(contract),
        List.of(
            Behavior.of(
                requires.stream().distinct().toList(),
                promisesAll ? List.copyOf(ensures) : List.of())));
  }

  /** All that any behaviour may write; null if one of them may write anything. */
  private static @Nullable List<SpecExpr> assignsOf(Contract contract) {
    Set<SpecExpr> all = new LinkedHashSet<>();
    for (Behavior way : contract.behaviors()) {
      List<SpecExpr> own = contract.assignsOf(way);
      if (own == null) {
        return null;
      }
      all.addAll(own);
    }
    return List.copyOf(all);
  }

  private static boolean isCommon(SpecExpr precondition, Contract contract) {
    return contract.behaviors().stream().allMatch(way -> way.requires().contains(precondition));
  }

  private static boolean isReal(SpecExpr clause) {
    return !clause.contains(Shipped::existsOnlyInSpecs)
        && !clause.contains(SpecExpr.Declared.class::isInstance);
  }
}
