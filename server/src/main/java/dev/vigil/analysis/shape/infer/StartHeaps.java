package dev.vigil.analysis.shape.infer;

import static dev.vigil.analysis.shape.input.GraphBuilder.NULL;

import dev.vigil.analysis.shape.infer.Choice.Form;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Graph;
import dev.vigil.analysis.shape.input.GraphBuilder;
import dev.vigil.analysis.shape.input.Predefined;
import dev.vigil.analysis.shape.run.Job;
import dev.vigil.analysis.shape.run.Kinds;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The heaps that a function may start with: each pointer that it is given, directly or through a
 * holder or a global, leads to a structure of its own, unless a clause says otherwise.
 */
public final class StartHeaps {
  private static final Pattern LAST = Pattern.compile("(?i)(.*[._])?(tail|last|end|rear|back)");
  private static final int MAX_HEAPS = 256;
  private static final int HOLDER_DEPTH = 3;

  /**
   * A pointer to a structure.
   *
   * @param holder the node whose field it is; {@link GraphBuilder#NULL} if it is a parameter
   */
  private record Root(String name, int holder, String field, Job.Shape shape) {}

  /** One way that a structure may look. */
  private record Variant(GraphBuilder graph, int first, int last) {}

  private final Model model;
  private final Shapes shapes;
  private final List<Choice> choices;
  private final GraphBuilder holders;
  private final List<Root> roots = new ArrayList<>();
  private final List<String> roaming = new ArrayList<>();
  private final List<String> assumptions = new ArrayList<>();
  private List<GraphBuilder> heaps;

  /** The node of {@code this}, if it is a holder. */
  private int receiver = -1;

  /**
   * @throws BadInput if a choice names no such pointer, or does not fit it
   */
  public StartHeaps(Model model, Shapes shapes, List<Choice> choices, Location function) {
    this.model = model;
    this.shapes = shapes;
    this.choices = choices;
    holders = new GraphBuilder(function);
    for (Variable parameter : model.entry.function.body().parameters()) {
      addPointer(parameter.name(), parameter.type(), NULL, parameter.name(), 0);
    }
    if (!model.globals.isEmpty()) {
      int globals = holders.node(Model.GLOBALS);
      holders.variable(Job.GLOBALS, globals);
      model.globals.forEach((name, place) -> addPointer(name, place.type(), globals, name, 0));
    }
    choices.stream()
        .filter(it -> it.form() != Form.ANY)
        .forEach(it -> root(it.name(), it.location()));
    heaps = List.of(holders);
    List<Root> separate = roots.stream().filter(root -> leader(root).isEmpty()).toList();
    for (Root root : separate) {
      addStructure(root);
      if (heaps.size() > MAX_HEAPS) {
        throw new BadInput(
            function,
            "it is given too many structures; narrow some, as in 'ltl assume %s: nonempty;'"
                .formatted(root.name));
      }
    }
    if (separate.size() > 1) {
      assumptions.add(
          String.join(" and ", separate.stream().map(Root::name).toList()) + " share no cell");
    }
  }

  public List<Graph> graphs() {
    return heaps.stream().map(heap -> heap.build(List.of())).toList();
  }

  public List<String> roaming() {
    return roaming;
  }

  public List<String> assumptions() {
    return assumptions;
  }

  private void addPointer(String name, Type type, int holder, String field, int depth) {
    if (!(type instanceof Type.Pointer pointer) || !model.kinds.tracksPointer(type)) {
      return;
    }
    Type target = pointer.target();
    Optional<Job.Shape> shape = shapes.of(target);
    if (shape.isPresent()) {
      roots.add(new Root(name, holder, field, shape.get()));
    } else if (depth < HOLDER_DEPTH && !model.kinds.isLinked(target)) {
      int node =
          holders.node(target instanceof Type.Pointer ? Model.CELL : model.kinds.nameOf(target));
      link(holders, holder, field, node);
      if (name.equals("this")) {
        receiver = node;
      } else {
        assumptions.add(name + " is not null");
      }
      addPointer("*" + name, target, node, Model.CELL, depth + 1);
      for (Kinds.Field member : model.kinds.fields(target)) {
        String path = name.equals("this") ? member.name() : name + "." + member.name();
        addPointer(path, member.type(), node, member.name(), depth + 1);
      }
    }
  }

  private static void link(GraphBuilder graph, int holder, String field, int target) {
    if (holder == NULL) {
      graph.variable(field, target);
    } else {
      graph.field(holder, field, target);
    }
  }

