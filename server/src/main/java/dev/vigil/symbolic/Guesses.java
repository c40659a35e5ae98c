package dev.vigil.symbolic;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Type;
import dev.vigil.ir.flow.LoopTree;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what is plain about a generalised loop, and guesses at what else may hold at its head. */
final class Guesses {
  private static final int MAX_LEAVES = 40;
  private static final int MAX_CANDIDATES = 80;

  /** The slots' values in one of the states that a proof of an invariant is about. */
  private interface Values {
    Term of(Slot slot);
  }

  private interface Claim {
    Term apply(Values values);
  }

  private final Run run;
  private final LoopTree loop;
  private final List<Slot> slots;
  private final State entry;
  private final State head;
  private final @Nullable State back;
  private final int start;
  private final List<Term> given = new ArrayList<>();
  private final Map<Term, Loop.Candidate> candidates = new LinkedHashMap<>();
  private final List<Loop.Counter> counters = new ArrayList<>();
  private final List<Loop.Scan> scans = new ArrayList<>();

  Guesses(
      Run run,
      LoopTree loop,
      List<Slot> slots,
      State entry,
      State head,
      @Nullable State back,
      int start) {
    this.run = run;
    this.loop = loop;
    this.slots = slots;
    this.entry = entry;
    this.head = head;
    this.back = back;
    this.start = start;
  }

  /** What a value chooses among; just the value if that is too much. */
  static List<Term> leaves(Term value) {
    Set<Term> leaves = new LinkedHashSet<>();
    Set<Term> seen = new HashSet<>();
    Deque<Term> work = new ArrayDeque<>(List.of(value));
    while (!work.isEmpty()) {
      Term next = work.pop();
      if (seen.size() > MAX_LEAVES) {
        return List.of(value);
      }
      Term choice = next.withoutOffset();
      if (choice.op() != Op.SELECT) {
        leaves.add(next);
      } else if (seen.add(next)) {
        choice.operands().subList(1, 3).forEach(arm -> work.add(Terms.add(arm, next.offset())));
      }
    }
    return List.copyOf(leaves);
  }

  Loop describe(Guard invariants, Term isFirst) {
    Set<Term> symbols = new LinkedHashSet<>();
    List<Loop.Cursor> cursors = new ArrayList<>();
    Map<Term, Term> first = new HashMap<>();
    Map<Term, Term> next = new HashMap<>();
    for (Slot slot : slots) {
      run.unknowns.in(slot.head).stream()
          .filter(unknown -> unknown.op() == Op.SYMBOL && unknown.value() > start)
          .forEach(symbols::add);
      if (slot.change != Slot.Change.INPUT && slot.symbol != null) {
        first.put(slot.symbol, onEntry(slot));
        next.put(slot.symbol, afterTurn(slot));
      }
      if (slot.change == Slot.Change.STEP) {
        addCounter(slot);
      } else if (slot.change == Slot.Change.INPUT && slot.symbol != null) {
        cursors.add(new Loop.Cursor(slot.symbol, onEntry(slot), afterTurn(slot)));
      }
      if (!cursors.isEmpty() || symbols.contains(isFirst)) {
        given.add(Logic.implies(isFirst, Logic.equal(atHead(slot), onEntry(slot))));
      }
    }
    List<Term> tests = back == null ? List.of() : back.guard.branchesSince(invariants);
    tests.forEach(this::usePreviousTest);
    for (Slot slot : slots) {
      guess(slot, tests);
    }
    run.strategy.hints().apply(run.frame().symbol, loop.head()).forEach(this::addHint);
    given.removeIf(Term.TRUE::equals);
    invariants.establish(given.stream().flatMap(fact -> Logic.conjuncts(fact).stream()).toList());
    return new Loop(
        run.frame().site(),
        loop.head(),
        entry.guard,
        invariants,
        back == null ? null : back.guard,
        run.unknowns.next(),
        invariants.literals(),
        List.copyOf(candidates.values()),
        counters,
        cursors,
        scans,
        symbols,
        first,
        next);
  }

