package dev.vigil.analysis.shape;

import dev.vigil.analysis.Results;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.analysis.shape.ltl.Claim;
import dev.vigil.analysis.shape.ltl.Formula;
import dev.vigil.analysis.shape.ltl.Product;
import dev.vigil.analysis.shape.run.Counterexample;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.analysis.shape.run.Observer.Marking;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.Space.Hangs;
import dev.vigil.analysis.shape.view.Answer;
import dev.vigil.analysis.shape.view.Story;
import dev.vigil.ir.Variable;
import dev.vigil.report.Finding;
import dev.vigil.report.FindingIds;
import dev.vigil.report.Property;
import dev.vigil.report.Property.Status;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns what was found about one function into properties and findings. */
final class Answers {
  static final String MEMORY_SAFE = "memory-safe";

  private final Question question;
  private final Results results;
  private final FindingIds ids = new FindingIds();
  private final List<Answer> answers = new ArrayList<>();

  Answers(Question question, Results results) {
    this.question = question;
    this.results = results;
  }

  /** In the order of the text, and memory-safe last. */
  List<Answer> all() {
    return answers.stream()
        .sorted(
            Comparator.comparing((Answer it) -> it.property().formula().equals(MEMORY_SAFE))
                .thenComparing(it -> it.property().location()))
        .toList();
  }

  void reject(String formula, Location location, BadInput mistake) {
    // A formula from the command line has no place of its own, so the message must quote it.
    boolean isPlaced = !location.equals(location.start());
    results.error(
        isPlaced
            ? mistake.problem()
            : new Problem(location, "in '" + formula + "': " + mistake.problem().message()));
    Property property = unchecked(question.function(), formula, location, mistake);
    results.add(property);
    answers.add(new Answer(property, null, List.of()));
  }

  static Property unchecked(String function, String formula, Location location, BadInput mistake) {
    String reason = mistake.problem().message();
    return new Property(
        location, function, formula.strip(), Status.UNKNOWN, false, 0, List.of(), reason);
  }

  /**
   * @param mayFail whether it fails, at least if a call does not return
   */
  void answer(
      Space space, Claim claim, Product product, Optional<Counterexample> real, boolean mayFail) {
    Optional<Counterexample> found =
        real.or(
            () ->
                Optional.ofNullable(product.counterexample())
                    .map(lasso -> Counterexample.of(space, lasso)));
    List<String> assumptions = assumptions(space);
    if (found.isPresent()) {
      Story story = new Story(found.get(), claim);
      report(story, "ltl-violation", claim.text(), claim.location());
      add(space, claim, Status.VIOLATED, assumptions, "", List.of(story));
    } else if (product.openState() >= 0) {
      String gap = space.gapAt(space.states.get(product.openState()));
      add(space, claim, Status.UNKNOWN, assumptions, gap, List.of());
    } else {
      if (mayFail) {
        assumptions.add("each call returns, which is tried on small heaps but not proved");
      }
      if (claim.formula().atoms().stream().anyMatch(Atom.Language.class::isInstance)) {
        space
            .firstLoss()
            .filter(_ -> question.job().callerKeepsArguments())
            .map(at -> "cells may be dropped, as on line " + at.line() + " (G !{lost} forbids it)")
            .ifPresent(assumptions::add);
      }
      add(space, claim, Status.SATISFIED, assumptions, emptiness(space, claim), List.of());
    }
  }

  /** Why a satisfied formula says nothing; empty if it does say something. */
  private static String emptiness(Space space, Claim claim) {
    if (space.starts().isEmpty()) {
      return space.observer.marking == Marking.NONE
          ? "this says nothing, as no start heap meets the assumptions"
          : "this says nothing, as the start heap has no object to mark";
    }
    if (Product.isSettledAtStart(space.paths(Hangs.NONE), claim.formula())) {
      return "this says nothing about the code, as it is settled in the first state";
    }
    return claim.formula() instanceof Formula.And both
            && both.operands().stream()
                .anyMatch(part -> Product.isSettledAtStart(space.paths(Hangs.NONE), part))
        ? "one side of its & says nothing about the code, as it is settled in the first state"
        : "";
  }

  void answerMemorySafe(Space space, Replay replay) {
    // Once one fault is certain, the doubtful ones are more likely its echoes than news.
    Map<Object, Counterexample> faults = new LinkedHashMap<>();
    space.faults().forEach(it -> faults.putIfAbsent(Replay.key(it), Counterexample.of(space, it)));
    List<Story> stories = new ArrayList<>();
    for (Counterexample each : replay.faults().isEmpty() ? faults.values() : replay.faults()) {
      Story story = new Story(each, null);
      stories.add(story);
      report(story, story.rule(), story.subject(), question.location());
    }
    String gap = stories.isEmpty() ? space.gap().orElse("") : "";
    Status status =
        stories.isEmpty() ? gap.isEmpty() ? Status.SATISFIED : Status.UNKNOWN : Status.VIOLATED;
    List<String> assumptions = assumptions(space);
    if (space.machine.trustsData()) {
      assumptions.add("pointers to data that is no part of a shape are valid");
    }
    add(space, null, status, assumptions, gap, stories);
  }

  private void report(Story story, String rule, String subject, Location asked) {
    // A settings file is told of what it asked; the path leads into the source.
    Location place = story.location().file().equals(asked.file()) ? story.location() : asked;
    results.add(
        new Finding(
            ids.next(place.file(), question.function(), rule, subject),
            rule,
            place,
            question.function(),
            story.message() + advice(story, rule),
            story.trace(),
            story.inputs(),
            !story.isConfirmed()));
  }

  /** That a parameter may be null is only inferred, so the user must learn how to rule it out. */
  private String advice(Story story, String rule) {
    return question.model().entry.function.body().parameters().stream()
        .filter(_ -> question.job().callerKeepsArguments() && rule.equals("null-dereference"))
        .map(Variable::name)
        .filter(name -> story.inputs().contains(name + " = null"))
        .findFirst()
        .map(name -> "; if " + name + " is never null, add 'ltl assume " + name + ": nonempty;'")
        .orElse("");
  }

  private List<String> assumptions(Space space) {
    List<String> assumptions = new ArrayList<>(question.assumptions());
    Model model = space.machine.model;
    if (model.trustsAllocation) {
      assumptions.add("an allocation whose result is not tested succeeds");
    }
    if (!model.globals.isEmpty() && !model.skipped.isEmpty()) {
      assumptions.add(
          "calls of %s leave %s alone"
              .formatted(
                  String.join(", ", model.skipped), String.join(", ", model.globals.keySet())));
    }
    return assumptions;
  }

  private void add(
      Space space,
      @Nullable Claim claim,
      Status status,
      List<String> assumptions,
      String reason,
      List<Story> stories) {
    Property property =
        new Property(
            claim == null ? question.location() : claim.location(),
            question.function(),
            claim == null ? MEMORY_SAFE : claim.text(),
            status,
            stories.stream().anyMatch(Story::isConfirmed),
            space.states.size(),
            List.copyOf(assumptions),
            reason);
    results.add(property);
    answers.add(new Answer(property, space, stories));
  }
}
