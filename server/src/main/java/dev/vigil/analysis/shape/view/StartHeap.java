package dev.vigil.analysis.shape.view;

import dev.vigil.analysis.shape.run.Code;
import dev.vigil.analysis.shape.run.Op;
import dev.vigil.analysis.shape.view.Scenes.Scene;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes out the input of a concrete path, as in "head = #1" and "#1.next = null". */
final class StartHeap {
  private final Picture start;
  private final Code entry;
  private final Map<String, String> values = new LinkedHashMap<>();

  private StartHeap(Scene first) {
    start = first.picture();
    entry = first.code();
  }

  /**
   * @param bindsStepwise whether the first steps set the parameters
   */
  static List<String> describe(List<Scene> scenes, boolean bindsStepwise) {
    StartHeap heap = new StartHeap(scenes.getFirst());
    scenes.stream()
        .limit(1L + (bindsStepwise ? heap.entry.parameterCount() : 0))
        .forEach(scene -> scene.picture().variables().forEach(heap::addVariable));
    heap.start.nodes().forEach(node -> heap.addFields(node, Map.of()));
    // A number is chosen only when it is first read.
    for (int i = 1; i < scenes.size(); i++) {
      Scene before = scenes.get(i - 1);
      Op op = before.state().step();
      for (Picture.Node node : scenes.get(i).picture().nodes()) {
        if (op != null && op.isLoad() && heap.start.node(node.id()).isPresent()) {
          before.picture().node(node.id()).ifPresent(old -> heap.addFields(node, old.fields()));
        }
      }
    }
    List<String> inputs = new ArrayList<>();
    heap.values.forEach((name, value) -> inputs.add(name + " = " + value));
    if (!heap.start.marked().isEmpty()) {
      inputs.add("the marked object is " + heap.start.marked());
    }
    return inputs;
  }

  private void addVariable(String name, String value) {
    boolean isLocal =
        entry.variables().stream()
            .skip(entry.parameterCount())
            .anyMatch(it -> it.name().equals(name));
    if (!isLocal && !value.startsWith("@") && !name.endsWith(Painter.OF_MARKED)) {
      values.putIfAbsent(name.replace(Painter.AS_PASSED, ""), value);
    }
  }

  private void addFields(Picture.Node node, Map<String, String> known) {
    node.fields()
        .forEach(
            (field, value) -> {
              if (!known.containsKey(field) && !value.equals(Picture.UNWRITTEN)) {
                values.putIfAbsent(Scenes.member(start, node, field), start.name(value));
              }
            });
  }
}
