package dev.vigil.triage.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts traces into groups as they come: each joins the first kept trace to which it is equivalent,
 * or is kept itself. Of a trace it holds only the strands.
 *
 * @param <T> what the caller knows a trace by
 */
public final class Filter<T> {
  /** A trace that was kept, and those that it stands for. */
  public record Group<T>(T kept, List<T> duplicates) {}

  private final class Scope {
    final Map<List<Strand>, Integer> seen = new HashMap<>();
    final Candidates candidates = new Candidates(comparison, threshold);
  }

  private final Converter converter;
  private final Comparison comparison;
  private final int threshold;
  private final Alphabet alphabet = new Alphabet();
  private final Map<String, Scope> scopes = new HashMap<>();
  private final List<Group<T>> groups = new ArrayList<>();
  private final List<List<Strand>> keptStrands = new ArrayList<>();

  public Filter(Converter converter, Comparison comparison, int threshold) {
    this.converter = converter;
    this.comparison = comparison;
    this.threshold = threshold;
  }

  /**
   * Puts a trace into its group.
   *
   * @param scope traces of different scopes are never equivalent
   */
  public void add(T name, String scope, Trace trace) {
    int number =
        comparison == Comparison.SKIP
            ? groups.size()
            : groupOf(scopes.computeIfAbsent(scope, _ -> new Scope()), trace);
    if (number == groups.size()) {
      groups.add(new Group<>(name, new ArrayList<>()));
    } else {
      groups.get(number).duplicates().add(name);
    }
  }

  /** In the order in which their first traces came. */
  public List<Group<T>> groups() {
    return List.copyOf(groups);
  }

  private int groupOf(Scope scope, Trace trace) {
    List<Strand> strands = alphabet.strands(converter.convert(trace));
    if (comparison == Comparison.EQUAL) {
      strands.sort(null);
    }
    return scope.seen.computeIfAbsent(strands, _ -> search(scope, strands));
  }

  private int search(Scope scope, List<Strand> strands) {
    if (!isLookUpEnough(strands)) {
      for (int candidate : scope.candidates.of(strands)) {
        if (comparison.holds(strands, keptStrands.get(candidate), threshold)) {
          return candidate;
        }
      }
    }
    scope.candidates.add(groups.size(), strands);
    keptStrands.add(strands);
    return groups.size();
  }

  /** Whether the trace can be equivalent only to one with the very same strands. */
  private boolean isLookUpEnough(List<Strand> strands) {
    int count = strands.size();
    return count == 0
        || (comparison == Comparison.EQUAL
            && !Comparison.isEnough(count, count, count + 1, threshold));
  }
}
