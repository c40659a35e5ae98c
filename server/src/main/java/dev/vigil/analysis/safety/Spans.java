package dev.vigil.analysis.safety;

import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.symbolic.Demand;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Linear;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Loop;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Unknowns;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a range that holds an index which a loop moves in no regular way. */
final class Spans {
  private static final int MAX_TRIES = 6;

  private final Execution execution;
  private final Unknowns unknowns;
  private final Prover prover;

  Spans(Execution execution, Prover prover) {
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.prover = prover;
  }

  /** Tries the values that the loop starts from and tests against; null if none is a bound. */
  @Nullable Demand around(Obligation obligation, Demand demand) {
    Linear offset = Linear.of(demand.offset());
    long stride = offset.stride();
    List<Loop> loops =
        execution.loops.stream()
            .filter(loop -> !Collections.disjoint(loop.symbols(), unknowns.in(demand.offset())))
            .toList();
    if (loops.size() != 1
        || stride == 0
        || !demand.length().isConstant()
        || demand.kind().compareTo(Demand.Kind.WRITE) > 0) {
      return null;
    }
    Term index = offset.dividedBy(stride).toTerm(Long.SIZE);
    if (!holds(obligation, Logic.atMost(true, Logic.number(0), index))) {
      return null;
    }
    for (Term last : guesses(loops.getFirst())) {
      if (holds(obligation, Logic.atMost(true, index, last))) {
        Term start = Logic.number(Math.floorMod(offset.constant(), stride));
        return new Demand(
            demand.kind(),
            demand.base(),
            start,
            Terms.add(Logic.times(last, stride), demand.length()),
            demand.element());
      }
    }
    return null;
  }

  private List<Term> guesses(Loop loop) {
    Set<Term> limits = new LinkedHashSet<>();
    for (Term test :
        loop.back() == null ? List.<Term>of() : loop.back().branchesSince(loop.head())) {
      Term atom = test.op() == Op.NOT ? test.left() : test;
      for (Term side :
          atom.op() == Op.SIGNED_LESS || atom.op() == Op.UNSIGNED_LESS
              ? atom.operands()
              : List.<Term>of()) {
        limits.add(
            Terms.resize(
                loop.onEntry().getOrDefault(side, side), Long.SIZE, atom.op() == Op.SIGNED_LESS));
      }
    }
    loop.scans().forEach(scan -> limits.add(scan.length()));
    return limits.stream()
        .filter(
            limit ->
                !unknowns.isNewer(limit, loop.head().serial())
                    && !(limit.isConstant() && limit.value() <= 1))
        .flatMap(limit -> Stream.of(Terms.add(limit, -1), limit))
        .limit(MAX_TRIES)
        .toList();
  }

  private boolean holds(Obligation obligation, Term claim) {
    return prover.proves(
        obligation.guard(), obligation.serial(), Logic.implies(obligation.when(), claim));
  }
}