  private Term onEntry(Slot slot) {
    return numberIn(slot, slot.entry);
  }

  private Term atHead(Slot slot) {
    return isOffset(slot) ? Objects.requireNonNull(slot.symbol) : run.contents.defined(slot.head);
  }

  private Term afterTurn(Slot slot) {
    return back == null ? atHead(slot) : numberIn(slot, slot.in(run, back));
  }

  /** A pointer that stays in its object counts as its distance from where it started. */
  private Term numberIn(Slot slot, Term held) {
    Term value = run.contents.defined(held);
    return isOffset(slot) ? Logic.minus(value, run.contents.defined(slot.entry)) : value;
  }

  private static boolean isOffset(Slot slot) {
    return slot.isPointer() && slot.change.compareTo(Slot.Change.WITHIN) <= 0;
  }

  private static boolean isSigned(Slot slot) {
    return isOffset(slot) || Type.isSigned(slot.type);
  }

  private static boolean isNumber(Slot slot) {
    return isOffset(slot)
        || (slot.type instanceof Type.Int(int bits, _) && bits > 1 && bits <= Long.SIZE);
  }

  private Term add(Claim claim) {
    Term atHead = claim.apply(this::atHead);
    if (!atHead.isConstant() && candidates.size() < MAX_CANDIDATES) {
      candidates.computeIfAbsent(
          atHead,
          _ ->
              new Loop.Candidate(atHead, claim.apply(this::onEntry), claim.apply(this::afterTurn)));
    }
    return atHead;
  }

  private void addCounter(Slot slot) {
    Term first = onEntry(slot);
    boolean signed = isSigned(slot);
    Term neverWraps =
        add(
            values ->
                slot.step > 0
                    ? Logic.atMost(signed, first, values.of(slot))
                    : Logic.atMost(signed, values.of(slot), first));
    if (isOffset(slot)) {
      // A pointer that wrapped around would have left its object long before.
      given.add(neverWraps);
    }
    Term symbol = atHead(slot);
    Term moved = Logic.minus(symbol, first);
    long stride = Long.lowestOneBit(slot.step);
    if (stride > 1) {
      given.add(Logic.isZero(Terms.apply(Op.AND, moved, Term.constant(stride - 1, symbol.bits()))));
    }
    Slot lead =
        slots.stream()
            .filter(other -> other.change == Slot.Change.STEP)
            .min(Comparator.comparingLong(other -> Math.abs(other.step)))
            .orElseThrow();
    if (!lead.equals(slot) && slot.step % lead.step == 0) {
      Claim inStep =
          values ->
              Logic.equal(
                  Logic.minus(values.of(slot), first),
                  Logic.times(
                      Logic.minus(
                          Terms.resize(values.of(lead), symbol.bits(), isSigned(lead)),
                          Terms.resize(onEntry(lead), symbol.bits(), isSigned(lead))),
                      slot.step / lead.step));
      if (symbol.bits() <= atHead(lead).bits()) {
        given.add(inStep.apply(this::atHead));
      } else {
        add(inStep);
      }
    }
    counters.add(new Loop.Counter(symbol, first, slot.step, signed, neverWraps));
  }

