package dev.vigil.analysis.safety;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.spec.SpecExpr;
import dev.vigil.symbolic.Bounds;
import dev.vigil.symbolic.Demand;
import dev.vigil.symbolic.Linear;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Words the preconditions of a run, saying each thing once. */
final class Requirements {
  private static final int MAX_SIZE = 60;
  private static final int MAX_VARIANTS = 2;

  /** What is asked, apart from when. */
  private record Conclusion(
      SpecExpr condition, List<SpecExpr> bound, String remark, boolean isFormal) {}

  private record Stretch(
      Demand.Kind kind,
      Term base,
      List<Term> premises,
      Map<Term, Long> start,
      Map<Term, Long> end) {}

  private final Judgement judgement;
  private final Unknowns unknowns;
  private final Naming naming;
  private final Expressions expressions;

  private final Set<Requirement> others = new LinkedHashSet<>();
  private final Map<Conclusion, List<Set<SpecExpr>>> premisesOf = new LinkedHashMap<>();
  private final Set<SpecExpr> informalPremises = new HashSet<>();
  private final Set<SpecExpr> longCounters = new HashSet<>();

  Requirements(Judgement judgement) {
    this.judgement = judgement;
    this.unknowns = judgement.execution.unknowns;
    this.naming = judgement.naming;
    this.expressions = naming.expressions;
  }

  static Requirement unstated(Obligation obligation) {
    String fault = obligation.message().get();
    return Requirement.informal(
        "the inputs rule out that "
            + (obligation.demand() == null ? fault : fault.replace(" is null", " is invalid")));
  }

  /** Joins the stretches of one object that are a constant apart and have the same premises. */
  static List<Precondition> coalesce(List<Precondition> all) {
    Map<Object, Precondition> joined = new LinkedHashMap<>();
    for (Precondition next : all) {
      Demand demand = next.demand();
      if (demand == null || demand.kind().compareTo(Demand.Kind.WRITE) > 0) {
        joined.putIfAbsent(
            List.of(next.premises(), next.conclusion(), demand == null ? "" : demand.kind()), next);
      } else {
        joined.merge(
            new Stretch(
                demand.kind(),
                demand.base(),
                next.premises(),
                startOf(demand).coefficients(),
                endOf(demand).coefficients()),
            next,
            Requirements::hull);
      }
    }
    return List.copyOf(joined.values());
  }

  private static Precondition hull(Precondition first, Precondition second) {
    Demand a = Objects.requireNonNull(first.demand());
    Demand b = Objects.requireNonNull(second.demand());
    Linear low = startOf(a).constant() <= startOf(b).constant() ? startOf(a) : startOf(b);
    Linear high = endOf(a).constant() >= endOf(b).constant() ? endOf(a) : endOf(b);
    Term start = low.toTerm(Long.SIZE);
    Demand outer = Type.sizeOf(a.element()) >= Type.sizeOf(b.element()) ? a : b;
    Demand both =
        new Demand(
            a.kind(),
            a.base(),
            start,
            Logic.minus(high.toTerm(Long.SIZE), start),
            outer.element(),
            outer.origin());
    return first.withConclusion(first.holds(), both).withPremises(first.premises(), second.exact());
  }

  private static Linear startOf(Demand demand) {
    return Linear.of(demand.offset());
  }

  private static Linear endOf(Demand demand) {
    return Linear.of(Terms.add(demand.offset(), demand.length()));
  }

  List<Requirement> toList() {
    Lists lists = new Lists(judgement.execution, naming, judgement.preconditions);
    for (Precondition precondition : coalesce(judgement.preconditions)) {
      Requirement list = lists.covering(precondition);
      if (list != null) {
        others.add(list);
      } else if (precondition.demand() == null
          ? !precondition.holds().equals(Term.TRUE)
          : !isInString(precondition)) {
        add(precondition);
      }
    }
    judgement.unstated.values().forEach(obligation -> others.add(unstated(obligation)));
    Set<SpecExpr> always = new HashSet<>();
    for (int round = 0; round < 2; round++) {
      premisesOf.forEach(
          (conclusion, variants) -> {
            variants.forEach(premises -> premises.removeAll(always));
            reduce(variants);
            if (variants.getFirst().isEmpty() && conclusion.remark().isEmpty()) {
              always.add(conclusion.condition());
            }
          });
    }
    List<Requirement> all = new ArrayList<>();
    premisesOf.forEach(
        (conclusion, variants) ->
            variants.stream()
                .filter(premises -> !isImplied(conclusion, premises))
                .forEach(premises -> all.add(word(conclusion, premises))));
    all.addAll(others);
    all.sort(Comparator.comparing(requirement -> !requirement.isFormal()));
    return all;
  }

