package dev.vigil.analysis.safety;

import dev.vigil.ir.Type;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Demand;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Guard;
import dev.vigil.symbolic.Linear;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Loop;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns what must hold in each turn of a loop into a condition on what the loop starts from. */
final class Turns {
  /**
   * @param precondition null if the counters cannot be got rid of
   * @param inevitable whether the obligation is sure to fail if the loop is entered at all
   */
  record Result(
      @Nullable Precondition precondition, boolean inevitable, List<Precondition> further) {
    static final Result FAILED = new Result(null, false, List.of());
  }

  /**
   * The turns, counted from zero, that get to an obligation.
   *
   * @param entered when there is any
   * @param reached what must hold for a test for inequality ever to end the loop
   */
  private record Extent(Term last, Term entered, Term reached, Term test) {}

  private final Execution execution;
  private final Unknowns unknowns;
  private final Prover prover;
  private final Rewriter settle;

  Turns(Execution execution, Prover prover, Rewriter settle) {
    this.settle = settle;
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.prover = prover;
  }

  /** Inner loops go first, since their extent may depend on the counters of outer ones. */
  Result eliminate(Precondition start) {
    Precondition current = start;
    List<Precondition> further = new ArrayList<>();
    List<Loop> loops =
        execution.loops.stream()
            .sorted(Comparator.comparingInt(loop -> -loop.head().serial()))
            .toList();
    for (Loop loop : loops) {
      current = entering(loop, current);
      if (current.conclusion().stream().anyMatch(term -> counts(loop, term))) {
        Result result = eliminate(loop, current, term -> term);
        if (result.equals(Result.FAILED) && isUntouched(current)) {
          // The bound may be read anew in each turn, after calls that are taken to keep it.
          result = eliminate(loop, current.map(settle::apply), settle::apply);
        }
        if (result.precondition() == null) {
          return result;
        }
        current = result.precondition();
        further.addAll(result.further());
      }
    }
    return new Result(current, false, further);
  }

  Precondition entering(Precondition wanted) {
    Precondition current = wanted;
    for (Loop loop : execution.loops) {
      current = entering(loop, current);
    }
    return current;
  }

  /** A test that the loop goes on by is passed in a later turn only if it was in the first. */
  private Precondition entering(Loop loop, Precondition wanted) {
    if (loop.back() == null
        || !wanted.source().guard().follows(loop.head())
        || wanted.conclusion().stream().anyMatch(term -> counts(loop, term))) {
      return wanted;
    }
    List<Term> continuing = loop.back().branchesSince(loop.head());
    Rewriter first = inTurn(loop, Logic.number(0));
    List<Term> premises = new ArrayList<>();
    for (Term premise : wanted.premises()) {
      boolean isKnownAtFirst =
          continuing.contains(premise)
              && !unknowns.isNewer(first.apply(premise), loop.head().serial());
      premises.addAll(Logic.conjuncts(isKnownAtFirst ? first.apply(premise) : premise));
    }
    return wanted.withPremises(premises, true);
  }

  /**
   * Compares as if nothing wrapped, with the constants on one side. The caller checks the result.
   */
  private static Term plainly(Term literal) {
    boolean holds = literal.op() != Op.NOT;
    Term atom = holds ? literal : literal.left();
    if ((atom.op() != Op.SIGNED_LESS && atom.op() != Op.UNSIGNED_LESS)
        || (atom.left().bits() == Long.SIZE && atom.op() == Op.UNSIGNED_LESS)) {
      return literal;
    }
    Term left = tidy(Terms.resize(atom.left(), Long.SIZE, atom.op() == Op.SIGNED_LESS));
    Term right = tidy(Terms.resize(atom.right(), Long.SIZE, atom.op() == Op.SIGNED_LESS));
    return holds ? Logic.sizeAtMost(Terms.add(left, 1), right) : Logic.sizeAtMost(right, left);
  }

  private boolean isUntouched(Precondition precondition) {
    return precondition.conclusion().stream()
        .allMatch(term -> settle.apply(term).size() == term.size());
  }