  /** Unless this is the first turn, the one before it passed each test on counters alone. */
  private void usePreviousTest(Term test) {
    if (counters.isEmpty()) {
      return;
    }
    Map<Term, Term> previous = new HashMap<>();
    Map<Term, Term> initial = new HashMap<>();
    for (Loop.Counter counter : counters) {
      previous.put(counter.symbol(), Terms.add(counter.symbol(), -counter.step()));
      initial.put(counter.symbol(), counter.start());
    }
    Rewriter atStart = Rewriter.of(initial);
    List<Term> used = run.unknowns.in(test).stream().filter(previous::containsKey).toList();
    if (run.unknowns.isNewer(atStart.apply(test), start)) {
      return;
    }
    if (!used.isEmpty()) {
      Term isFirst =
          Logic.all(
              used.stream().map(symbol -> Logic.equal(symbol, atStart.apply(symbol))).toList());
      given.add(
          Logic.or(isFirst, Logic.and(Rewriter.of(previous).apply(test), atStart.apply(test))));
    } else if (test.op() == Op.NOT
        && test.left().op() == Op.EQUAL
        && test.left().left().op() == Op.CELL
        && test.left().equals(Logic.isZero(test.left().left()))) {
      addScan(test.left().left(), atStart, Rewriter.of(previous));
    } else if (test.op() == Op.EQUAL
        && test.operands().stream().allMatch(side -> side.op() == Op.CELL)) {
      // What equals an element that is not zero is not zero either.
      List<Term> scanned = scans.stream().map(Loop.Scan::cell).toList();
      if (scanned.contains(test.left()) != scanned.contains(test.right())) {
        addScan(
            scanned.contains(test.left()) ? test.right() : test.left(),
            atStart,
            Rewriter.of(previous));
      }
    }
  }

  private void addScan(Term cell, Rewriter atStart, Rewriter previous) {
    Term first = atStart.apply(cell);
    int width = cell.bits() / Byte.SIZE;
    Linear step =
        Linear.mathematical(Terms.apply(Op.SUBTRACT, cell.left(), previous.apply(cell.left())));
    if (cell.bits() > Integer.SIZE
        || !step.coefficients().isEmpty()
        || step.constant() != width
        || run.environment.isManaged()) {
      return;
    }
    Term length = run.strings.lengthFrom(first);
    Linear moved = Linear.of(Terms.resize(Logic.minus(cell.left(), first.left()), Long.SIZE, true));
    Term position =
        moved.stride() % width == 0
            ? moved.dividedBy(width).toTerm(Long.SIZE)
            : Terms.apply(Op.SIGNED_DIVIDE, moved.toTerm(Long.SIZE), Logic.number(width));
    given.add(Logic.atMost(true, Logic.number(0), position));
    given.add(Logic.atMost(true, position, length));
    given.add(Logic.equal(Logic.isZero(cell), Logic.equal(position, length)));
    scans.add(new Loop.Scan(cell, first, length));
  }

  private void guess(Slot slot, List<Term> tests) {
    Term first = onEntry(slot);
    if (!isNumber(slot)) {
      if (slot.isPointer()) {
        add(values -> Logic.isNonZero(values.of(slot)));
        slots.stream()
            .filter(other -> other.change == Slot.Change.STEP)
            .limit(1)
            .forEach(
                counter ->
                    add(
                        values ->
                            Logic.or(
                                Logic.isNonZero(values.of(slot)),
                                Logic.equal(values.of(counter), onEntry(counter)))));
      }
      return;
    }
    boolean signed = isSigned(slot);
    if (slot.change != Slot.Change.STEP) {
      add(values -> Logic.atMost(signed, first, values.of(slot)));
      add(values -> Logic.atMost(signed, values.of(slot), first));
      add(values -> Logic.atMost(signed, Term.constant(0, first.bits()), values.of(slot)));
      guessRange(slot, first, signed);
    }
    for (Term test : tests) {
      Term atom = test.op() == Op.NOT ? test.left() : test;
      if (Bounds.isComparison(atom)) {
        atom.operands().stream()
            .filter(side -> !run.unknowns.isNewer(side, start))
            .forEach(bound -> guessBound(slot, atom, bound));
      }
    }
    for (Slot other : slots) {
      if (slot.change != Slot.Change.STEP
          && !other.equals(slot)
          && isNumber(other)
          && (other.change == Slot.Change.STEP
              || tests.stream().anyMatch(test -> mentions(test, slot) && mentions(test, other)))) {
        Claim own = values -> moved(slot, values);
        if (other.change == Slot.Change.STEP) {
          add(
              values ->
                  Logic.atMost(
                      true,
                      own.apply(values),
                      Logic.times(moved(other, values), Long.signum(other.step))));
        }
        if (atHead(other).bits() == first.bits()) {
          add(
              values ->
                  Logic.or(
                      Logic.atMost(signed, values.of(slot), values.of(other)),
                      Logic.equal(values.of(slot), first)));
        }
      }
    }
  }

