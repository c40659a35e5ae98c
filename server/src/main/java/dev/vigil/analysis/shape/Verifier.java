package dev.vigil.analysis.shape;

import dev.vigil.analysis.shape.run.Space.Hangs;
import java.util.stream.Stream;
import dev.vigil.analysis.Results;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.analysis.shape.ltl.Claim;
import dev.vigil.analysis.shape.ltl.Formula;
import dev.vigil.analysis.shape.ltl.FormulaParser;
import dev.vigil.analysis.shape.ltl.Product;
import dev.vigil.analysis.shape.run.Counterexample;
import dev.vigil.analysis.shape.run.Generator;
import dev.vigil.analysis.shape.run.Machine;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.analysis.shape.run.Observer;
import dev.vigil.analysis.shape.run.Observer.Marking;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.view.Answer;
import dev.vigil.analysis.shape.view.ExplorationWriter;
import dev.vigil.analysis.shape.view.Phases;
import dev.vigil.analysis.shape.view.PointerShapes;
import dev.vigil.analysis.shape.view.Story;
import dev.vigil.report.Detail;
import dev.vigil.report.Exploration;
import dev.vigil.report.Finding;
import dev.vigil.report.FindingIds;
import dev.vigil.report.Property;
import dev.vigil.report.Property.Status;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Location;
import dev.vigil.source.Texts;
import dev.vigil.spec.Contracts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers one question: generates the spaces, checks each formula, and replays what fails. */
final class Verifier {
  static final String MEMORY_SAFE = "memory-safe";

  /** Replay gets one in this many of the steps. */
  private static final int REPLAY_SHARE = 16;

  private final Question question;
  private final Results results;
  private final Cancellation cancellation;
  private final Phases phases;
  private final FindingIds ids = new FindingIds();
  private final List<Answer> answers = new ArrayList<>();

  Verifier(Question question, Phases phases, Results results, Cancellation cancellation) {
    this.question = question;
    this.phases = phases;
    this.results = results;
    this.cancellation = cancellation;
  }

  /**
   * @throws BadInput if the grammars and heaps do not agree with each other
   */
  void verify(Set<Detail> details, Texts texts) {
    List<Claim> claims = new ArrayList<>();
    for (Contracts.Formula stated : question.formulas()) {
      try {
        claims.add(FormulaParser.parse(stated.text(), stated.location()));
      } catch (BadInput e) {
        reject(stated.text(), stated.location(), e);
      }
    }
    Machine machine = new Machine(question.model(), question.job(), atoms(claims));
    claims.removeIf(claim -> !isMeaningful(claim, machine));
    phases.end("compiling");
    for (Marking marking : Marking.values()) {
      List<Claim> group =
          claims.stream().filter(it -> Marking.of(it.formula().atoms()) == marking).toList();
      if (marking == Marking.NONE || !group.isEmpty()) {
        Observer observer = new Observer(machine, atoms(group));
        Space space = Generator.abstractly(machine, observer, question.steps(), cancellation);
        phases.end("generating");
        decide(space, group);
        if (marking == Marking.NONE && details.contains(Detail.POINTER_SHAPES)) {
          PointerShapes.of(space).forEach(results::add);
        }
      }
    }
    if (details.contains(Detail.EXPLORATIONS)) {
      String json = ExplorationWriter.write(machine, answers, phases, texts);
      results.add(new Exploration(question.location(), question.function(), json));
    }
  }

  private static List<Atom> atoms(List<Claim> claims) {
    return claims.stream().flatMap(claim -> claim.formula().atoms().stream()).distinct().toList();
  }

  private boolean isMeaningful(Claim claim, Machine machine) {
    try {
      Vocabulary.check(claim, machine, results::problem);
      return true;
    } catch (BadInput e) {
      reject(claim.text(), claim.location(), e);
      return false;
    }
  }

  private void reject(String formula, Location location, BadInput mistake) {
    results.error(mistake.problem());
    Property property = unchecked(question.function(), formula, location, mistake);
    results.add(property);
    answers.add(new Answer(property, null, List.of()));
  }

  static Property unchecked(String function, String formula, Location location, BadInput mistake) {
    String reason = mistake.problem().message();
    return new Property(
        location, function, formula.strip(), Status.UNKNOWN, false, 0, List.of(), reason);
  }

  private void decide(Space space, List<Claim> claims) {
    List<Claim> failing = new ArrayList<>();
    Map<Claim, Product> products = new LinkedHashMap<>();
    for (Claim claim : claims) {
      Product product = new Product(space.paths(Hangs.NONE), claim.formula(), cancellation);
      products.put(claim, product);
      if (product.counterexample() != null || failsIfACallHangs(space, claim)) {
        failing.add(claim);
      }
    }
    phases.end("checking");
    boolean isPlain = space.observer.marking == Marking.NONE;
    List<Space.Fault> faults = isPlain ? space.faults() : List.of();
    int steps = question.steps() / REPLAY_SHARE;
    Replay replay = new Replay(space, failing, faults, steps, cancellation);
    phases.end("replaying");
    products.forEach(
        (claim, product) ->
            answer(space, claim, product, replay.violation(claim), failing.contains(claim)));
    if (isPlain) {
      answerMemorySafe(space, replay);
    }
    phases.end("reporting");
  }

  /** Most formulas do not care, which spares them the proof that calls return. */
  private boolean failsIfACallHangs(Space space, Claim claim) {
    return space.procedures.size() > 1
        && Stream.of(Hangs.ANY, Hangs.UNPROVED)
            .map(hangs -> new Product(space.paths(hangs), claim.formula(), cancellation))
            .allMatch(product -> product.counterexample() != null);
  }

  /**
   * @param mayFail whether it fails, at least if a call does not return
   */
  private void answer(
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

  private void answerMemorySafe(Space space, Replay replay) {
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
    add(space, null, status, assumptions(space), gap, stories);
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
            story.message(),
            story.trace(),
            story.inputs(),
            !story.isConfirmed()));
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