  /**
   * @param view what the precondition's terms were rewritten by
   */
  private Result eliminate(Loop loop, Precondition wanted, UnaryOperator<Term> view) {
    Demand demand = wanted.demand();
    List<Term> others =
        wanted.premises().stream().filter(premise -> !varies(loop, premise)).toList();
    for (Loop.Scan scan : loop.scans()) {
      if (demand != null
          && demand.kind() == Demand.Kind.READ
          && demand.length().value() * Byte.SIZE == scan.cell().bits()
          && Logic.minus(scan.cell().left(), demand.base())
              .equals(Logic.minus(Terms.add(demand.base(), demand.offset()), demand.base()))) {
        Term offset = Logic.minus(scan.start().left(), demand.base());
        Demand string =
            new Demand(
                Demand.Kind.STRING, demand.base(), offset, demand.length(), demand.element());
        return new Result(
            wanted.withPremises(others, true).withConclusion(wanted.holds(), string),
            false,
            List.of());
      }
    }
    Extent extent = extentOf(loop, wanted.premises(), view);
    boolean atTop =
        wanted.conclusion().stream()
            .anyMatch(term -> !Collections.disjoint(unknowns.in(term), loop.symbols()));
    if (extent == null) {
      // What is asked of each element that is reached is still a condition on inputs alone.
      return atTop ? Result.FAILED : new Result(wanted, false, List.of());
    }
    List<Term> premises = new ArrayList<>(others);
    premises.addAll(Logic.conjuncts(extent.entered()));
    boolean exact =
        wanted.premises().stream()
            .allMatch(premise -> !varies(loop, premise) || premise.equals(extent.test()));
    List<Precondition> further =
        prover.proves(loop.entry(), loop.head().serial(), extent.reached())
            ? List.of()
            : List.of(
                new Precondition(
                    wanted.source(), others, extent.reached(), null, List.of(), false));
    // An earlier turn may end the loop by a test that comes after the obligation.
    Guard back = loop.back();
    boolean runsOn =
        back == null
            || back.branchesSince(loop.head()).stream()
                .allMatch(test -> !varies(loop, test) || test.equals(extent.test()));
    Precondition whole = wanted.withPremises(premises, exact && runsOn);
    boolean inCells =
        wanted.conclusion().stream()
            .flatMap(term -> unknowns.in(term).stream())
            .anyMatch(unknown -> !unknown.operands().isEmpty() && varies(loop, unknown));
    Demand range = demand == null || inCells ? null : rangeOf(loop, demand, extent.last());
    if (range != null) {
      return new Result(whole.withConclusion(wanted.holds(), range), false, further);
    }
    if (demand == null) {
      Term first = inTurn(loop, Logic.number(0)).apply(wanted.holds());
      Term last = inTurn(loop, extent.last()).apply(wanted.holds());
      Term ends =
          Logic.all(Logic.conjuncts(Logic.and(first, last)).stream().map(Turns::plainly).toList());
      Term possible = Logic.all(List.of(extent.entered(), extent.reached(), ends));
      if (prover.solve(loop.entry(), loop.head().serial(), possible).isImpossible()) {
        return new Result(null, exact, List.of());
      }
      Obligation source = wanted.source();
      if (!inCells
          && prover.proves(
              source.guard(),
              source.serial(),
              Logic.implies(
                  Logic.all(
                      List.of(
                          Logic.all(wanted.premises()),
                          extent.reached(),
                          Logic.implies(extent.entered(), ends))),
                  wanted.holds()))) {
        return new Result(shortened(loop, whole, others, extent, ends), false, further);
      }
    }
    return new Result(quantified(loop, wanted, extent), false, further);
  }

  /** Leaves out the ends that follow from the rest, and the premise if it makes no difference. */
  private Precondition shortened(
      Loop loop, Precondition whole, List<Term> others, Extent extent, Term ends) {
    List<Term> needed = new ArrayList<>(Logic.conjuncts(ends));
    for (Term part : Logic.conjuncts(ends)) {
      needed.remove(part);
      Term known = Logic.all(List.of(extent.entered(), extent.reached(), Logic.all(needed)));
      if (!prover.proves(loop.entry(), loop.head().serial(), Logic.implies(known, part))) {
        needed.add(part);
      }
    }
    Term holds = Logic.all(needed);
    boolean isVacuous =
        prover.oracle.solve(List.of(Logic.not(extent.entered()), Logic.not(holds))).isImpossible();
    return (isVacuous ? whole.withPremises(others, true) : whole).withConclusion(holds, null);
  }