  /** Whether it reads no more than a string that is required anyway. */
  private boolean isInString(Precondition read) {
    Demand demand = Objects.requireNonNull(read.demand());
    Linear start = startOf(demand);
    Linear end = endOf(demand);
    return demand.kind() == Demand.Kind.READ
        && judgement.preconditions.stream()
            .anyMatch(
                other -> {
                  Demand string = other.demand();
                  if (string == null
                      || string.kind() != Demand.Kind.STRING
                      || !string.base().equals(demand.base())
                      || !string.offset().equals(Logic.number(0))
                      || !read.premises().containsAll(other.premises())) {
                    return false;
                  }
                  long width = string.length().value();
                  Term first = Term.cell(string.base(), (int) width * Byte.SIZE);
                  return start.coefficients().isEmpty()
                      && start.constant() >= 0
                      && end.constant() <= width
                      && end.coefficients().entrySet().stream()
                          .allMatch(
                              part ->
                                  part.getValue() == width
                                      && Logic.isExtension(part.getKey())
                                      && part.getKey().left().name().equals(Unknowns.STRLEN)
                                      && part.getKey().left().left().equals(first));
                });
  }

  private void add(Precondition precondition) {
    if (precondition.conclusion().stream().anyMatch(term -> term.size() > MAX_SIZE)) {
      others.add(unstated(precondition.source()));
      return;
    }
    String remark = remarkOn(precondition);
    if (remark == null) {
      return;
    }
    var _ = naming.takeInformality();
    var _ = expressions.takeGivingUp();
    Demand demand = precondition.demand();
    List<SpecExpr> bound =
        precondition.bound().stream().map(variable -> naming.of(variable).expression()).toList();
    precondition.bound().stream()
        .filter(variable -> variable.bits() > Integer.SIZE)
        .forEach(variable -> longCounters.add(naming.of(variable).expression()));
    List<SpecExpr> parts =
        demand != null
            ? List.of(memory(demand))
            : Logic.conjuncts(precondition.holds()).stream().map(expressions::condition).toList();
    boolean isFormal = !naming.takeInformality() && remark.isEmpty();
    if (expressions.takeGivingUp()) {
      others.add(unstated(precondition.source()));
      return;
    }
    Set<SpecExpr> premises = new LinkedHashSet<>();
    List<Term> needed = new ArrayList<>(precondition.premises());
    needed.removeIf(premise -> isOfAnotherTime(premise, precondition));
    for (Term premise : List.copyOf(needed).reversed()) {
      int at = needed.indexOf(premise);
      needed.remove(at);
      if (needed.size() > MAX_SIZE || !new Bounds(needed).proves(premise)) {
        needed.add(at, premise);
      }
    }
    for (Term premise : needed) {
      SpecExpr condition = premise.size() > MAX_SIZE ? null : expressions.condition(premise);
      boolean isInformal = naming.takeInformality();
      if (!expressions.takeGivingUp() && condition != null) {
        premises.add(condition);
        if (isInformal) {
          informalPremises.add(condition);
        }
      }
    }
    for (SpecExpr part : parts) {
      if (!premises.contains(part) || !remark.isEmpty()) {
        premisesOf
            .computeIfAbsent(new Conclusion(part, bound, remark, isFormal), _ -> new ArrayList<>())
            .add(new LinkedHashSet<>(premises));
      }
    }
  }

  /** Whether a callee stores to a cell between the premise's reading and the conclusion's. */
  private boolean isOfAnotherTime(Term premise, Precondition precondition) {
    Set<Term> overwritten = new HashSet<>();
    precondition.conclusion().forEach(term -> overwritten.addAll(unknowns.allWithin(term)));
    overwritten.removeIf(unknown -> !judgement.overwrites.isOverwritten(unknown));
    return unknowns.anyWithin(
        premise,
        unknown ->
            unknown.op() == Op.CELL
                && !overwritten.contains(unknown)
                && (judgement.overwrites.isOverwritten(unknown)
                    || overwritten.stream().anyMatch(cell -> cell.left().equals(unknown.left()))));
  }

