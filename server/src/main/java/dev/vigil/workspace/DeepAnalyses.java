package dev.vigil.workspace;

import dev.vigil.analysis.DeepAnalysis;
import dev.vigil.analysis.invariant.InvariantAnalysis;
import dev.vigil.analysis.safety.SafetyAnalysis;
import dev.vigil.analysis.shape.ShapeAnalysis;
import dev.vigil.report.Analysis;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** The deep analyses for one set of specs and one budget, each made when it is first needed. */
final class DeepAnalyses {
  static final Set<String> RULES =
      Set.of(
          "invalid-free",
          "null-dereference",
          "out-of-bounds",
          "uninitialized-read",
          "invalid-access",
          "division-by-zero",
          "signed-overflow",
          "invalid-shift",
          "invalid-cast",
          "assertion-failure",
          "precondition-violation",
          "postcondition-violation",
          "ltl-violation");

  private final InvariantAnalysis invariants = new InvariantAnalysis();
  private final Map<Analysis, DeepAnalysis> made = new EnumMap<>(Analysis.class);

  synchronized DeepAnalysis get(Analysis analysis) {
    return made.computeIfAbsent(analysis, this::make);
  }

  private DeepAnalysis make(Analysis analysis) {
    return switch (analysis) {
      case MONITORS -> throw new IllegalArgumentException("the monitors are not a deep analysis");
      case SAFETY -> new SafetyAnalysis(invariants::facts);
      case INVARIANTS -> invariants;
      case SHAPE -> new ShapeAnalysis();
    };
  }
}