  private Precondition quantified(Loop loop, Precondition wanted, Extent extent) {
    String name =
        loop.counters().stream()
            .filter(
                counter ->
                    counter.step() == 1
                        && counter.start().isConstant()
                        && counter.start().value() == 0)
            .map(
                counter ->
                    Objects.requireNonNull(unknowns.describe(counter.symbol())).label().get())
            .findFirst()
            .orElse(wanted.bound().isEmpty() ? "k" : "k" + wanted.bound().size());
    Term variable =
        unknowns.bound(
            name,
            loop.counters().stream().allMatch(counter -> counter.symbol().bits() <= Integer.SIZE)
                ? Type.INT
                : Type.LONG);
    Term turn = Terms.resize(variable, Long.SIZE, true);
    Rewriter then = inTurn(loop, turn);
    List<Term> premises =
        new ArrayList<>(
            List.of(
                Logic.atMost(true, Logic.number(0), turn),
                Logic.less(true, turn, Terms.add(extent.last(), 1))));
    wanted.premises().stream()
        .filter(premise -> !premise.equals(extent.test()))
        .map(then::apply)
        .forEach(premises::add);
    List<Term> bound = new ArrayList<>(wanted.bound());
    bound.addFirst(variable);
    Demand demand = wanted.demand();
    return new Precondition(
        wanted.source(),
        premises,
        then.apply(wanted.holds()),
        demand == null ? null : demand.map(then::apply),
        bound,
        false);
  }

  /** Puts the counters at what they are in some turn, and has the new cells named like the old. */
  private Rewriter inTurn(Loop loop, Term turn) {
    Map<Term, Term> values = new HashMap<>();
    for (Loop.Counter counter : loop.counters()) {
      int bits = counter.symbol().bits();
      Term moved = Logic.times(narrowed(turn, bits), counter.step());
      values.put(counter.symbol(), Linear.of(Terms.add(counter.start(), moved)).toTerm(bits));
    }
    return new Rewriter(
        (unknown, rewriter) ->
            unknown.op() == Op.CELL
                ? unknowns.rewriteCell(unknown, rewriter)
                : values.get(unknown));
  }

  private static Term narrowed(Term number, int bits) {
    Linear sum = Linear.of(number);
    Map<Term, Long> parts = new LinkedHashMap<>();
    sum.coefficients()
        .forEach((atom, factor) -> parts.merge(Terms.resize(atom, bits, true), factor, Long::sum));
    return new Linear(parts, sum.constant()).toTerm(bits);
  }

  private @Nullable Demand rangeOf(Loop loop, Demand demand, Term last) {
    Slope start = slopeOf(loop, demand.offset());
    Slope end = slopeOf(loop, Terms.add(demand.offset(), demand.length()));
    if (start == null
        || end == null
        || (demand.kind() != Demand.Kind.READ && demand.kind() != Demand.Kind.WRITE)) {
      return null;
    }
    Term low = start.at(start.perTurn() < 0 ? last : Logic.number(0));
    Term high = end.at(end.perTurn() > 0 ? last : Logic.number(0));
    return new Demand(
        demand.kind(),
        demand.base(),
        low,
        tidy(Terms.apply(Op.SUBTRACT, high, low)),
        demand.element());
  }

  private static Term tidy(Term sum) {
    return Linear.mathematical(sum).toTerm(Long.SIZE);
  }

  /** A number as {@code first + perTurn * turn}. */
  private record Slope(Term first, long perTurn) {
    Term at(Term turn) {
      return tidy(Terms.add(first, Logic.times(turn, perTurn)));
    }
  }

  private @Nullable Slope slopeOf(Loop loop, Term number) {
    Linear sum = Linear.mathematical(number);
    Term first = Logic.number(sum.constant());
    long perTurn = 0;
    for (Map.Entry<Term, Long> part : sum.coefficients().entrySet()) {
      Term atom = part.getKey();
      Term inner = Logic.isExtension(atom) ? atom.left() : atom;
      Loop.Counter counter =
          loop.counters().stream()
              .filter(some -> some.symbol().equals(inner))
              .findFirst()
              .orElse(null);
      if (counter != null) {
        perTurn += part.getValue() * counter.step();
        atom = Terms.resize(counter.start(), Long.SIZE, atom.op() != Op.ZERO_EXTEND);
      } else if (varies(loop, atom)) {
        return null;
      }
      first = Terms.add(first, Logic.times(atom, part.getValue()));
    }
    return new Slope(tidy(first), perTurn);
  }

