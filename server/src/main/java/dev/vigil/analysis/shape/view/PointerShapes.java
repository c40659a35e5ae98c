package dev.vigil.analysis.shape.view;

import dev.vigil.analysis.shape.heap.Heap;
import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.run.Code;
import dev.vigil.analysis.shape.run.Job;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.analysis.shape.run.Op;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.State;
import dev.vigil.ir.Type;
import dev.vigil.report.PointerShape;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Says, for hovers, what each pointer of the entry may point to at each step. */
public final class PointerShapes {
  private static final int MAX_STATES = 5000;
  private static final int END_OF_LINE = 10_000;

  private record Use(Location location, String variable) {}

  private final Space space;
  private final Model model;
  private final Code code;
  private final Map<Use, Set<String>> texts = new LinkedHashMap<>();
  private final Map<List<Integer>, String> known = new HashMap<>();

  private PointerShapes(Space space) {
    this.space = space;
    model = space.machine.model;
    code = model.entry;
  }

  /** None if the space is incomplete, as a description would then leave cases out. */
  public static List<PointerShape> of(Space space) {
    if (space.states.size() > MAX_STATES
        || space.gap().isPresent()
        || !space.machine.job.callerKeepsArguments()) {
      return List.of();
    }
    PointerShapes shapes = new PointerShapes(space);
    space.starts().forEach(shapes::addParameters);
    space.states.stream().filter(state -> state.procedure.isEntry()).forEach(shapes::add);
    List<PointerShape> found = new ArrayList<>();
    shapes.texts.forEach(
        (use, cases) ->
            found.add(new PointerShape(use.location, use.variable, String.join(" or ", cases))));
    return found;
  }

  private void addParameters(State start) {
    Location name = code.function.location();
    Location rest = new Location(name.file(), name.line(), name.column(), name.line(), END_OF_LINE);
    for (int position = 0; position < code.parameterCount(); position++) {
      note(rest, Code.FIRST_VARIABLE + position, start, code.argumentSlot(position));
    }
  }

  private void add(State state) {
    Op op = state.step();
    if (op == null) {
      return;
    }
    for (int slot = Code.FIRST_VARIABLE; code.isVariable(slot); slot++) {
      if (op.reads(slot) || code.isCell(slot)) {
        note(code.locate(op), slot, state, slot);
      } else if (slot == op.target) {
        for (int next : state.successors()) {
          note(code.locate(op), slot, space.states.get(next), slot);
        }
      }
    }
  }

  private void note(Location location, int variable, State state, int slot) {
    String name = code.variableAt(variable).name();
    if (!name.isEmpty()
        && code.variableAt(variable).type() instanceof Type.Pointer pointer
        && model.kinds.isLinked(pointer.target())) {
      String text = known.computeIfAbsent(List.of(state.id, slot), _ -> describe(state, slot));
      if (!text.isEmpty()) {
        Comparator<String> nullFirst = Comparator.comparing(it -> !it.equals("null"));
        texts
            .computeIfAbsent(
                new Use(location, name), _ -> new TreeSet<>(nullFirst.thenComparing(it -> it)))
            .add(text);
      }
    }
  }

  private String describe(State state, int slot) {
    Heap heap = space.heap(state);
    int value = heap.variable(slot);
    if (code.isCell(slot) && Value.isNode(value)) {
      value = heap.field(value, model.fields.find(Model.CELL));
    }
    return switch (value) {
      case Value.ABSENT -> "";
      case Value.NULL -> "null";
      case Value.FREED -> "a pointer to freed memory";
      case Value.UNWRITTEN -> "not set";
      default -> Value.isNode(value) ? describe(heap, Value.node(value)) : "unknown";
    };
  }

  private String describe(Heap heap, int node) {
    for (Job.Shape shape : space.machine.job.shapes()) {
      if (shape.type().equals(model.types.name(heap.type(node)))) {
        if (space.observer.hasShape(heap, node, shape) != Value.TRUE) {
          return "a cell whose links do not form a " + shape.kind().noun;
        }
        String part =
            switch (shape.kind()) {
              case SLL -> "the head";
              case BT -> "the root";
              case DLL, PBT -> "a cell";
            };
        return part + " of a " + shape.kind().noun;
      }
    }
    return "an object";
  }
}
