package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Membership;
import dev.vigil.analysis.shape.heap.Numbering;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.ltl.Atom;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/** What some atoms need the entry's heaps to keep, and the atoms' truth values in those heaps. */
public final class Observer {
  /** Whether start heaps get a mark on each object in turn, and its neighbours too. */
  public enum Marking {
    NONE,
    OBJECT,
    NEIGHBOURS;

    public static Marking of(List<Atom> atoms) {
      if (atoms.contains(Atom.Word.IDENTIC_NEIGHBOURS)) {
        return NEIGHBOURS;
      }
      boolean visits = atoms.stream().anyMatch(it -> it instanceof Atom.Visited);
      return visits || atoms.contains(Atom.Word.VISITED) ? OBJECT : NONE;
    }
  }

  public final List<Atom> atoms;
  public final Marking marking;

  /** The variables that stay set when they are dead. */
  final BitSet kept = new BitSet();

  /** Those whose nodes keep their fields unfolded. */
  final BitSet pinned = new BitSet();

  final boolean notesLoss;

  /** Whether a dead variable stays until a statement mentions it, which Attestor's shapes show. */
  final boolean dropsLate;

  private final Machine machine;
  private final Code entry;
  private final Map<Atom.Operand, Probe> probes = new LinkedHashMap<>();
  private final Map<String, Membership> languages = new HashMap<>();

  public Observer(Machine machine, List<Atom> atoms) {
    this.machine = machine;
    this.atoms = atoms;
    entry = machine.model.entry;
    marking = Marking.of(atoms);
    notesLoss = atoms.contains(Atom.Word.LOST);
    dropsLate = !machine.job.callerKeepsArguments() && atoms.stream().anyMatch(Observer::isShape);
    atoms.forEach(atom -> atom.operands().forEach(this::probe));
    if (atoms.contains(Atom.Word.VISITED)) {
      entry.variables().stream()
          .filter(variable -> !variable.isTemporary())
          .forEach(variable -> kept.set(Code.slotOf(variable)));
    }
    pinned.set(machine.markSlot(), marking == Marking.NEIGHBOURS);
  }

  /** The shapes that {@code L(name)} speaks of; a nonterminal's own name is not among them. */
  public static List<Job.Shape> shapesNamed(Job job, String name) {
    return job.shapes().stream().filter(shape -> shape.kind().shape().equals(name)).toList();
  }

  /** The heap with all unfolded that the atoms read. */
  List<Heap> show(Heap heap) {
    List<Heap> results = List.of(heap);
    if (marking == Marking.NEIGHBOURS && Value.isNode(heap.variable(machine.markSlot()))) {
      results = machine.unfolder.showAll(heap, heap.variable(machine.markSlot()));
    }
    if (!pinned.isEmpty()) {
      for (Probe probe : probes.values()) {
        List<Heap> further = new ArrayList<>();
        results.forEach(each -> further.addAll(probe.show(each)));
        results = further;
      }
    }
    return results;
  }

  /** The nodes whose fields the atoms read, and which must therefore not be folded. */
  int[] nodesRead(Heap heap) {
    return probes.values().stream().flatMapToInt(probe -> probe.passed(heap)).toArray();
  }

  /** As a {@link Value}: true, false or unknown. The heap is used up. */
  int truth(Atom atom, Heap heap, State state) {
    int mark = heap.variable(machine.markSlot());
    return switch (atom) {
      case Atom.Comparison comparison -> compare(comparison, heap);
      case Atom.Reachable reachable -> reaches(reachable, heap);
      case Atom.Visited visited -> is(probe(visited.by()).value(heap), mark);
      case Atom.Language language -> isIn(language.name(), shapedPart(heap, state));
      case Atom.Word word ->
          switch (word) {
            case TERMINATED -> Value.truth(state.isTerminated());
            case LOST -> Value.truth(heap.variable(Code.LOST) != Value.ABSENT);
            case VISITED -> isVisited(heap, mark);
            case IDENTIC_NEIGHBOURS -> keepsNeighbours(heap, mark);
            case BTREE ->
                languages
                    .computeIfAbsent("#" + word, _ -> Membership.balancedTree(machine.grammar))
                    .test(bare(heap, ""));
            case BIMAP ->
                languages
                    .computeIfAbsent("#" + word, _ -> Membership.bimap(machine.grammar))
                    .test(bare(heap, ""));
          };
    };
  }

  /** Whether the nodes of one shape that a value reaches have that shape. */
  public int hasShape(Heap heap, int root, Job.Shape shape) {
    Heap part = heap.copy();
    Numbering reached = new Numbering(part);
    reached.add(root);
    reached.removeRest();
    return test(shape, part);
  }

  private static boolean isShape(Atom atom) {
    return atom instanceof Atom.Language || atom == Atom.Word.BTREE || atom == Atom.Word.BIMAP;
  }

  private Probe probe(Atom.Operand operand) {
    return probes.computeIfAbsent(
        operand,
        _ -> {
          Probe probe = new Probe(machine, operand);
          for (Probe.Route route : probe.routes) {
            kept.set(route.slot());
            pinned.set(route.slot(), !route.fields().isEmpty() || pinned.get(route.slot()));
          }
          return probe;
        });
  }