  /**
   * By a test on the way to the obligation, or else by one that the turn before must have passed.
   */
  private @Nullable Extent extentOf(Loop loop, List<Term> premises, UnaryOperator<Term> view) {
    List<Term> continuing =
        loop.back() == null
            ? List.of()
            : loop.back().branchesSince(loop.head()).stream().map(view).toList();
    for (Term test : premises) {
      Extent extent = extentBy(loop, test, continuing.contains(test));
      if (extent != null) {
        return extent;
      }
    }
    for (Term test : continuing) {
      Extent earlier = extentBy(loop, test, true);
      if (earlier != null) {
        Term turns = Terms.add(earlier.last(), 1);
        boolean isNatural =
            prover.proves(
                loop.entry(),
                loop.head().serial(),
                Logic.implies(earlier.reached(), Logic.atMost(true, Logic.number(0), turns)));
        return new Extent(
            isNatural ? turns : Logic.select(earlier.entered(), turns, Logic.number(0)),
            Term.TRUE,
            earlier.reached(),
            test);
      }
    }
    return null;
  }

  private @Nullable Extent extentBy(Loop loop, Term test, boolean endsLoop) {
    for (Loop.Scan scan : loop.scans()) {
      if (test.equals(Logic.isNonZero(scan.cell()))) {
        return new Extent(
            Terms.add(scan.length(), -1), Logic.isNonZero(scan.length()), Term.TRUE, test);
      }
    }
    boolean holds = test.op() != Op.NOT;
    Term atom = holds ? test : test.left();
    List<Loop.Counter> counters =
        loop.counters().stream()
            .filter(counter -> unknowns.in(atom).contains(counter.symbol()))
            .toList();
    if (!Bounds.isComparison(atom) || counters.isEmpty()) {
      return null;
    }
    boolean signed =
        atom.op() == Op.EQUAL ? counters.getFirst().signed() : atom.op() == Op.SIGNED_LESS;
    Slope gap =
        slopeOf(
            loop,
            Terms.apply(
                Op.SUBTRACT,
                Terms.resize(atom.left(), Long.SIZE, signed),
                Terms.resize(atom.right(), Long.SIZE, signed)));
    if (gap == null || gap.perTurn() == 0) {
      return null;
    }
    Rewriter first = inTurn(loop, Logic.number(0));
    Term left = first.apply(atom.left());
    Term right = first.apply(atom.right());
    Term atFirst =
        atom.op() == Op.EQUAL ? Logic.equal(left, right) : Logic.less(signed, left, right);
    Term entered = holds ? atFirst : Logic.not(atFirst);
    long pace = Math.abs(gap.perTurn());
    Term room = gap.perTurn() > 0 ? tidy(Logic.times(gap.first(), -1)) : gap.first();
    if (atom.op() == Op.EQUAL) {
      Linear distance = Linear.of(room);
      if (holds || !endsLoop || distance.stride() % pace != 0 || distance.constant() % pace != 0) {
        return null;
      }
      Term turns = distance.dividedBy(pace).toTerm(Long.SIZE);
      boolean isSize =
          !signed && pace == 1 && atom.right().isConstant() && atom.right().value() == 0;
      return new Extent(
          Terms.add(turns, -1),
          entered,
          isSize ? Term.TRUE : Logic.atMost(true, Logic.number(0), turns),
          test);
    }
    if (holds != gap.perTurn() > 0
        || !counters.stream()
            .allMatch(
                counter ->
                    (endsLoop && pace == 1 && holds)
                        || prover.isEstablished(loop, counter.neverWraps()))) {
      return null;
    }
    Term most = holds ? Terms.add(room, -1) : room;
    Linear sum = Linear.of(most);
    Term last =
        sum.stride() % pace == 0
            ? sum.dividedBy(pace).toTerm(Long.SIZE)
            : Terms.apply(Op.SIGNED_DIVIDE, most, Logic.number(pace));
    return new Extent(last, entered, Term.TRUE, test);
  }

  private boolean counts(Loop loop, Term term) {
    return unknowns.anyWithin(
        term,
        unknown -> loop.counters().stream().anyMatch(counter -> counter.symbol().equals(unknown)));
  }

  private boolean varies(Loop loop, Term term) {
    return unknowns.anyWithin(term, loop.symbols()::contains);
  }
}
