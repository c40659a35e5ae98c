package dev.vigil.workspace;

import dev.vigil.analysis.DeepAnalysis;
import dev.vigil.analysis.invariant.InvariantAnalysis;
import dev.vigil.analysis.safety.SafetyAnalysis;
import dev.vigil.analysis.shape.ShapeAnalysis;
import dev.vigil.report.Analysis;
import dev.vigil.symbolic.Fault;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The deep analyses for one set of specs and one budget, each made when it is first needed. */
final class DeepAnalyses {
  static final Set<String> RULES =
      Stream.concat(
              Stream.of(Fault.values()).filter(fault -> !fault.isLimit()).map(Fault::rule),
              Stream.of("ltl-violation"))
          .collect(Collectors.toUnmodifiableSet());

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
