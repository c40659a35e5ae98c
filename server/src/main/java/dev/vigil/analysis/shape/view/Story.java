package dev.vigil.analysis.shape.view;

import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.analysis.shape.ltl.Claim;
import dev.vigil.analysis.shape.run.Counterexample;
import dev.vigil.analysis.shape.run.Job;
import dev.vigil.analysis.shape.run.Op;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.State;
import dev.vigil.analysis.shape.view.Scenes.Scene;
import dev.vigil.report.Finding;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A counterexample in words: its input, its steps, and what is wrong at the end. */
public final class Story {
  private static final int MAX_TRACE = 60;

  final Counterexample path;
  final List<Scene> scenes;
  final List<Atom> atoms;

  /** The nodes that show what is wrong. */
  final List<String> culprits = new ArrayList<>();

  /** What is wrong, without the formula. */
  final String complaint;

  /** Where it goes wrong, which may be in a callee. */
  final Scene last;

  private final @Nullable Claim claim;
  private final Space space;

  /**
   * @param claim null if the path leads to a fault
   */
  public Story(Counterexample path, @Nullable Claim claim) {
    this.path = path;
    this.claim = claim;
    space = path.space();
    scenes = Scenes.of(path);
    atoms = claim == null ? List.of() : claim.formula().atoms();
    Space.Fault fault = path.fault();
    Scene end = scenes.getLast();
    if (fault != null) {
      int depth = (int) path.states().stream().map(it -> it.procedure.id).distinct().count() - 1;
      last = Scenes.ofFault(space, fault, end, depth);
      culprits.addAll(last.picture().faded().stream().filter(Picture::isNode).sorted().toList());
      complaint = fault.isLeak() && !culprits.isEmpty() ? leak(last.picture()) : fault.message();
    } else if (path.loopStart() >= 0) {
      State head = path.states().get(path.loopStart());
      Op op = Objects.requireNonNull(head.step());
      boolean hangs = path.loopStart() == scenes.size() - 1 && !head.callees().isEmpty();
      complaint = hangs ? "this call never returns" : "this loop never ends";
      Location place = head.procedure.code.locate(op);
      last = new Scene(head, head.procedure.code, place, 0, "", end.picture());
    } else {
      complaint = explain(end.state());
      last = end;
    }
  }

  public boolean isConfirmed() {
    return path.isConfirmed();
  }

  /** That of the fault. */
  public String rule() {
    return Objects.requireNonNull(path.fault()).rule();
  }

  /** What tells the fault from others in the function, without a line number. */
  public String subject() {
    return Objects.requireNonNull(path.fault()).message();
  }

  /** In the entry: for a fault in a callee, the call that leads to it. */
  public Location location() {
    return last.depth() == 0
        ? last.location()
        : scenes.stream().filter(scene -> scene.depth() == 0).toList().getLast().location();
  }

  public String message() {
    String what = complaint;
    if (claim != null) {
      what = claim.text().replaceAll("\\s+", " ") + " is violated: " + complaint;
    } else if (last.depth() > 0) {
      what = complaint.replace(" here", "") + " in " + last.code().function.name();
    }
    return isConfirmed() ? what : what + " (this may be spurious: no concrete heap confirmed it)";
  }

  public List<Finding.Step> trace() {
    List<Finding.Step> steps = new ArrayList<>();
    for (Scene scene : scenes) {
      if (!scene.text().isEmpty()) {
        steps.add(new Finding.Step(scene.location(), scene.text(), scene.depth()));
      }
    }
    if (steps.size() > MAX_TRACE) {
      List<Finding.Step> middle = steps.subList(MAX_TRACE / 2, steps.size() - MAX_TRACE / 2);
      Finding.Step first = middle.getFirst();
      String text = "(" + middle.size() + " more steps)";
      middle.clear();
      middle.add(new Finding.Step(first.location(), text, first.depth()));
    }
    steps.add(new Finding.Step(last.location(), complaint, last.depth()));
    return steps;
  }

