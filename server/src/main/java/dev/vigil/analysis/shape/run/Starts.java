package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Codec;
import dev.vigil.analysis.shape.heap.Form;
import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Numbering;
import dev.vigil.analysis.shape.heap.Samples;
import dev.vigil.analysis.shape.heap.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Puts marks and roaming parameters on start heaps, in every way that differs. */
public final class Starts {
  private final Machine machine;
  private final Observer observer;
  private final boolean concrete;
  private final Codec codec;
  private boolean complete = true;

  Starts(Machine machine, Observer observer, boolean concrete) {
    this.machine = machine;
    this.observer = observer;
    this.concrete = concrete;
    codec = new Codec(machine.grammar, Codec.ALL);
  }

  /** The concrete heaps that a job's start heaps stand for. */
  public static Samples samples(Machine machine) {
    return new Samples(machine.grammar, machine.starts, machine.job.options().maxHeap());
  }

  /** False if there were more ways than the limits allow. */
  boolean wasComplete() {
    return complete;
  }

  List<Heap> of(List<Heap> heaps) {
    List<Heap> results = heaps.stream().map(Heap::copy).toList();
    for (String name : machine.job.roaming()) {
      results = roam(results, machine.startSlot(name));
    }
    if (observer.marking == Observer.Marking.NONE) {
      return results;
    }
    List<Heap> seeds = new ArrayList<>();
    for (Heap heap : results) {
      for (int node = 0; node < heap.nodeCount(); node++) {
        seeds.add(heap.copy());
        seeds.getLast().setVariable(machine.markSlot(), node);
      }
    }
    List<Heap> marked =
        roam(seeds, machine.markSlot()).stream()
            .filter(heap -> isObject(machine, heap, heap.variable(machine.markSlot())))
            .toList();
    return observer.marking == Observer.Marking.OBJECT
        ? marked
        : marked.stream().flatMap(heap -> withNeighbours(heap).stream()).toList();
  }

  /** Numbers the objects of a concrete heap in the order in which the variables reach them. */
  static void identify(Machine machine, Heap heap) {
    Set<Integer> used = new HashSet<>();
    List<Integer> fresh = new ArrayList<>();
    for (int node = 0; node < heap.nodeCount(); node++) {
      if (heap.exists(node) && heap.field(node, machine.identity) == Value.ABSENT) {
        fresh.add(node);
      } else if (heap.exists(node)) {
        used.add(Value.numberOf(heap.field(node, machine.identity)));
      }
    }
    fresh.removeIf(node -> !isObject(machine, heap, node));
    if (!fresh.isEmpty()) {
      Numbering order = Numbering.of(heap, Codec.ALL);
      fresh.sort(Comparator.comparingInt(order::numberOf));
      int next = used.stream().mapToInt(Integer::intValue).max().orElse(0);
      for (int node : fresh) {
        heap.setField(node, machine.identity, Value.number(++next));
      }
    }
  }

  /** A comment speaks of the cells of its shapes, not of what holds them. */
  private static boolean isObject(Machine machine, Heap heap, int node) {
    return machine.job.callerKeepsArguments()
        ? machine.grammar.describes(heap.type(node))
        : node != heap.variable(Code.GLOBALS);
  }

  private List<Heap> withNeighbours(Heap heap) {
    int mark = heap.variable(machine.markSlot());
    List<Heap> results = machine.unfolder.showAll(heap, mark);
    for (Heap result : results) {
      machine.model.shapeFields.stream()
          .forEach(it -> result.setVariable(machine.neighbourSlot(it), result.field(mark, it)));
    }
    return results;
  }

  /** Walks a variable along every field, folding behind it, until nothing new comes. */
  private List<Heap> roam(List<Heap> seeds, int slot) {
    IntPredicate pins = machine.job.options().admissible() ? Codec.ALL : observer.pinned::get;
    Set<Form> seen = new HashSet<>();
    List<Heap> found = new ArrayList<>();
    seeds.stream().filter(seed -> seen.add(codec.encode(seed))).forEach(found::add);
    for (int i = 0; i < found.size(); i++) {
      Heap heap = found.get(i);
      int node = heap.variable(slot);
      for (int field : Value.isNode(node) ? IntStream.range(0, heap.width).toArray() : new int[0]) {
        for (Heap shown : machine.unfolder.show(heap.copy(), node, field)) {
          if (Value.isNode(shown.field(node, field))) {
            shown.setVariable(slot, shown.field(node, field));
            if (!concrete) {
              machine.folder.generalise(shown, pins);
            }
            Form form = codec.encode(shown);
            if (!fits(found.size())) {
              complete = false;
            } else if (seen.add(form)) {
              found.add(codec.decode(form));
            }
          }
        }
      }
    }
    return found;
  }

  private boolean fits(int count) {
    return codec.size() <= machine.job.options().maxHeap()
        && count < machine.job.options().maxStates();
  }
}
