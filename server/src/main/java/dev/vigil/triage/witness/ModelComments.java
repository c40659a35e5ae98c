package dev.vigil.triage.witness;

import dev.vigil.triage.trace.Edge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies to a trace what its sources' model comments and its specification say. */
final class ModelComments {
  private final Map<String, ProgramFile> files;
  private final Specification specification;
  private final Map<String, String> modelFunctions;
  private final Map<String, String> threads = new HashMap<>();

  /**
   * @param files the sources that exist, by the names that edges have for them
   */
  ModelComments(Map<String, ProgramFile> files, Specification specification) {
    this.files = files;
    this.specification = specification;
    this.modelFunctions = new HashMap<>(specification.modelFunctions());
    for (ProgramFile file : files.values()) {
      modelFunctions.putAll(file.modelFunctions);
      threads.putAll(file.threads);
    }
  }

  Edge noted(Edge edge) {
    String note = note(edge);
    return note == null
        ? edge
        : edge.described(new Edge.Note(Tidy.description(note)), edge.warning());
  }

  private @Nullable String note(Edge edge) {
    ProgramFile file = files.get(edge.file());
    if (file == null) {
      return null;
    }
    String onLine = file.notes.get(edge.line());
    if (onLine != null) {
      return onLine;
    }
    for (Map.Entry<String, String> matched : specification.modelFunctions().entrySet()) {
      if (edge.text().contains(matched.getKey())) {
        return matched.getValue();
      }
    }
    return edge.enters() == null ? null : modelFunctions.get(edge.enters());
  }

  boolean hasThreads() {
    return !threads.isEmpty();
  }

  /** Gives each call of a function that starts a thread, with all that it does, to that thread. */
  List<Edge> inThreads(List<Edge> edges) {
    List<Edge> result = new ArrayList<>();
    Deque<String> stack = new ArrayDeque<>(List.of(Edge.MAIN_THREAD));
    for (Edge edge : edges) {
      String started = edge.enters() == null ? null : threads.get(edge.enters());
      if (started != null) {
        stack.push(started);
      }
      result.add(edge.inThread(stack.getFirst()));
      if (edge.leaves() != null && threads.containsKey(edge.leaves()) && stack.size() > 1) {
        stack.pop();
      }
    }
    return result;
  }
}
