package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Folder;
import dev.vigil.analysis.shape.heap.Grammar;
import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Unfolder;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Graph;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A function, its grammar and its start heaps, compiled and ready to be run. The entry's heaps have
 * further slots: the ghost variables, the mark, and a neighbour mark for each field. For one
 * thread.
 */
public final class Machine {
  public final Model model;
  public final Job job;
  public final Grammar grammar;
  public final List<String> ghosts = new ArrayList<>();

  /** Concrete heaps number their objects in this field, so that pictures can follow them. */
  public final int identity;

  final Unfolder unfolder;
  final Folder folder;
  final GivenContracts given;
  final List<Heap> starts = new ArrayList<>();

  private final List<List<String>> fieldLists;
  private final int onStack;
  private boolean trustsData;

  /**
   * @param atoms all that formulas will ask
   * @throws BadInput if the job's graphs do not agree with each other
   */
  public Machine(Model model, Job job, List<Atom> atoms) {
    this.model = model;
    this.job = job;
    job.graphs().forEach(graph -> graph.selectors().forEach(it -> model.addShapeField(it.label())));
    identity = model.fields.add("#identity");
    onStack = model.isManual() ? model.fields.add("#stack") : -1;
    fieldLists =
        atoms.stream()
            .filter(Atom.Reachable.class::isInstance)
            .map(atom -> ((Atom.Reachable) atom).fields())
            .distinct()
            .toList();
    grammar =
        new Grammar(
            job.grammar(), model.types, model.fields, fieldLists.stream().map(this::bits).toList());
    unfolder = new Unfolder(grammar);
    folder = new Folder(grammar, grammar.rules(), job.options().collapses());
    given = new GivenContracts(this);
    job.starts().stream()
        .flatMap(start -> start.variables().keySet().stream())
        .filter(name -> !Graph.isConstantName(name) && startSlot(name) < 0)
        .forEach(ghosts::add);
    job.starts().forEach(this::addStart);
  }

  public int markSlot() {
    return model.entry.slotCount() + ghosts.size();
  }

  public int neighbourSlot(int field) {
    return markSlot() + 1 + field;
  }

  /** Whether a run has used a pointer that is not modelled, and taken it to be valid. */
  public boolean trustsData() {
    return trustsData;
  }

  void trustData() {
    trustsData = true;
  }

  public boolean isOnStack(Heap heap, int node) {
    return onStack >= 0 && heap.field(node, onStack) != Value.ABSENT;
  }

  void putOnStack(Heap heap, int node) {
    heap.setField(node, onStack, Value.TRUE);
  }

  int fieldSet(List<String> names) {
    return fieldLists.indexOf(names);
  }

  /** Where a start heap's variable goes; -1 if nowhere yet. */
  int startSlot(String name) {
    Code entry = model.entry;
    List<Variable> parameters = entry.function.body().parameters();
    int receivers = !parameters.isEmpty() && parameters.getFirst().name().equals("this") ? 1 : 0;
    for (Variable parameter : parameters) {
      if (name.equals(parameter.name())
          || name.equals(argumentName(parameter.index(), receivers))) {
        return entry.argumentSlot(parameter.index());
      }
    }
    if (name.equals(Job.GLOBALS)) {
      return Code.GLOBALS;
    }
    return ghosts.contains(name) ? entry.slotCount() + ghosts.indexOf(name) : -1;
  }

  /** As Attestor's files name an argument. */
  static String argumentName(int position, int receivers) {
    return position < receivers ? "@this:" : "@parameter" + (position - receivers) + ":";
  }

  private void addStart(Graph graph) {
    for (Heap heap :
        grammar.heaps(graph.withoutExternals(), neighbourSlot(grammar.width), this::startSlot)) {
      if (!model.globals.isEmpty() && heap.variable(Code.GLOBALS) == Value.ABSENT) {
        heap.setVariable(Code.GLOBALS, heap.addNode(model.types.add(Model.GLOBALS)));
      }
      starts.add(heap);
    }
  }

  private BitSet bits(List<String> names) {
    BitSet fields = new BitSet();
    if (names.isEmpty()) {
      fields.or(model.shapeFields);
    }
    names.stream().mapToInt(model.fields::find).filter(field -> field >= 0).forEach(fields::set);
    return fields;
  }
}
