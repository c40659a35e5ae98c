package dev.vigil.analysis.shape.view;

import dev.vigil.analysis.shape.heap.Edge;
import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.run.Code;
import dev.vigil.analysis.shape.run.Machine;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.analysis.shape.run.Procedure;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.State;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Names the parts of one heap. Globals, and locals that live in memory, show as variables. */
final class Painter {
  static final String AS_PASSED = " (as passed)";
  static final String OF_MARKED = " of marked";
  static final String TEMPORARY = "(temporary)";

  private final Machine machine;
  private final Heap heap;
  private final String[] ids;

  /** The nodes that stand for variables, with what goes before the name of each field. */
  private final Map<Integer, String> hidden = new HashMap<>();

  private final Map<String, String> variables = new LinkedHashMap<>();

  private Painter(Machine machine, Heap heap) {
    this.machine = machine;
    this.heap = heap;
    ids = new String[heap.nodeCount()];
    Map<Integer, Integer> counts = new HashMap<>();
    for (int node = 0; node < ids.length; node++) {
      int identity = heap.field(node, machine.identity);
      int type = heap.exists(node) ? heap.type(node) : -1;
      ids[node] =
          identity != Value.ABSENT
              ? "#" + Value.numberOf(identity)
              : "@" + type + "." + counts.merge(type, 1, Integer::sum);
    }
  }

  static Picture of(Space space, State state) {
    return of(space, state, space.heap(state));
  }

  /** Of a heap that has the same slots as the state's. */
  static Picture of(Space space, State state, Heap heap) {
    return new Painter(space.machine, heap).frame(state.procedure);
  }

  /** The externals are numbered from 1. */
  static Picture ofRule(Machine machine, Heap body) {
    Painter painter = new Painter(machine, body);
    for (int i = 0; i < body.variableCount(); i++) {
      if (Value.isNode(body.variable(i))) {
        painter.show("end " + (i + 1), body.variable(i));
      }
    }
    return painter.picture("");
  }

  static List<String> endsOf(Machine machine, Heap body) {
    Painter painter = new Painter(machine, body);
    return IntStream.range(0, body.variableCount())
        .mapToObj(i -> painter.text(body.variable(i)))
        .toList();
  }

  private Picture frame(Procedure procedure) {
    Code code = procedure.code;
    for (int node = 0; node < ids.length; node++) {
      if (heap.exists(node) && machine.model.types.name(heap.type(node)).equals(Model.GLOBALS)) {
        hidden.put(node, "");
      }
    }
    for (int slot = Code.FIRST_VARIABLE; code.isVariable(slot); slot++) {
      if (code.isCell(slot)
          && code.variableAt(slot).type() instanceof Type.Pointer
          && Value.isNode(heap.variable(slot))) {
        hidden.put(heap.variable(slot), code.variableAt(slot).name());
      }
    }
    hidden.forEach(
        (node, name) ->
            fields(node).forEach((field, to) -> variables.put(name.isEmpty() ? field : name, to)));
    for (int slot = 0; slot < heap.variableCount(); slot++) {
      int value = heap.variable(slot);
      String name = value == Value.ABSENT ? "" : nameOf(procedure, slot);
      boolean isDull = value == Value.UNKNOWN || value == Value.OUTSIDE;
      boolean isOwnCell =
          hidden.containsKey(value) && (!code.isVariable(slot) || code.isCell(slot));
      if (!name.isEmpty()
          && !isDull
          && !isOwnCell
          && (Value.isNode(value) || !name.equals(TEMPORARY))) {
        show(name, value);
      }
    }
    int mark = procedure.isEntry() ? heap.variable(machine.markSlot()) : Value.ABSENT;
    return picture(Value.isNode(mark) ? ids[mark] : "");
  }

  private String nameOf(Procedure procedure, int slot) {
    Code code = procedure.code;
    if (slot < Code.FIRST_VARIABLE) {
      return slot == Code.RESULT ? "return" : "";
    }
    if (code.isVariable(slot)) {
      return code.variableAt(slot).isTemporary() ? TEMPORARY : code.variableAt(slot).name();
    }
    if (slot < code.lengthSlot(0)) {
      return code.variables().get(slot - code.argumentSlot(0)).name() + AS_PASSED;
    }
    if (slot < code.slotCount()) {
      return code.variables().get(slot - code.lengthSlot(0)).name() + ".length";
    }
    if (!procedure.isEntry()) {
      return "caller's " + (slot - code.slotCount() + 1);
    }
    if (slot <= machine.markSlot()) {
      return slot == machine.markSlot() ? "" : machine.ghosts.get(slot - code.slotCount());
    }
    return "first " + machine.model.fields.name(slot - machine.neighbourSlot(0)) + OF_MARKED;
  }

  private void show(String name, int value) {
    String unique = name;
    while (variables.containsKey(unique)) {
      unique += "'";
    }
    variables.put(unique, text(value));
  }

  private Picture picture(String marked) {
    List<Picture.Node> nodes = new ArrayList<>();
    for (int node = 0; node < ids.length; node++) {
      if (heap.exists(node) && !hidden.containsKey(node)) {
        String type = machine.model.types.name(heap.type(node));
        String simple =
            type.equals(Model.CELL) ? "pointer" : type.substring(type.lastIndexOf('.') + 1);
        nodes.add(new Picture.Node(ids[node], simple, fields(node)));
      }
    }
    return new Picture(
        variables, nodes, heap.edges().stream().map(this::fold).toList(), Set.of(), marked);
  }

  private Picture.Fold fold(Edge edge) {
    return new Picture.Fold(
        edge.label.name,
        edge.index.exists() ? machine.grammar.indices.describe(edge.index) : "",
        IntStream.range(0, edge.label.rank()).mapToObj(i -> text(edge.tentacle(i))).toList());
  }

  private Map<String, String> fields(int node) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (int field = 0; field < heap.width; field++) {
      String name = machine.model.fields.name(field);
      int value = heap.field(node, field);
      boolean isDull = value == Value.UNKNOWN && !machine.model.shapeFields.get(field);
      if (value != Value.ABSENT && !isDull && !name.startsWith("#")) {
        fields.put(name, text(value));
      }
    }
    return fields;
  }

  private String text(int value) {
    if (Value.isNode(value)) {
      String field = Value.field(value) < 0 ? "" : machine.model.fields.name(Value.field(value));
      String variable = hidden.get(Value.node(value));
      if (variable != null) {
        return "&" + (variable.isEmpty() ? field : variable);
      }
      return field.isEmpty() ? ids[value] : "&" + ids[Value.node(value)] + "." + field;
    }
    return switch (value) {
      case Value.NULL -> Picture.NULL;
      case Value.FREED -> Picture.FREED;
      case Value.UNWRITTEN -> Picture.UNWRITTEN;
      default -> Value.isNumber(value) ? String.valueOf(Value.numberOf(value)) : Picture.UNKNOWN;
    };
  }
}