  /**
   * Says at what time a condition on memory is meant, if that is not the entry. Null if it holds
   * provided that skipped callees leave alone what was tested before them.
   */
  private @Nullable String remarkOn(Precondition precondition) {
    Term later = null;
    boolean inLoop = false;
    for (Term term : precondition.conclusion()) {
      for (Term unknown : unknowns.allWithin(term)) {
        later = later == null && unknown.op() == Op.CELL && unknown.value() != 0 ? unknown : later;
        Unknown.Source source = unknowns.sourceOf(unknown);
        inLoop |=
            unknown.op() == Op.SYMBOL
                && !precondition.bound().contains(unknown)
                && (source.isApproximate() || source == Unknown.Source.CURSOR);
      }
    }
    if (inLoop || later == null) {
      return inLoop ? "in each turn of the loop" : "";
    }
    Rewriter settle = judgement.kept;
    Term holds = settle.apply(precondition.holds());
    Bounds tested =
        new Bounds(
            precondition.premises().stream()
                .map(settle::apply)
                .flatMap(premise -> Logic.conjuncts(premise).stream())
                .toList());
    if (precondition.demand() == null && tested.proves(holds)) {
      return null;
    }
    boolean isUntouched =
        precondition.conclusion().stream()
            .allMatch(
                term ->
                    settle.apply(term).size() == term.size()
                        && !unknowns.anyWithin(
                            settle.apply(term),
                            unknown ->
                                unknown.op() == Op.LOCAL
                                    || (unknown.op() == Op.CELL && unknown.value() != 0)));
    // What the function tests for and then calls something about need not hold on entry.
    Term missing = Logic.not(holds);
    boolean isMadeTrue =
        !tested.proves(holds)
            && judgement.execution.notes.stream()
                .anyMatch(note -> note.isBranch() && note.guard().literals().contains(missing));
    return isUntouched && !tested.refutes(holds) && !isMadeTrue
        ? ""
        : "after " + unknowns.epochOf(later).cause();
  }

  private SpecExpr memory(Demand demand) {
    Term address =
        Terms.add(demand.base(), Terms.resize(demand.offset(), demand.base().bits(), true));
    return switch (demand.kind()) {
      case FREE -> new SpecExpr.Builtin(SpecExpr.Kind.FREEABLE, naming.pointer(address, Type.VOID));
      case CALL -> new SpecExpr.Builtin(SpecExpr.Kind.CALLABLE, naming.pointer(address, Type.VOID));
      case STRING ->
          new SpecExpr.Builtin(
              SpecExpr.Kind.VALID_STRING,
              naming.pointer(
                  address, new Type.Int((int) demand.length().value() * Byte.SIZE, true)));
      case READ, WRITE ->
          new SpecExpr.Builtin(
              demand.kind() == Demand.Kind.READ ? SpecExpr.Kind.VALID_READ : SpecExpr.Kind.VALID,
              range(demand));
    };
  }

  /** In elements of the declared type if they fit, else of the type in use, else in bytes. */
  private SpecExpr range(Demand demand) {
    Linear start = Linear.mathematical(demand.offset());
    Linear last = Linear.mathematical(Terms.add(Terms.add(demand.offset(), demand.length()), -1));
    boolean isConstant = start.coefficients().isEmpty() && last.coefficients().isEmpty();
    boolean isInDeclared =
        start.constant() >= 0 && last.constant() < Type.sizeOf(naming.targetOf(demand.base()));
    if (isConstant
        && !isInDeclared
        && demand.element() instanceof Type.Aggregate(_, long size)
        && start.constant() >= demand.origin()
        && last.constant() < demand.origin() + size) {
      return naming.pointer(Terms.add(demand.base(), demand.origin()), demand.element());
    }
    Type element = Naming.CHAR;
    for (Type type : List.of(demand.element(), naming.targetOf(demand.base()))) {
      long size = Type.sizeOf(type);
      boolean isWhole =
          start.constant() % Math.max(1, size) == 0
              && (last.constant() + 1) % Math.max(1, size) == 0;
      boolean isOne =
          type instanceof Type.Aggregate
              && ((start.constant() >= 0 && last.constant() < size)
                  || !start.coefficients().isEmpty());
      if (size > 0
          && start.stride() % size == 0
          && last.stride() % size == 0
          && (type instanceof Type.Aggregate
              ? isOne
                  || (isWhole && !isConstant)
                  || (isWhole
                      && type.equals(naming.targetOf(demand.base()))
                      && start.constant() == 0)
              : isWhole)) {
        element = type;
      }
    }
    long size = Type.sizeOf(element);
    Term from = start.dividedBy(size).toTerm(Long.SIZE);
    Term to = last.dividedBy(size).toTerm(Long.SIZE);
    return from.equals(to)
        ? naming.pointer(
            Terms.add(
                demand.base(), Terms.resize(Logic.times(from, size), demand.base().bits(), true)),
            element)
        : new SpecExpr.Range(
            naming.pointer(demand.base(), element), expressions.exact(from), expressions.exact(to));
  }

