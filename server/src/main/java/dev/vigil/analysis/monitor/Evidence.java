package dev.vigil.analysis.monitor;

import dev.vigil.smt.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What any of a function's paths shows about the intent of its author, and of its callees' authors.
 */
final class Evidence {
  final Sites sites = new Sites();

  /** The monitors that have been in a state that is not accepting, or have lost track. */
  final Set<Monitor> mayHaveBegun = new HashSet<>();

  /** The keys of the labels of the regions that it has begun. */
  final Set<String> begun = new HashSet<>();

  /** These four are as in {@link FunctionResult}. */
  final Set<Claim> redeemed = new HashSet<>();

  final Set<Claim> counterparts = new HashSet<>();
  final Set<Suspect> cleared = new HashSet<>();
  final Set<List<String>> exemptions = new HashSet<>();

  /** What unknown code has returned while some region was watched. */
  final Set<Term> resultsUnderLock = new HashSet<>();

  /** Whether it has asked in what context it runs, and so may well do what suits that. */
  boolean checksContext;

  private boolean metUnknownLocking;

  void noteUnknownLocking() {
    metUnknownLocking = true;
  }

  /** Whether code that is not followed may have begun a region that has not been seen yet. */
  boolean mayHaveBegunUnseen(Monitor monitor) {
    return metUnknownLocking && monitor.scope == Monitor.Scope.ADDRESS;
  }

  /** What a callee left is dealt with here, or may be; so it was right to leave it. */
  void redeem(@Nullable Claim claim) {
    if (claim != null) {
      redeemed.add(claim);
    }
  }
}