  private int compare(Atom.Comparison comparison, Heap heap) {
    int left = probe(comparison.left()).value(heap);
    int right = probe(comparison.right()).value(heap);
    if (isUnset(left) || isUnset(right)) {
      return Value.FALSE;
    }
    return comparison.equal() ? Value.equal(left, right) : Value.not(Value.equal(left, right));
  }

  private int reaches(Atom.Reachable atom, Heap heap) {
    int from = probe(atom.from()).value(heap);
    int to = probe(atom.to()).value(heap);
    return isUnset(from) || isUnset(to)
        ? Value.FALSE
        : machine.grammar.reaches(heap, from, to, machine.fieldSet(atom.fields()));
  }

  private static boolean isUnset(int value) {
    return value == Value.ABSENT || value == Value.UNWRITTEN;
  }

  private static int is(int value, int mark) {
    return isUnset(value) ? Value.FALSE : Value.equal(value, mark);
  }

  private int isVisited(Heap heap, int mark) {
    int answer = Value.FALSE;
    for (int slot = Code.FIRST_VARIABLE; entry.isVariable(slot) && answer != Value.TRUE; slot++) {
      int value = heap.variable(slot);
      Type type = entry.variableAt(slot).type();
      if (entry.isCell(slot) && Value.isNode(value) && type instanceof Type.Pointer) {
        value = heap.field(value, machine.model.fields.find(Model.CELL));
      }
      if (machine.model.kinds.tracksPointer(type) && is(value, mark) != Value.FALSE) {
        answer = is(value, mark);
      }
    }
    return answer;
  }

  private int keepsNeighbours(Heap heap, int mark) {
    if (!Value.isNode(mark)) {
      return Value.FALSE;
    }
    int answer = Value.TRUE;
    for (int field = 0; field < heap.width && answer != Value.FALSE; field++) {
      int before = heap.variable(machine.neighbourSlot(field));
      int same = before == Value.ABSENT ? Value.TRUE : Value.equal(before, heap.field(mark, field));
      answer = same == Value.TRUE ? answer : same;
    }
    return answer;
  }

  /** Cuts a state's heap down to what {@code L} speaks of. */
  public Heap shapedPart(Heap heap, State state) {
    if (machine.job.callerKeepsArguments()) {
      Numbering.of(heap, roots(state)).removeRest();
    }
    return heap;
  }

  /** The first operand of an atom that is unset, which makes the atom false. */
  public Optional<Atom.Operand> unsetOperand(Atom atom, Heap heap) {
    return atom.operands().stream().filter(it -> isUnset(probe(it).value(heap))).findFirst();
  }

  private int isIn(String name, Heap heap) {
    if (machine.grammar.defines(name)) {
      return languages
          .computeIfAbsent(name, _ -> Membership.of(machine.grammar, name, false))
          .test(bare(heap, typeOf(name)));
    }
    int answer = Value.TRUE;
    for (Job.Shape shape : shapesNamed(machine.job, name)) {
      int own = test(shape, heap.copy());
      answer = own == Value.TRUE || answer == Value.FALSE ? answer : own;
    }
    return answer;
  }

  private String typeOf(String nonterminal) {
    return machine.job.shapes().stream()
        .filter(shape -> shape.nonterminal().equals(nonterminal))
        .map(Job.Shape::type)
        .findFirst()
        .orElse("");
  }

  private int test(Job.Shape shape, Heap heap) {
    return languages
        .computeIfAbsent(
            "#" + shape.nonterminal(),
            _ -> Membership.of(machine.grammar, shape.nonterminal(), true))
        .test(bare(heap, shape.type()));
  }

  /** A function that returns a structure hands it back in place of those that it was given. */
  private IntPredicate roots(State state) {
    boolean replaces = state.exit == Exit.RETURN && isStructure(entry.function.body().result());
    return slot -> {
      int position = slot - entry.argumentSlot(0);
      boolean isArgument = position >= 0 && position < entry.parameterCount();
      return slot < machine.markSlot()
          && !(replaces
              && isArgument
              && entry.variables().get(position).type().equals(entry.function.body().result()));
    };
  }

  private boolean isStructure(Type type) {
    return type instanceof Type.Pointer pointer && machine.model.kinds.isLinked(pointer.target());
  }

  /**
   * Leaves the links alone.
   *
   * @param type if it is not empty, only those of nodes of this type
   */
  private Heap bare(Heap heap, String type) {
    Model model = machine.model;
    int wanted = model.types.find(type);
    BitSet dropped = new BitSet();
    for (int node = 0; node < heap.nodeCount(); node++) {
      boolean isGlobals = heap.variable(Code.GLOBALS) == node;
      dropped.set(node, isGlobals || (!type.isEmpty() && heap.type(node) != wanted));
      for (int field = 0; field < heap.width; field++) {
        if (dropped.get(node) || !model.shapeFields.get(field)) {
          heap.setField(node, field, Value.ABSENT);
        }
      }
    }
    heap.edges().removeIf(edge -> edge.hidesFieldsOf(dropped::get));
    dropped.stream().filter(heap::exists).forEach(node -> heap.replace(node, Value.OUTSIDE));
    return heap;
  }
}
