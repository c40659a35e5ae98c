package dev.vigil.triage.trace;

import dev.vigil.triage.trace.Element.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prunes a call tree to the calls that lead to the functions in which something is described. */
public final class ModelFunctions {
  private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  private final List<String> additional;
  private final List<Pattern> patterns;
  private final int noteLevel;

  /**
   * Takes the functions that the user names for model functions too.
   *
   * @param additional names; one that is no identifier is a pattern for the start of names
   * @param noteLevel the highest level at which a note makes a model function
   * @throws java.util.regex.PatternSyntaxException for a bad pattern
   */
  public ModelFunctions(List<String> additional, int noteLevel) {
    this.additional = List.copyOf(additional);
    this.patterns =
        additional.stream()
            .filter(name -> !IDENTIFIER.matcher(name).matches())
            .map(Pattern::compile)
            .toList();
    this.noteLevel = noteLevel;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ModelFunctions that
        && additional.equals(that.additional)
        && noteLevel == that.noteLevel;
  }

  @Override
  public int hashCode() {
    return additional.hashCode() + noteLevel;
  }

  /** The indexes in the trace's call tree that survive. */
  IntStream kept(Trace trace, List<Element> calls) {
    int[] uselessUntil = uselessUntil(calls, in(trace));
    IntStream.Builder kept = IntStream.builder();
    int removedUntil = 0;
    for (int i = 0; i < calls.size(); i++) {
      if (i >= removedUntil) {
        removedUntil = uselessUntil[i];
      }
      if (i >= removedUntil || startsThread(calls, i)) {
        kept.add(i);
      }
    }
    return kept.build();
  }

  /** For each call that reaches no model function, the index after its span; otherwise 0. */
  private static int[] uselessUntil(List<Element> calls, Set<String> models) {
    int[] until = new int[calls.size()];
    Map<String, Integer> afterNextReturn = new HashMap<>();
    int nextThread = calls.size();
    int nextModel = calls.size();
    for (int i = calls.size() - 1; i >= 0; i--) {
      Element element = calls.get(i);
      if (element.kind() == Kind.RETURN) {
        afterNextReturn.put(element.text(), i + 1);
      } else {
        nextModel = models.contains(element.text()) ? i : nextModel;
        int end = Math.min(nextThread, afterNextReturn.getOrDefault(element.text(), nextThread));
        until[i] = nextModel < end ? 0 : end;
      }
      nextThread = startsThread(calls, i) ? i : nextThread;
    }
    return until;
  }

  private static boolean startsThread(List<Element> calls, int index) {
    return index == 0 || !calls.get(index - 1).thread().equals(calls.get(index).thread());
  }

  private Set<String> in(Trace trace) {
    Set<String> models = new HashSet<>(additional);
    Deque<String> stack = new ArrayDeque<>();
    for (Edge edge : trace.edges()) {
      String entered = edge.enters();
      if (entered != null) {
        stack.push(entered);
        for (Pattern pattern : patterns) {
          if (pattern.matcher(entered).lookingAt()) {
            models.add(entered);
          }
        }
      }
      if (edge.leaves() != null) {
        stack.poll();
      }
      boolean described =
          edge.warning() != null || (edge.note() != null && edge.note().level() <= noteLevel);
      if (described && !stack.isEmpty()) {
        models.add(stack.getFirst());
      }
    }
    return models;
  }
}
