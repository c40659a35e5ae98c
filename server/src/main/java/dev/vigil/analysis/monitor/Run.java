package dev.vigil.analysis.monitor;

import dev.vigil.analysis.Budget;
import dev.vigil.ir.Function;
import dev.vigil.ir.Type;
import dev.vigil.ir.label.Labels;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the parts of one function's analysis share. */
final class Run {
  private static final int MAX_FREE_SIZE = 32;

  final Function function;
  final Inputs inputs;
  final List<Monitor> monitors;
  final Budget budget;
  final Labels labels;
  final List<Cause> limits = new ArrayList<>();

  final Escapes escapes = new Escapes();
  final Evidence evidence = new Evidence();
  final Exceptions exceptions = new Exceptions();

  /** For a pointer that a merge has made, the two that it may be. */
  final Map<Term, List<Term>> merged = new HashMap<>();

  /** What calls on nothing but constants, such as {@code rand()}, have returned. */
  final Set<Term> unrelated = new HashSet<>();

  private long symbols;

  Run(Function function, Inputs inputs, List<Monitor> monitors, Budget budget) {
    this.function = function;
    this.inputs = inputs;
    this.monitors = monitors;
    this.budget = budget;
    this.labels = new Labels(function.body());
  }

  boolean isMain() {
    return isMain(function);
  }

  static boolean isMain(Function function) {
    return function.name().equals("main") || function.name().endsWith(".main");
  }

  /** A value of which nothing is known. No two are the same, in any turn of any loop. */
  Term unknown(int bits) {
    return Term.numbered(Term.Op.SYMBOL, symbols++, bits);
  }

  Term fresh(int bits) {
    return Term.numbered(Term.Op.FRESH, symbols++, bits);
  }

  /**
   * Whether a value is made of numbers that no rule of the program's data ties to anything else:
   * arguments, plain globals, and the results of calls on nothing but constants.
   */
  boolean isFree(Term term) {
    return switch (term.op()) {
      case INPUT ->
          !(function.body().parameters().get((int) term.value()).type() instanceof Type.Pointer);
      case CELL -> term.left().op() == Term.Op.GLOBAL && term.bits() < 64;
      default ->
          term.op().isUninterpreted()
              ? unrelated.contains(term) && term.bits() < 64
              : term.size() <= MAX_FREE_SIZE && term.operands().stream().allMatch(this::isFree);
    };
  }

  /** The state that a region is in now, if the function has done this to it. */
  int stateAfter(Monitor monitor, Mapping mapping) {
    return mapping.at(
        inputs.startsThread() ? monitor.states.threadStart() : monitor.states.start());
  }
}
