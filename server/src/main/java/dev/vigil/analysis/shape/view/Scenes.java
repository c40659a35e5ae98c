package dev.vigil.analysis.shape.view;

import dev.vigil.analysis.shape.heap.Value;
import dev.vigil.analysis.shape.run.Code;
import dev.vigil.analysis.shape.run.Counterexample;
import dev.vigil.analysis.shape.run.Exit;
import dev.vigil.analysis.shape.run.Op;
import dev.vigil.analysis.shape.run.Space;
import dev.vigil.analysis.shape.run.State;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Tells a path step by step: where each step stands, what it did, and the heap after it. */
final class Scenes {
  /**
   * @param code the function in which the step stands
   * @param text empty if the step changes nothing that shows
   */
  record Scene(
      State state, Code code, Location location, int depth, String text, Picture picture) {}

  private Scenes() {}

  static List<Scene> of(Counterexample path) {
    State first = path.states().getFirst();
    Code entry = first.procedure.code;
    Location name = entry.function.location();
    List<Scene> scenes = new ArrayList<>();
    scenes.add(new Scene(first, entry, name, 0, "", Painter.of(path.space(), first)));
    int depth = 0;
    for (State state : path.states().subList(1, path.states().size())) {
      Scene before = scenes.getLast();
      Code code = before.state.procedure.code;
      Op op = Objects.requireNonNull(before.state.step());
      Picture picture = Painter.of(path.space(), state);
      boolean enters = state.procedure.id != before.state.procedure.id;
      List<String> sentences = new ArrayList<>();
      String condition = code.condition(op, code.isTaken(before.state.position, state.position));
      if (enters) {
        sentences.add("calls " + state.procedure.code.function.name());
      } else if (state.exit != null) {
        sentences.add(ending(state.exit, picture, path.isConfirmed()));
      } else if (!condition.isEmpty()) {
        sentences.add(condition);
      }
      if (!enters && path.isConfirmed()) {
        boolean isNamed = op.target >= 0 && !code.variableAt(op.target).isTemporary();
        String target = isNamed ? code.variableAt(op.target).name() : "";
        picture =
            withWhatFaded(
                before.picture,
                picture,
                target,
                state.isTerminated(),
                freedBy(op, path.space(), before.state));
        addChanges(before.picture, picture, target, op, sentences);
      }
      scenes.add(
          new Scene(state, code, code.locate(op), depth, String.join("; ", sentences), picture));
      depth += enters ? 1 : 0;
    }
    return scenes;
  }

  /** The step that commits a fault. After a leak, the picture shows what was lost. */
  static Scene ofFault(Space space, Space.Fault fault, Scene before, int depth) {
    State state = fault.state();
    Picture picture = before.picture;
    if (fault.isLeak() && space.concrete && state.successors().length == 1) {
      State after = space.states.get(state.successors()[0]);
      Picture now = Painter.of(space, after);
      picture =
          withWhatFaded(picture, now, "", after.isTerminated(), freedBy(fault.op(), space, state));
    }
    return new Scene(state, state.procedure.code, fault.location(), depth, "", picture);
  }

  /** The id of the object that a step frees; empty if it frees none. */
  private static String freedBy(Op op, Space space, State state) {
    int freed = op.freedSlot() < 0 ? Value.ABSENT : space.heap(state).variable(op.freedSlot());
    int identity =
        Value.isNode(freed)
            ? space.heap(state).field(Value.node(freed), space.machine.identity)
            : Value.ABSENT;
    return identity == Value.ABSENT ? "" : "#" + Value.numberOf(identity);
  }

  private static String ending(Exit exit, Picture picture, boolean concrete) {
    String result = picture.variables().getOrDefault("return", "");
    return switch (exit) {
      case RETURN -> concrete && !result.isEmpty() ? "returns " + picture.name(result) : "returns";
      case THROW, PASS_ON -> "ends with an exception";
      case CRASH -> "crashes";
      case STOP -> "ends the program";
    };
  }

  /** The analysis forgets dead variables and garbage at once, but a reader wants to see them. */
  private static Picture withWhatFaded(
      Picture before, Picture now, String target, boolean ended, String freed) {
    Set<String> faded = new HashSet<>();
    List<Picture.Node> nodes = new ArrayList<>(now.nodes());
    for (Picture.Node node : before.nodes()) {
      boolean isGone = node.id().startsWith("#") && now.node(node.id()).isEmpty();
      if (isGone && !node.id().equals(freed)) {
        nodes.add(node);
        faded.add(node.id());
      }
    }
    Map<String, String> variables = new LinkedHashMap<>(now.variables());
    for (Map.Entry<String, String> old : before.variables().entrySet()) {
      String name = old.getKey();
      boolean isLocal = name.matches("[^ ]+") && !name.startsWith(Painter.TEMPORARY);
      boolean exists =
          !Picture.isNode(old.getValue())
              || nodes.stream().anyMatch(it -> it.id().equals(old.getValue()));
      if (isLocal && !ended && !name.equals(target) && !variables.containsKey(name)) {
        variables.put(name, exists ? old.getValue() : Picture.FREED);
        faded.add(name);
      }
    }
    return new Picture(variables, nodes, now.edges(), faded, now.marked());
  }

  private static void addChanges(
      Picture before, Picture now, String target, Op op, List<String> sentences) {
    now.variables()
        .forEach(
            (name, value) -> {
              boolean changed =
                  !value.equals(before.variables().get(name))
                      && name.matches("[^ (]+")
                      && !name.equals("return")
                      && !value.equals(Picture.FREED);
              if (changed || name.equals(target)) {
                sentences.add(name + " = " + now.name(value));
              }
            });
    List<String> lost = new ArrayList<>();
    for (Picture.Node old : before.nodes()) {
      Picture.Node node = now.node(old.id()).orElse(null);
      if (node == null && op.freedSlot() >= 0) {
        sentences.add("frees " + before.name(old.id()));
      } else if (now.faded().contains(old.id()) && !before.faded().contains(old.id())) {
        lost.add(old.id());
      } else if (node != null) {
        node.fields()
            .forEach(
                (field, value) -> {
                  if (!value.equals(old.fields().get(field)) && !value.equals(Picture.FREED)) {
                    String verb = op.isLoad() ? " is " : " = ";
                    sentences.add(member(now, node, field) + verb + now.name(value));
                  }
                });
      }
    }
    if (!lost.isEmpty()) {
      sentences.add(
          String.join(", ", lost.stream().sorted().toList()) + " can no longer be reached");
    }
  }

  static String member(Picture picture, Picture.Node node, String field) {
    String owner = picture.name(node.id());
    return field.equals("*") ? "*" + owner : owner + "." + field;
  }
}
