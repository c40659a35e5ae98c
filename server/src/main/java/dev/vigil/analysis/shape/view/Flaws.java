package dev.vigil.analysis.shape.view;

import dev.vigil.analysis.shape.input.Predefined;
import dev.vigil.analysis.shape.run.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says why a concrete heap is not a list or tree. */
final class Flaws {
  /**
   * @param culprits the nodes to look at
   */
  record Flaw(String text, List<String> culprits) {}

  private final Map<String, Picture.Node> nodes = new HashMap<>();
  private final List<String> order = new ArrayList<>();
  private final List<String> forward;
  private final Optional<String> backward;

  private Flaws(Picture picture, Job.Shape shape) {
    List<String> fields = shape.fields();
    boolean linksBack = shape.kind() == Predefined.DLL || shape.kind() == Predefined.PBT;
    forward = linksBack ? fields.subList(0, fields.size() - 1) : fields;
    backward = linksBack ? Optional.of(fields.getLast()) : Optional.empty();
    for (Picture.Node node : picture.nodes()) {
      if (node.id().startsWith("#") && node.fields().keySet().containsAll(fields)) {
        nodes.put(node.id(), node);
        order.add(node.id());
      }
    }
    order.sort(Comparator.comparingInt(id -> Integer.parseInt(id.substring(1))));
  }

  /**
   * @param picture of just what the formula looks at
   */
  static Optional<Flaw> find(Picture picture, Job.Shape shape) {
    Flaws flaws = new Flaws(picture, shape);
    return flaws
        .badPointer(shape.fields())
        .or(flaws::cycle)
        .or(flaws::sharing)
        .or(flaws::wrongBackLink)
        .or(flaws::pieces);
  }

  private Optional<Flaw> badPointer(List<String> fields) {
    for (String id : order) {
      for (String field : fields) {
        if (target(id, field).equals(Picture.FREED)) {
          return flaw(id + "." + field + " points to freed memory", id);
        } else if (target(id, field).equals(Picture.UNWRITTEN)) {
          return flaw(id + "." + field + " was never set", id);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Flaw> cycle() {
    for (String id : order) {
      List<String> path = new ArrayList<>(List.of(id));
      if (leadsBack(path, new ArrayList<>())) {
        String text = "the links run in a cycle, " + String.join(" → ", path) + " → " + id;
        return Optional.of(new Flaw(text, path));
      }
    }
    return Optional.empty();
  }

  private boolean leadsBack(List<String> path, List<String> seen) {
    String last = path.getLast();
    for (String field : forward) {
      String next = target(last, field);
      if (next.equals(path.getFirst())) {
        return true;
      }
      if (nodes.containsKey(next) && !seen.contains(next)) {
        seen.add(next);
        path.add(next);
        if (leadsBack(path, seen)) {
          return true;
        }
        path.removeLast();
      }
    }
    return false;
  }

  private Optional<Flaw> sharing() {
    for (String id : order) {
      List<String> links = linksTo(id);
      if (links.size() > 1) {
        return flaw(links.get(0) + " and " + links.get(1) + " both point to " + id, id);
      }
    }
    return Optional.empty();
  }

  private Optional<Flaw> wrongBackLink() {
    for (String id : backward.isPresent() ? order : List.<String>of()) {
      String actual = target(id, backward.orElseThrow());
      String link = id + "." + backward.orElseThrow() + " is " + actual;
      for (String from : linksTo(id)) {
        String owner = from.substring(0, from.indexOf('.'));
        if (!actual.equals(owner)) {
          return flaw(from + " is " + id + ", but " + link, owner, id);
        }
      }
      if (linksTo(id).isEmpty() && !actual.equals(Picture.NULL)) {
        return flaw(link + ", which does not point back to it", id, actual);
      }
    }
    return Optional.empty();
  }

  private Optional<Flaw> pieces() {
    List<String> heads = order.stream().filter(id -> linksTo(id).isEmpty()).toList();
    if (heads.size() > 1) {
      String text =
          "it is in " + heads.size() + " pieces, which start at " + String.join(" and ", heads);
      return Optional.of(new Flaw(text, heads));
    }
    return order.size() > 1
        ? Optional.empty()
        : flaw(order.isEmpty() ? "no object is left" : "it has only one object");
  }

  private List<String> linksTo(String id) {
    List<String> links = new ArrayList<>();
    for (String from : order) {
      forward.stream()
          .filter(field -> target(from, field).equals(id))
          .forEach(field -> links.add(from + "." + field));
    }
    return links;
  }

  private String target(String id, String field) {
    Picture.Node node = nodes.get(id);
    return node == null ? "" : node.fields().getOrDefault(field, "");
  }

  private static Optional<Flaw> flaw(String text, String... culprits) {
    return Optional.of(new Flaw(text, List.of(culprits)));
  }
}
