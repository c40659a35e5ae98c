package dev.vigil.triage.trace;

import dev.vigil.report.Finding;
import dev.vigil.report.Finding.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts Vigil's own findings into the trace model. Calls and assumptions are known by their words;
 * the last step is the warning, and every other step is a note.
 */
public final class FindingTrace {
  public static final String RULE = "rule";
  public static final String FILE = "file";
  public static final String FUNCTION = "function";

  /** In the witness of a finding, a hash of its {@link #fault}. */
  public static final String FAULT = "fault";

  private static final Pattern CALL = Pattern.compile("call(?: to|s) '?+([^';,]++)");
  private static final Pattern ASSUMPTION = Pattern.compile("assuming (.+)|'(.+)' holds");
  private static final Pattern QUOTED = Pattern.compile("'([^']+)'");

  private FindingTrace() {}

  /** The part of a finding's path that all sightings of its fault share, and whose it is. */
  public record Core(String function, List<Step> steps) {}

  public static Trace of(Finding finding) {
    return new Trace(
        edges(finding.function(), steps(finding)),
        new TreeMap<>(
            Map.of(
                RULE, finding.rule(),
                FILE, finding.location().file(),
                FUNCTION, finding.function())));
  }

  /** Adds a finding such that it can join only other sightings of the same fault. */
  public static <T> void add(Filter<T> filter, T name, String scope, Finding finding) {
    Core core = core(finding);
    Trace shared = new Trace(edges(core.function(), core.steps()), Map.of());
    filter.add(name, scope + "\n" + fault(finding), shared);
  }

  /** The same for all sightings of one fault in one text, and for no two faults. */
  public static String fault(Finding finding) {
    Core core = core(finding);
    StringBuilder fault = new StringBuilder(finding.rule()).append('\n').append(core.function());
    for (Step step : core.steps()) {
      if (!isAssumption(step)) {
        fault.append('\n').append(step.location()).append(step.message());
      }
    }
    if (core.steps().size() == steps(finding).size()) {
      fault.append('\n').append(finding.location()).append(finding.message());
    }
    return fault.toString();
  }

  /** The path, which is never empty. */
  public static List<Step> steps(Finding finding) {
    return finding.trace().isEmpty()
        ? List.of(new Step(finding.location(), finding.message(), 0))
        : finding.trace();
  }

  /**
   * The steps inside the deepest call that holds the whole fault: its cause and its effect, on the
   * same object. Whoever makes that call has only found a way to it. Otherwise all the steps.
   */
  public static Core core(Finding finding) {
    return narrowed(new Core(finding.function(), steps(finding)));
  }

  private static Core narrowed(Core outer) {
    List<Step> steps = outer.steps();
    List<Step> inside = new ArrayList<>();
    List<Step> events = new ArrayList<>();
    int depth = steps.stream().mapToInt(Step::depth).min().orElseThrow();
    Step call = null;
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (call != null && step.depth() > depth) {
        inside.add(step);
        if (!isCall(steps, i) && !isAssumption(step)) {
          events.add(step);
        }
      } else if (isCall(steps, i) && (call == null || call.location().equals(step.location()))) {
        call = step;
      } else if (!isAssumption(step)) {
        return outer;
      }
    }
    if (call == null || events.isEmpty()) {
      return outer;
    }
    boolean whole =
        !events.getFirst().location().equals(events.getLast().location())
            && subject(events.getFirst()).equals(subject(events.getLast()));
    return whole ? narrowed(new Core(subject(call), inside)) : outer;
  }

  private static List<Edge> edges(String function, List<Step> steps) {
    List<Edge> edges = new ArrayList<>();
    edges.add(edge(steps.getFirst(), function).asEntry(function));
    Deque<Step> calls = new ArrayDeque<>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      while (!calls.isEmpty() && calls.getFirst().depth() >= step.depth()) {
        edges.add(edge(steps.get(i - 1), "return").leaving(subject(calls.pop())));
      }
      Edge edge = edge(step, step.message());
      if (i == steps.size() - 1) {
        edges.addAll(List.of(edge.description(null, step.message()), edge));
      } else if (isCall(steps, i)) {
        calls.push(step);
        edges.add(edge.entering(subject(step)));
      } else if (isAssumption(step)) {
        edges.add(
            edge(step, ASSUMPTION.matcher(step.message()).replaceFirst("$1$2")).branching(true));
      } else {
        edges.addAll(List.of(edge.description(new Edge.Note(step.message()), null), edge));
      }
    }
    return edges;
  }

  private static Edge edge(Step step, String text) {
    return Edge.statement(Edge.MAIN_THREAD, text, step.location().file(), step.location().line());
  }

  private static boolean isCall(List<Step> steps, int index) {
    return index + 1 < steps.size()
        && CALL.matcher(steps.get(index).message()).lookingAt()
        && steps.get(index + 1).depth() > steps.get(index).depth();
  }

  private static boolean isAssumption(Step step) {
    return ASSUMPTION.matcher(step.message()).matches();
  }

  /** The callee or object that a step speaks of. */
  private static String subject(Step step) {
    Matcher call = CALL.matcher(step.message());
    if (call.lookingAt()) {
      return call.group(1);
    }
    Matcher quoted = QUOTED.matcher(step.message());
    return quoted.find() ? quoted.group(1) : step.message();
  }
}