  /** The start heap, with the numbers that the run went on to read. Empty if it is not concrete. */
  public List<String> inputs() {
    return isConfirmed()
        ? StartHeap.describe(scenes, !space.machine.job.callerKeepsArguments())
        : List.of();
  }

  /** Without those that only fill a temporary on the way through a line. */
  List<Scene> shownScenes() {
    List<Scene> all = new ArrayList<>(scenes);
    if (!last.equals(all.getLast())) {
      all.add(last);
    }
    return IntStream.range(0, all.size())
        .filter(
            i ->
                i == 0
                    || i == all.size() - 1
                    || !all.get(i).text().isEmpty()
                    || all.get(i).location().line() != all.get(i + 1).location().line())
        .mapToObj(all::get)
        .toList();
  }

  boolean repeats(Scene scene) {
    return path.loopStart() >= 0
        && (scene.equals(last) || scenes.indexOf(scene) > path.loopStart());
  }

  /** An object is lost as soon as the variables that point to it are dead. */
  private String leak(Picture picture) {
    String why =
        picture.variables().entrySet().stream()
            .filter(variable -> culprits.contains(variable.getValue()))
            .map(
                variable -> "'" + variable.getKey() + "' still points to it, but is not read again")
            .findFirst()
            .orElse("the last pointer to it is lost here");
    return culprits.getFirst() + " leaks: " + why;
  }

  private String explain(State state) {
    String facts =
        atoms.stream()
            .filter(atom -> atom != Atom.Word.TERMINATED)
            .map(atom -> fact(atom, state))
            .collect(Collectors.joining("; "));
    if (state.exit == null) {
      String when = scenes.size() == 1 ? "in the first state" : "after this step";
      return facts.isEmpty() ? "the function has not ended " + when : when + ", " + facts;
    }
    String end = state.isTerminated() ? "the function ends" : "the program stops short";
    return facts.isEmpty() ? end : "when " + end + ", " + facts;
  }

  private String fact(Atom atom, State state) {
    int truth = space.truth(state, atom);
    String mark = scenes.getFirst().picture().marked();
    String marked = mark.startsWith("#") ? mark : "the marked object";
    if (truth == Value.FALSE && atom instanceof Atom.Language(String name)) {
      return misshapen(name, state).orElse(atom + " is false");
    }
    boolean visits = atom instanceof Atom.Visited || atom == Atom.Word.VISITED;
    if (visits && path.states().stream().allMatch(it -> space.truth(it, atom) == Value.FALSE)) {
      culprits.add(mark);
      String who =
          atom instanceof Atom.Visited visited ? visited.by() + " has never" : "no variable has";
      return who + " pointed to " + marked;
    }
    if (truth == Value.FALSE && atom == Atom.Word.IDENTIC_NEIGHBOURS) {
      culprits.add(mark);
      return "a field of " + marked + " is not what it was at the start";
    }
    if (truth == Value.TRUE && atom == Atom.Word.LOST) {
      culprits.addAll(scenes.getLast().picture().faded().stream().filter(Picture::isNode).toList());
      return "an object has become unreachable";
    }
    String value =
        truth == Value.UNKNOWN ? " may be true or false" : " is " + (truth == Value.TRUE);
    return atom
        + value
        + space
            .observer
            .unsetOperand(atom, space.heap(state))
            .map(name -> " (" + name + " is not set)")
            .orElse("");
  }

  private Optional<String> misshapen(String name, State state) {
    for (Job.Shape shape : space.machine.job.shapes()) {
      if (shape.kind().shape().equals(name) || shape.nonterminal().equals(name)) {
        String text = "the heap is not a " + shape.kind().noun;
        if (!isConfirmed()) {
          return Optional.of(text);
        }
        Picture seen =
            Painter.of(space, state, space.observer.shapedPart(space.heap(state), state));
        Optional<Flaws.Flaw> flaw = Flaws.find(seen, shape);
        if (flaw.isPresent()) {
          culprits.addAll(flaw.get().culprits());
          return Optional.of(text + ": " + flaw.get().text());
        }
      }
    }
    return Optional.empty();
  }
}
