package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.ltl.Atom.Operand;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the value of a formula's operand in the entry's heaps. */
public final class Probe {
  /** A slot and the fields to follow from it. */
  record Route(int slot, List<Integer> fields) {}

  /** The first of them whose slot is set counts. */
  final List<Route> routes = new ArrayList<>();

  private final Machine machine;
  private final int constant;

  public Probe(Machine machine, Operand operand) {
    this.machine = machine;
    String name = operand.variable();
    constant =
        switch (name) {
          case "null" -> Value.NULL;
          case "true" -> Value.TRUE;
          case "false" -> Value.FALSE;
          default -> name.matches("-?\\d+") ? Value.number(Long.parseLong(name)) : Value.ABSENT;
        };
    if (name.equals("return")) {
      add(Code.RESULT, List.of(), operand);
    } else if (constant == Value.ABSENT) {
      addVariables(name, operand);
    }
  }

  /** Whether the function, its start heaps or its globals have anything of that name. */
  public boolean exists() {
    return constant != Value.ABSENT || !routes.isEmpty();
  }

  /** Absent if the variable is unset, or a field is asked of null. */
  int value(Heap heap) {
    for (Route route : routes) {
      int value = heap.variable(route.slot);
      if (value != Value.ABSENT) {
        for (int field : route.fields) {
          value = follow(heap, value, field);
        }
        return value;
      }
    }
    return constant;
  }

  /** The heap with each field on the way unfolded. */
  List<Heap> show(Heap heap) {
    List<Heap> results = List.of(heap);
    for (Route route : routes) {
      if (!route.fields.isEmpty()) {
        results =
            results.stream()
                .flatMap(each -> show(each, each.variable(route.slot), route.fields))
                .toList();
      }
    }
    return results;
  }

  /** The nodes whose fields it reads. */
  IntStream passed(Heap heap) {
    IntStream.Builder nodes = IntStream.builder();
    for (Route route : routes) {
      int value = heap.variable(route.slot);
      for (int i = 0; i < route.fields.size() && Value.isNode(value); i++) {
        nodes.add(Value.node(value));
        value = follow(heap, value, route.fields.get(i));
      }
    }
    return nodes.build();
  }

  private Stream<Heap> show(Heap heap, int value, List<Integer> fields) {
    if (fields.isEmpty() || !Value.isNode(value) || fields.getFirst() < 0) {
      return Stream.of(heap);
    }
    int field = Value.field(value) < 0 ? fields.getFirst() : Value.field(value);
    return machine.unfolder.show(heap, Value.node(value), field).stream()
        .flatMap(it -> show(it, follow(it, value, field), fields.subList(1, fields.size())));
  }

  private static int follow(Heap heap, int value, int field) {
    if (value == Value.NULL || value == Value.ABSENT || value == Value.FREED) {
      return Value.ABSENT;
    }
    if (!Value.isNode(value) || field < 0) {
      return Value.UNKNOWN;
    }
    int found = heap.field(Value.node(value), Value.field(value) < 0 ? field : Value.field(value));
    return found == Value.ABSENT ? Value.UNKNOWN : found;
  }

  private void addVariables(String name, Operand operand) {
    Model model = machine.model;
    Code entry = model.entry;
    for (Variable variable : entry.variables().reversed()) {
      if (variable.name().equals(name)) {
        int slot = Code.slotOf(variable);
        boolean inCell = entry.isCell(slot) && variable.type() instanceof Type.Pointer;
        add(slot, inCell ? List.of(Model.CELL) : List.of(), operand);
      }
    }
    // Once the function has ended, a parameter's name stands for the argument, as in a contract.
    int start = machine.startSlot(name);
    if (start >= entry.slotCount() || (start >= 0 && machine.job.callerKeepsArguments())) {
      add(start, List.of(), operand);
    }
    if (routes.isEmpty() && model.globals.containsKey(name)) {
      add(Code.GLOBALS, List.of(name), operand);
    } else if (routes.isEmpty() && isFieldOfThis(name)) {
      add(entry.argumentSlot(0), List.of(name), operand);
    }
  }

  private boolean isFieldOfThis(String name) {
    return machine.job.callerKeepsArguments()
        && machine.startSlot("this") >= 0
        && machine.model.entry.variables().getFirst().type() instanceof Type.Pointer receiver
        && machine.model.kinds.fields(receiver.target()).stream()
            .anyMatch(field -> field.name().equals(name));
  }

  private void add(int slot, List<String> first, Operand operand) {
    Stream<String> names = Stream.concat(first.stream(), operand.fields().stream());
    routes.add(new Route(slot, names.map(machine.model.fields::find).toList()));
  }
}