  private Root root(String name, Location place) {
    return roots.stream()
        .filter(root -> root.name.equals(name) || root.name.equals("*" + name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInput(
                    place,
                    "'" + name + "' is no pointer to a list or tree that the function is given"));
  }

  private Optional<Choice> choiceFor(Root root) {
    return choices.stream()
        .filter(it -> root.name.equals(it.name()) || root.name.equals("*" + it.name()))
        .findFirst();
  }

  private Form formOf(Root root) {
    boolean isReceiver = root.name.equals("this");
    Form usual = isReceiver ? Form.NONEMPTY : Form.ANY;
    if (model.entry.function.name().endsWith(".<init>")
        && (isReceiver || root.holder == receiver)) {
      usual = isReceiver ? Form.CELL : Form.NULL;
    }
    return choiceFor(root).map(Choice::form).filter(form -> form != Form.ANY).orElse(usual);
  }

  /** The root whose structure this one points into. Beside a list, a "tail" is its last cell. */
  private Optional<Root> leader(Root root) {
    Choice choice = choiceFor(root).orElse(null);
    if (choice == null) {
      return root.holder == NULL || !LAST.matcher(root.field).matches() || !isList(root)
          ? Optional.empty()
          : roots.stream()
              .filter(other -> other.holder == root.holder && other.shape.equals(root.shape))
              .filter(other -> !LAST.matcher(other.field).matches())
              .findFirst();
    }
    if (choice.other().isEmpty()) {
      return Optional.empty();
    }
    Root leader = root(choice.other(), choice.location());
    boolean fits = choice.form() == Form.INSIDE ? root.holder == NULL : isList(root);
    if (!fits
        || !leader.shape.equals(root.shape)
        || choiceFor(leader).filter(it -> !it.other().isEmpty()).isPresent()) {
      throw new BadInput(
          choice.location(),
          "'in' needs a parameter and 'last of' a list, each with a structure of the same type");
    }
    return Optional.of(leader);
  }

  private static boolean isList(Root root) {
    return root.shape.kind() == Predefined.SLL || root.shape.kind() == Predefined.DLL;
  }

  private void addStructure(Root root) {
    List<Root> followers =
        roots.stream().filter(it -> leader(it).equals(Optional.of(root))).toList();
    List<Root> inside = followers.stream().filter(it -> formOf(it) == Form.INSIDE).toList();
    Form form = formOf(root) == Form.ANY && !inside.isEmpty() ? Form.NONEMPTY : formOf(root);
    if (form == Form.CYCLIC && !isList(root)) {
      throw new BadInput(choiceFor(root).orElseThrow().location(), "only a list can be cyclic");
    }
    List<GraphBuilder> larger = new ArrayList<>();
    for (GraphBuilder heap : heaps) {
      for (Variant variant : variants(heap, root.shape, form, followers.size() > inside.size())) {
        link(variant.graph, root.holder, root.field, variant.first);
        followers.forEach(
            it ->
                link(
                    variant.graph,
                    it.holder,
                    it.field,
                    inside.contains(it) ? variant.first : variant.last));
        larger.add(variant.graph);
      }
    }
    heaps = larger;
    assumptions.add(root.name + " is " + describe(root.shape, form));
    for (Root follower : followers) {
      String which = inside.contains(follower) ? "a" : "the last";
      assumptions.add(follower.name + " is " + which + " cell of " + root.name);
    }
    inside.forEach(it -> roaming.add(it.name));
  }

  private static String describe(Job.Shape shape, Form form) {
    String whole = shape.kind().noun + " (" + String.join(", ", shape.fields()) + ")";
    return switch (form) {
      case NULL -> "null";
      case CELL -> "a single cell";
      case CYCLIC -> "a cyclic " + whole;
      case NONEMPTY -> "a " + whole;
      default -> "null or a " + whole;
    };
  }

  private static List<Variant> variants(
      GraphBuilder heap, Job.Shape shape, Form form, boolean showsLast) {
    List<Variant> variants = new ArrayList<>();
    if (form == Form.ANY || form == Form.NULL) {
      variants.add(new Variant(heap.copy(), NULL, NULL));
    }
    boolean hasTwoEnds = shape.kind() == Predefined.DLL || showsLast;
    if (form == Form.CELL || (hasTwoEnds && form != Form.NULL)) {
      GraphBuilder graph = heap.copy();
      int cell = graph.node(shape.type());
      shape.fields().forEach(field -> graph.field(cell, field, form == Form.CYCLIC ? cell : NULL));
      variants.add(new Variant(graph, cell, cell));
    }
    if (form != Form.CELL && form != Form.NULL) {
      variants.add(folded(heap.copy(), shape, form == Form.CYCLIC, hasTwoEnds));
    }
    return variants;
  }

  private static Variant folded(
      GraphBuilder graph, Job.Shape shape, boolean cyclic, boolean hasTwoEnds) {
    int first = graph.node(shape.type());
    int last = hasTwoEnds ? graph.node(shape.type()) : NULL;
    int after = cyclic ? first : NULL;
    graph.edge(
        shape.nonterminal(),
        switch (shape.kind()) {
          case SLL -> List.of(first, hasTwoEnds ? last : after);
          case DLL -> List.of(cyclic ? last : NULL, first, last, after);
          case BT -> List.of(first, NULL);
          case PBT -> List.of(first);
        });
    if (shape.kind() == Predefined.SLL && hasTwoEnds) {
      graph.field(last, shape.fields().getFirst(), after);
    }
    return new Variant(graph, first, last);
  }
}
