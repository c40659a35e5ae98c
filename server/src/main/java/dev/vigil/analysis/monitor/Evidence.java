package dev.vigil.analysis.monitor;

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

  /** These three are as in {@link FunctionResult}. */
  final Set<Claim> redeemed = new HashSet<>();

  final Set<Claim> counterparts = new HashSet<>();
  final Set<List<String>> exemptions = new HashSet<>();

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
