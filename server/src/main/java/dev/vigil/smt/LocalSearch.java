package dev.vigil.smt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Looks for a solution by changing one unknown at a time, starting from zeros. That finds most in a
 * hundredth of Z3's time, and with small values. Finding none proves nothing.
 *
 * <p>Each step takes a condition that fails, and makes the best of its {@link Moves}. A condition
 * counts for more each time that it stays false, which leads out of a local optimum.
 */
public final class LocalSearch {
  static final int HASTY = 16;
  static final int PATIENT = 160;

  private static final int MAX_WORK = 200_000;
  private static final int REST = 3;
  private static final int RESTING_PENALTY = 1000;
  private static final int[] MARGINS = {0, 0, 1, 9, 1 << 20, Moves.TO_THE_EDGE};

  private final Circuit circuit;
  private final int[] roots;
  private final Assignment now;
  private final SplittableRandom random = new SplittableRandom(0);
  private final Moves moves;
  private final int[] weights;

  /** For each unknown, the step before which it is not changed again, unless that solves all. */
  private final int[] restsUntil;

  private int work;
  private int step;
  private int stalled;
  private int fewestFailing = Integer.MAX_VALUE;

  LocalSearch(Circuit circuit) {
    this.circuit = circuit;
    roots = circuit.roots;
    now = new Assignment(circuit);
    moves = new Moves(now, random);
    weights = new int[roots.length];
    restsUntil = new int[circuit.size];
    Arrays.fill(weights, 1);
  }

  public static boolean satisfies(List<Term> conditions) {
    return new LocalSearch(new Circuit(conditions)).run(PATIENT).isPresent();
  }

  /** Goes on until so many steps have brought it no nearer. */
  Optional<Model> run(int patience) {
    int[] failing = new int[roots.length];
    for (; stalled < patience && work < MAX_WORK; step++) {
      int count = 0;
      for (int i = 0; i < roots.length; i++) {
        if (now.values[roots[i]] == 0) {
          failing[count++] = i;
        }
      }
      if (count == 0) {
        return model();
      }
      stalled = count < fewestFailing ? 0 : stalled + 1;
      fewestFailing = Math.min(fewestFailing, count);
      int chosen = failing[random.nextInt(count)];
      weights[chosen] += stalled > 0 ? 1 : 0;
      moves.collect(roots[chosen], stalled < 3 ? 0 : MARGINS[random.nextInt(MARGINS.length)]);
      move();
    }
    return Optional.empty();
  }

  /** After it has failed: the conditions, with those first that it found hardest to keep. */
  int[] byDifficulty() {
    long[] ranked = new long[roots.length];
    Arrays.setAll(ranked, i -> -((long) weights[i] << Integer.SIZE | i));
    Arrays.sort(ranked);
    int[] nodes = new int[roots.length];
    Arrays.setAll(nodes, i -> roots[(int) -ranked[i]]);
    return nodes;
  }

  private Optional<Model> model() {
    List<Term> values = new ArrayList<>();
    for (int node = 0; node < circuit.size; node++) {
      if (circuit.ops[node] == Term.Op.SYMBOL) {
        values.add(Term.constant(now.values[node], circuit.bits[node]));
      }
    }
    // The search takes an undefined result for zero, which the model does not.
    return Optional.of(circuit.assign(values))
        .filter(
            model ->
                !now.metUndefined
                    || Arrays.stream(roots).allMatch(root -> model.satisfies(circuit.term(root))));
  }

  private void move() {
    int best = -1;
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < moves.count && least > 0; i++) {
      int unknown = moves.unknowns[i];
      work += roots.length + now.set(unknown, moves.newValues[i]);
      int cost = cost();
      now.undo(unknown);
      cost += cost > 0 && restsUntil[unknown] > step ? RESTING_PENALTY : 0;
      if (cost < least) {
        least = cost;
        best = i;
      }
    }
    if (best >= 0) {
      work += now.set(moves.unknowns[best], moves.newValues[best]);
      restsUntil[moves.unknowns[best]] = step + 1 + REST;
    }
  }

  private int cost() {
    int cost = 0;
    for (int i = 0; i < roots.length; i++) {
      cost += now.values[roots[i]] == 0 ? weights[i] : 0;
    }
    return cost;
  }
}
