package dev.vigil.analysis.shape.ltl;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tableau of a formula: a Büchi automaton whose states are the parts that must still hold. A
 * run is accepted unless it puts off one "until" for ever. States are made as they are asked for.
 */
final class Automaton {
  /** The state in which nothing more is asked. */
  static final int DONE = 0;

  private static final int MAX_EXPANSIONS = 50_000;

  /**
   * @param guard what must hold now, the cheapest to test first
   * @param postponed a bit for each "until" that is put off
   */
  record Move(List<Formula.Literal> guard, int target, long postponed) {}

  final int start;
  private final List<Formula> parts;
  private final List<Formula> untils;
  private final List<BitSet> states = new ArrayList<>();
  private final Map<BitSet, Integer> numbers = new HashMap<>();
  private final Map<Integer, List<Move>> moves = new HashMap<>();

  private int expansions;

  Automaton(Formula formula) {
    parts = formula.parts().distinct().toList();
    untils = parts.stream().filter(Formula.Until.class::isInstance).toList();
    var _ = stateOf(new BitSet());
    start = stateOf(with(new BitSet(), formula));
  }

  /** Makes all states. Their number can grow exponentially, and past a limit they are wrong. */
  boolean isFeasible() {
    for (int state = 0; state < states.size() && expansions <= MAX_EXPANSIONS; state++) {
      var _ = moves(state);
    }
    return expansions <= MAX_EXPANSIONS;
  }

  List<Move> moves(int state) {
    List<Move> known = moves.get(state);
    if (known == null) {
      Set<Move> found = new LinkedHashSet<>();
      expand(states.get(state), new BitSet(), new BitSet(), 0, found);
      known = List.copyOf(found);
      moves.put(state, known);
    }
    return known;
  }

  /**
   * @param due the parts that must hold now
   * @param met those of them that have been taken apart
   */
  private void expand(BitSet due, BitSet met, BitSet next, long postponed, Set<Move> found) {
    if (++expansions > MAX_EXPANSIONS) {
      return;
    }
    int first = due.stream().filter(part -> !met.get(part)).findFirst().orElse(-1);
    if (first < 0) {
      found.add(new Move(guard(due), stateOf(next), postponed));
      return;
    }
    Formula part = parts.get(first);
    BitSet done = with(met, part);
    switch (part) {
      case Formula.Constant(boolean value) -> {
        if (value) {
          expand(due, done, next, postponed, found);
        }
      }
      case Formula.Literal literal -> {
        int opposite = parts.indexOf(literal.negated());
        if (opposite < 0 || !due.get(opposite)) {
          expand(due, done, next, postponed, found);
        }
      }
      case Formula.And(Formula left, Formula right) ->
          expand(with(with(due, left), right), done, next, postponed, found);
      case Formula.Or(Formula left, Formula right) -> {
        expand(with(due, left), done, next, postponed, found);
        expand(with(due, right), done, next, postponed, found);
      }
      case Formula.Next(Formula operand) ->
          expand(due, done, with(next, operand), postponed, found);
      case Formula.Until(Formula left, Formula right) -> {
        expand(with(due, right), done, next, postponed, found);
        long bit = 1L << untils.indexOf(part);
        expand(with(due, left), done, with(next, part), postponed | bit, found);
      }
      case Formula.Release(Formula left, Formula right) -> {
        expand(with(with(due, left), right), done, next, postponed, found);
        expand(with(due, right), done, with(next, part), postponed, found);
      }
    }
  }

  private List<Formula.Literal> guard(BitSet due) {
    return due.stream()
        .mapToObj(parts::get)
        .filter(Formula.Literal.class::isInstance)
        .map(Formula.Literal.class::cast)
        .sorted(Comparator.comparing(literal -> literal.atom() != Atom.Word.TERMINATED))
        .toList();
  }

  private BitSet with(BitSet set, Formula part) {
    BitSet larger = (BitSet) set.clone();
    larger.set(parts.indexOf(part));
    return larger;
  }

  private int stateOf(BitSet obligations) {
    return numbers.computeIfAbsent(
        obligations,
        _ -> {
          states.add(obligations);
          return states.size() - 1;
        });
  }
}