  private Term moved(Slot slot, Values values) {
    return Logic.minus(
        Terms.resize(values.of(slot), Long.SIZE, isSigned(slot)),
        Terms.resize(onEntry(slot), Long.SIZE, isSigned(slot)));
  }

  private boolean mentions(Term term, Slot slot) {
    return slot.symbol != null && run.unknowns.in(term).contains(slot.symbol);
  }

  /** What a turn leaves in a slot often has bounds whatever was there, as with a mask or a flag. */
  private void guessRange(Slot slot, Term first, boolean signed) {
    Interval range = new Bounds(entry.guard).range(first);
    Bounds after = new Bounds(back == null ? head.guard : back.guard);
    for (Term leaf : leaves(afterTurn(slot))) {
      range = leaves(atHead(slot)).contains(leaf) ? range : range.join(after.range(leaf));
    }
    Interval all = Interval.full(first.bits());
    Interval found = range;
    if (found.low() > all.low() && (signed || found.isNatural())) {
      add(
          values ->
              Logic.atMost(signed, Term.constant(found.low(), first.bits()), values.of(slot)));
    }
    if (found.high() < all.high() && (signed || found.isNatural())) {
      add(
          values ->
              Logic.atMost(signed, values.of(slot), Term.constant(found.high(), first.bits())));
    }
  }

  /** A slot tends to stay on the side of a tested bound on which it starts. */
  private void guessBound(Slot slot, Term test, Term bound) {
    Term first = onEntry(slot);
    Term limit = isOffset(slot) ? Logic.minus(bound, run.contents.defined(slot.entry)) : bound;
    boolean isTested = mentions(test, slot);
    if ((isOffset(slot) && (!isTested || bound.bits() != first.bits()))
        || limit.bits() == 1
        || (!isTested && (slot.change == Slot.Change.STEP || test.op() == Op.EQUAL))) {
      return;
    }
    int bits = Math.max(first.bits(), limit.bits());
    boolean signed =
        isOffset(slot) || (test.op() == Op.EQUAL ? isSigned(slot) : test.op() == Op.SIGNED_LESS);
    Term edge = Terms.resize(limit, bits, signed);
    UnaryOperator<Term> wide = value -> Terms.resize(value, bits, isSigned(slot));
    if (slot.change != Slot.Change.STEP || slot.step > 0) {
      add(
          values ->
              Logic.implies(
                  Logic.atMost(signed, wide.apply(first), edge),
                  Logic.atMost(signed, wide.apply(values.of(slot)), edge)));
    }
    if (slot.change != Slot.Change.STEP) {
      add(
          values ->
              Logic.implies(
                  Logic.less(signed, wide.apply(first), edge),
                  Logic.less(signed, wide.apply(values.of(slot)), edge)));
    }
    if (isTested && (slot.change != Slot.Change.STEP || slot.step < 0)) {
      add(
          values ->
              Logic.implies(
                  Logic.atMost(signed, edge, wide.apply(first)),
                  Logic.atMost(signed, edge, wide.apply(values.of(slot)))));
    }
  }

  /** A hint is proved like any guess, so it needs no trust. */
  private void addHint(Expr hint) {
    Execution.Mark mark = run.record.mark();
    List<Term> terms =
        Stream.of(head, entry, back == null ? head : back)
            .map(state -> run.evaluator.value(state.copy(), hint))
            .toList();
    run.record.undo(mark);
    candidates.putIfAbsent(
        terms.get(0), new Loop.Candidate(terms.get(0), terms.get(1), terms.get(2)));
  }
}
