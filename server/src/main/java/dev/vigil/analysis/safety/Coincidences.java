package dev.vigil.analysis.safety;

import dev.vigil.ir.Type;
import dev.vigil.ir.flow.Reachable;
import dev.vigil.smt.Model;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Fault;
import dev.vigil.symbolic.Guard;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Obligation;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds the failures that no one decision of the function leads to: one test chooses the bad value
 * and another the way to its use, or a callee or a table chooses it by a test that the function
 * never makes. In a function that is part of a larger program, its callers nearly always rule those
 * out.
 */
final class Coincidences {
  private final Execution execution;
  private final Unknowns unknowns;
  private final Rewriter settle;

  Coincidences(Execution execution, Rewriter settle) {
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.settle = settle;
  }

  /**
   * @param model inputs on which it fails
   */
  boolean explain(Obligation obligation, Model model) {
    Set<Term> own = atomsOf(ownTests(_ -> true), Term::operands);
    Set<Term> choices = atomsOf(choices(obligation, model), term -> deciding(term, model));
    // A function that answers null with null means its callee to complain of that.
    if (obligation.fault() == Fault.ARGUMENT_CHECK
        && !choices.isEmpty()
        && choices.stream().allMatch(test -> isNullTest(test) && test.left().op() == Op.INPUT)) {
      return true;
    }
    // Whether a callee's test of a pointer argument counts is for Blame to say.
    choices.removeIf(
        test -> isNullTest(test) && test.left().op() == Op.INPUT && !own.contains(test));
    Set<Term> choosers = inputsOf(choices);
    if (choosers.isEmpty()) {
      return false;
    }
    boolean isEmbedded = isEmbedded(own);
    boolean isAssertion = obligation.fault() == Fault.ASSERTION;
    if (isAssertion && isEmbedded) {
      return true;
    }
    List<Term> taken =
        ownTests(
            note ->
                !(isAssertion && note.site().span().line() == obligation.site().span().line())
                    && model.satisfies(settle.apply(note.guard().path())));
    if (!atomsOf(taken, Term::operands).containsAll(choices)) {
      return isEmbedded || isAssertion || choosers.stream().anyMatch(this::isPointerOrMemory);
    }
    Set<Term> further =
        atomsOf(testsAfter(choosers, obligation.guard()), term -> deciding(term, model));
    further.removeAll(choices);
    boolean needsMemoryToAgree =
        choosers.size() > 1 && choosers.stream().anyMatch(this::isPointerOrMemory);
    return isEmbedded && (needsMemoryToAgree || !further.stream().allMatch(this::isTestForErrors));
  }

  private List<Term> ownTests(Predicate<Execution.Note> isTaken) {
    List<Term> tests = new ArrayList<>(execution.ownSelections);
    execution.notes.stream()
        .filter(note -> note.isBranch() && note.site().caller() == null && isTaken.test(note))
        .forEach(note -> tests.addAll(note.guard().literals()));
    return tests;
  }

  private List<Term> choices(Obligation obligation, Model model) {
    List<Term> choices = new ArrayList<>(Logic.conjuncts(obligation.when()));
    if (obligation.suspects().isEmpty()) {
      choices.addAll(Logic.conjuncts(Logic.not(obligation.holds())));
    }
    // To use or free an object, it takes a pointer that is not null.
    choices.removeIf(Blame::isNonNull);
    Set<Term> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    obligation.suspects().forEach(suspect -> addChoices(suspect, model, choices, seen));
    return choices;
  }

  /** The comparisons of inputs that the conditions are made of. */
  private Set<Term> atomsOf(List<Term> conditions, Function<Term, List<Term>> partsOf) {
    Set<Term> parts =
        new HashSet<>(
            Reachable.from(
                conditions.stream().map(settle::apply).toList(),
                term -> isConnective(term) ? partsOf.apply(term) : List.of()));
    parts.removeIf(part -> isConnective(part) || !unknowns.has(part, Unknown.Source::isInput));
    return parts;
  }

