package dev.vigil.analysis.monitor;

import dev.vigil.analysis.Budget;
import dev.vigil.ir.Function;
import dev.vigil.ir.label.Labels;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the parts of one function's analysis share. */
final class Run {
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

  /** The state that a region is in now, if the function has done this to it. */
  int stateAfter(Monitor monitor, Mapping mapping) {
    return mapping.at(
        inputs.startsThread() ? monitor.states.threadStart() : monitor.states.start());
  }
}
