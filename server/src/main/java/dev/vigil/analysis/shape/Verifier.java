package dev.vigil.analysis.shape;

import dev.vigil.analysis.Results;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.analysis.shape.ltl.Claim;
import dev.vigil.analysis.shape.ltl.FormulaParser;
import dev.vigil.analysis.shape.ltl.Product;
import dev.vigil.analysis.shape.run.Generator;
import dev.vigil.analysis.shape.run.Machine;
import dev.vigil.analysis.shape.run.Observer;
import dev.vigil.analysis.shape.run.Observer.Marking;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.Space.Hangs;
import dev.vigil.analysis.shape.view.ExplorationWriter;
import dev.vigil.analysis.shape.view.Phases;
import dev.vigil.analysis.shape.view.PointerShapes;
import dev.vigil.report.Detail;
import dev.vigil.report.Exploration;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Texts;
import dev.vigil.spec.Contracts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Answers one question: generates the spaces, checks each formula, and replays what fails. */
final class Verifier {
  private static final int FIRST_STEPS = 3000;

  /** Replay gets one in this many of the steps. */
  private static final int REPLAY_SHARE = 16;

  private final Question question;
  private final Results results;
  private final Cancellation cancellation;
  private final Phases phases;
  private final Answers answers;

  Verifier(Question question, Phases phases, Results results, Cancellation cancellation) {
    this.question = question;
    this.phases = phases;
    this.results = results;
    this.cancellation = cancellation;
    answers = new Answers(question, results);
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
        answers.reject(stated.text(), stated.location(), e);
      }
    }
    Machine machine = new Machine(question.model(), question.job(), atoms(claims));
    claims.removeIf(claim -> !isMeaningful(claim, machine));
    phases.end("compiling");
    for (Marking marking : Marking.values()) {
      List<Claim> group =
          claims.stream().filter(it -> Marking.of(it.formula().atoms()) == marking).toList();
      check(machine, marking, group, details);
    }
    if (details.contains(Detail.EXPLORATIONS)) {
      String json = ExplorationWriter.write(machine, answers.all(), phases, texts);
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
      answers.reject(claim.text(), claim.location(), e);
      return false;
    }
  }

  private void check(Machine machine, Marking marking, List<Claim> claims, Set<Detail> details) {
    Observer observer = new Observer(machine, atoms(claims));
    List<Claim> open = new ArrayList<>(claims);
    boolean asksMemory = marking == Marking.NONE;
    // Broken code often makes heaps that do not fold, and its fault should not wait for them.
    int steps = question.job().callerKeepsArguments() ? FIRST_STEPS : Integer.MAX_VALUE;
    while (asksMemory || !open.isEmpty()) {
      Space space =
          Generator.abstractly(machine, observer, Math.min(steps, question.steps()), cancellation);
      phases.end("generating");
      boolean isLast = steps >= question.steps() || space.states.size() <= steps;
      asksMemory &= !decide(space, open, asksMemory, isLast);
      if (marking == Marking.NONE && details.contains(Detail.POINTER_SHAPES)) {
        PointerShapes.of(space).forEach(results::add);
      }
      steps = question.steps();
    }
  }

  /**
   * Answers claims, and takes them off the list.
   *
   * @param isLast if not, only what is confirmed is answered
   * @return whether memory-safe was answered
   */
  private boolean decide(Space space, List<Claim> claims, boolean asksMemory, boolean isLast) {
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
    List<Space.Fault> faults = asksMemory ? space.faults() : List.of();
    Replay replay =
        new Replay(space, failing, faults, question.steps() / REPLAY_SHARE, cancellation);
    phases.end("replaying");
    products.forEach(
        (claim, product) -> {
          if (isLast || replay.violation(claim).isPresent()) {
            answers.answer(space, claim, product, replay.violation(claim), failing.contains(claim));
            claims.remove(claim);
          }
        });
    boolean answersMemory = asksMemory && (isLast || !replay.faults().isEmpty());
    if (answersMemory) {
      answers.answerMemorySafe(space, replay);
    }
    phases.end("reporting");
    return answersMemory;
  }

  /** Most formulas do not care, which spares them the proof that calls return. */
  private boolean failsIfACallHangs(Space space, Claim claim) {
    return space.procedures.size() > 1
        && Stream.of(Hangs.ANY, Hangs.UNPROVED)
            .map(hangs -> new Product(space.paths(hangs), claim.formula(), cancellation))
            .allMatch(product -> product.counterexample() != null);
  }
}