  /** The operands that it takes to give the condition its value. */
  private static List<Term> deciding(Term condition, Model model) {
    boolean holds = model.satisfies(condition);
    return condition.op() == (holds ? Op.OR : Op.AND)
        ? condition.operands().stream()
            .filter(operand -> model.satisfies(operand) == holds)
            .min(Comparator.comparingInt(Term::size))
            .stream()
            .toList()
        : condition.operands();
  }

  private static boolean isConnective(Term term) {
    return !term.op().isUninterpreted()
        && !term.operands().isEmpty()
        && term.operands().stream().allMatch(operand -> operand.bits() == 1);
  }

  private static boolean isNullTest(Term atom) {
    return Blame.isNonNull(Logic.not(atom));
  }

  /** The conditions that pick the value which the model gives. */
  private void addChoices(Term value, Model model, List<Term> choices, Set<Term> seen) {
    if (value.op().isUninterpreted() || !seen.add(value)) {
      return;
    }
    if (value.op() == Op.SELECT) {
      choices.add(isMaximum(value) ? value : value.left());
      boolean holds = model.satisfies(settle.apply(value.left()));
      addChoices(holds ? value.right() : Logic.otherwise(value), model, choices, seen);
    } else {
      value.operands().forEach(operand -> addChoices(operand, model, choices, seen));
    }
  }

  /** A least size is no decision that it will do for inputs that are too small to be meant. */
  private static boolean isMaximum(Term choice) {
    Term test = choice.left();
    return (test.op() == Op.SIGNED_LESS || test.op() == Op.UNSIGNED_LESS)
        && choice.right().equals(test.right())
        && Logic.otherwise(choice).equals(test.left());
  }

  /** Without those that a pointer is not null, which only get the usual case through. */
  private List<Term> testsAfter(Set<Term> choosers, Guard guard) {
    List<Term> tests =
        testsSince(guard, literals -> !Collections.disjoint(inputsOf(literals), choosers));
    tests.removeIf(Blame::isNonNull);
    return tests;
  }

  /** The tests on the way to the guard, from the first branch whose tests choose the value. */
  List<Term> testsSince(Guard guard, Predicate<List<Term>> chooses) {
    int since =
        execution.notes.stream()
            .filter(Execution.Note::isBranch)
            .filter(note -> chooses.test(note.guard().literals()))
            .mapToInt(Execution.Note::serial)
            .min()
            .orElse(0);
    List<Term> tests = new ArrayList<>();
    for (Guard link = guard; link != null && link.serial() >= since; link = link.parent()) {
      tests.addAll(link.isFact() ? List.of() : link.literals());
    }
    return tests;
  }

  private Set<Term> inputsOf(Iterable<Term> terms) {
    Set<Term> inputs = new HashSet<>();
    terms.forEach(term -> inputs.addAll(unknowns.in(settle.apply(term))));
    inputs.removeIf(unknown -> !unknowns.sourceOf(unknown).isInput());
    return inputs;
  }

  /** A test of what a call has returned, unless it asks for one of several kinds. */
  private boolean isTestForErrors(Term atom) {
    boolean asksForAKind =
        atom.op() == Op.EQUAL && atom.right().isConstant() && atom.right().value() > 1;
    return !asksForAKind
        && inputsOf(List.of(atom)).stream()
            .allMatch(
                input ->
                    unknowns.sourceOf(input) == Unknown.Source.THROWING
                        || unknowns.argumentsOf(input) != null);
  }

  private boolean isPointerOrMemory(Term input) {
    Unknown described = unknowns.describe(input);
    return input.op() != Op.INPUT
        || (described != null && described.type() instanceof Type.Pointer);
  }

  /** Whether it has few callers, or leans on code or on state that the run does not see. */
  private boolean isEmbedded(Set<Term> ownTests) {
    return execution.isPrivate
        || !execution.summarized.isEmpty()
        || execution.skipped.stream().map(Execution.SkippedCall::callee).distinct().count() > 2
        || inputsOf(ownTests).stream().filter(input -> input.op() != Op.INPUT).count() > 1;
  }
}