  /** Drops the premises that others cover, joins opposites, and asks for more if many remain. */
  private static void reduce(List<Set<SpecExpr>> variants) {
    variants.sort(Comparator.comparingInt(Set::size));
    List<Set<SpecExpr>> kept = new ArrayList<>();
    for (Set<SpecExpr> premises : variants) {
      if (kept.stream().noneMatch(premises::containsAll)) {
        kept.add(premises);
      }
    }
    if (kept.size() > MAX_VARIANTS
        || (kept.size() == 2 && differInOneTest(kept.getFirst(), kept.getLast()))) {
      Set<SpecExpr> common = kept.getFirst();
      List.copyOf(kept).forEach(premises -> common.retainAll(Set.copyOf(premises)));
      kept = List.of(common);
    }
    variants.clear();
    variants.addAll(kept);
  }

  private static boolean differInOneTest(Set<SpecExpr> left, Set<SpecExpr> right) {
    List<SpecExpr> mine = left.stream().filter(premise -> !right.contains(premise)).toList();
    List<SpecExpr> theirs = right.stream().filter(premise -> !left.contains(premise)).toList();
    return mine.size() == 1
        && theirs.size() == 1
        && (areOpposite(mine.getFirst(), theirs.getFirst())
            || areOpposite(theirs.getFirst(), mine.getFirst()));
  }

  private static boolean areOpposite(SpecExpr left, SpecExpr right) {
    return left.equals(new SpecExpr.Not(right))
        || (left instanceof SpecExpr.Binary a
            && right instanceof SpecExpr.Binary b
            && a.operands().equals(b.operands())
            && Set.of(
                    List.of(BinaryOp.EQUAL, BinaryOp.NOT_EQUAL),
                    List.of(BinaryOp.LESS, BinaryOp.GREATER_EQUAL),
                    List.of(BinaryOp.GREATER, BinaryOp.LESS_EQUAL))
                .contains(List.of(a.op(), b.op())));
  }

  /** What may be written or freed may be read, and what holds on entry is assumed to be kept. */
  private boolean isImplied(Conclusion conclusion, Set<SpecExpr> premises) {
    List<Conclusion> stronger = new ArrayList<>();
    if (conclusion.condition()
            instanceof SpecExpr.Builtin(SpecExpr.Kind kind, List<SpecExpr> subject)
        && kind == SpecExpr.Kind.VALID_READ) {
      for (SpecExpr.Kind other : List.of(SpecExpr.Kind.VALID, SpecExpr.Kind.VALID_STRING)) {
        stronger.add(
            new Conclusion(
                new SpecExpr.Builtin(other, subject),
                conclusion.bound(),
                conclusion.remark(),
                conclusion.isFormal()));
      }
    }
    return stronger.stream()
        .flatMap(other -> premisesOf.getOrDefault(other, List.of()).stream())
        .anyMatch(premises::containsAll);
  }

  private Requirement word(Conclusion conclusion, Set<SpecExpr> premises) {
    SpecExpr condition =
        premises.isEmpty()
            ? conclusion.condition()
            : new SpecExpr.Implies(SpecExpr.all(List.copyOf(premises)), conclusion.condition());
    for (SpecExpr variable : conclusion.bound().reversed()) {
      condition =
          new SpecExpr.Forall(
              ((SpecExpr.Bound) variable).name(), longCounters.contains(variable), condition);
    }
    return new Requirement(
        condition,
        conclusion.remark(),
        conclusion.isFormal() && Collections.disjoint(premises, informalPremises));
  }
}
