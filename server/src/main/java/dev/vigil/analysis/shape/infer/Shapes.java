package dev.vigil.analysis.shape.infer;

import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Definition;
import dev.vigil.analysis.shape.input.Predefined;
import dev.vigil.analysis.shape.input.Renaming;
import dev.vigil.analysis.shape.run.Job;
import dev.vigil.analysis.shape.run.Kinds;
import dev.vigil.analysis.shape.run.Model;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks a predefined grammar for each type that points to itself, by its fields. */
public final class Shapes {
  private static final Pattern BACKWARD = Pattern.compile("(?i)prev|pred|prior|back|before|blink");
  private static final Pattern UPWARD = Pattern.compile("(?i)parent|father|^up$");
  private static final Pattern SIDEWAYS = Pattern.compile("(?i)left|right|child|^[lr]$");
  private static final int HOLDER_DEPTH = 2;

  private final Kinds types;
  private final Map<String, Job.Shape> shapes = new LinkedHashMap<>();
  private final List<Definition> grammar = new ArrayList<>();

  /**
   * @param prefersLists whether two links whose names say nothing are a list's, not a tree's
   * @throws BadInput if a choice does not fit its type
   */
  public Shapes(Program program, Function entry, List<Choice> choices, boolean prefersLists) {
    types = new Kinds(program, List.of(), false);
    for (Choice choice : choices) {
      if (choice.kind() != null) {
        choose(typeOf(choice, entry, program), choice, choice.kind());
      }
    }
    Set<Type> candidates = walkedIn(program);
    // A C file may pass on a library's linked struct, such as a FILE, without walking it.
    if (candidates.isEmpty() || program.implicitException().isPresent()) {
      entry.body().variables().forEach(variable -> addHeld(variable.type(), 0, candidates));
    }
    for (Type type : candidates) {
      if (!shapes.containsKey(types.nameOf(type))) {
        guess(types.links(type), prefersLists)
            .ifPresent(kind -> add(type, kind, ordered(types.links(type), kind)));
      }
    }
  }

  public List<Job.Shape> list() {
    return List.copyOf(shapes.values());
  }

  public List<Definition> grammar() {
    return grammar;
  }

  Optional<Job.Shape> of(Type type) {
    return Optional.ofNullable(shapes.get(types.nameOf(type)));
  }

  private Set<Type> walkedIn(Program program) {
    Set<Type> walked = new LinkedHashSet<>();
    program.functions().stream()
        .flatMap(function -> function.body().instructions().stream())
        .flatMap(Shapes::places)
        .filter(it -> it.type() instanceof Type.Pointer to && to.target().equals(Model.ownerOf(it)))
        .forEach(place -> walked.add(Model.ownerOf(place)));
    return walked;
  }

  private static Stream<Place> places(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Load load -> Stream.of(load.place());
      case Instruction.Store store -> Stream.of(store.place());
      default -> Stream.empty();
    };
  }

  private void addHeld(Type type, int depth, Set<Type> found) {
    if (type instanceof Type.Pointer pointer) {
      addHeld(pointer.target(), depth, found);
    } else if (!types.links(type).isEmpty()) {
      found.add(type);
    } else if (depth < HOLDER_DEPTH) {
      types.fields(type).forEach(field -> addHeld(field.type(), depth + 1, found));
    }
  }

  private static Optional<Predefined> guess(List<String> links, boolean prefersLists) {
    return Optional.ofNullable(
        switch (links.size()) {
          case 1 -> Predefined.SLL;
          case 2 ->
              has(links, BACKWARD) || (prefersLists && !has(links, SIDEWAYS))
                  ? Predefined.DLL
                  : Predefined.BT;
          case 3 -> has(links, UPWARD) ? Predefined.PBT : null;
          default -> null;
        });
  }

  /** In the order of the grammar, which has the link back last. */
  private static List<String> ordered(List<String> links, Predefined kind) {
    Pattern back = kind == Predefined.DLL ? BACKWARD : UPWARD;
    List<String> ordered = new ArrayList<>(links);
    ordered.sort((a, b) -> Boolean.compare(back.matcher(a).find(), back.matcher(b).find()));
    return ordered;
  }

  private static boolean has(List<String> links, Pattern name) {
    return links.stream().anyMatch(link -> name.matcher(link).find());
  }

  private void choose(Type type, Choice choice, Predefined named) {
    List<String> links = types.links(type);
    boolean hasParent = named == Predefined.BT && choice.fields().isEmpty() && links.size() == 3;
    Predefined kind = hasParent ? Predefined.PBT : named;
    List<String> fields = choice.fields().isEmpty() ? ordered(links, kind) : choice.fields();
    if (fields.size() != kind.fields().size() || !links.containsAll(fields)) {
      throw new BadInput(
          choice.location(),
          "name the fields that make %s a %s, as in %s(%s); its links are: %s"
              .formatted(
                  types.nameOf(type),
                  kind.noun,
                  kind.shape(),
                  String.join(", ", kind.fields()),
                  links.isEmpty() ? "none" : String.join(", ", links)));
    }
    Job.Shape earlier = shapes.get(types.nameOf(type));
    if (earlier == null) {
      add(type, kind, fields);
    } else if (earlier.kind() != kind || !earlier.fields().equals(fields)) {
      throw new BadInput(choice.location(), earlier.type() + " has been given another shape");
    }
  }

  private void add(Type type, Predefined kind, List<String> fields) {
    long earlier = shapes.values().stream().filter(shape -> shape.kind() == kind).count();
    String suffix = earlier == 0 ? "" : String.valueOf(earlier + 1);
    String name = types.nameOf(type);
    Map<String, String> renamed = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      renamed.put(kind.fields().get(i), fields.get(i));
    }
    Renaming renaming = new Renaming(Map.of(kind.type, name), Map.of(kind.type, renamed));
    kind.definitions(suffix).forEach(definition -> grammar.add(renaming.apply(definition)));
    shapes.put(name, new Job.Shape(kind, kind.nonterminal + suffix, name, fields));
  }

  /** What a choice's pointer leads to in the end. */
  private Type typeOf(Choice choice, Function entry, Program program) {
    List<String> path = List.of(choice.name().replace("*", "").split("\\."));
    Map<String, Type> visible = new HashMap<>();
    for (Variable variable : entry.body().variables().reversed()) {
      visible.put(variable.name(), variable.type());
    }
    Optional<Type> type =
        Optional.ofNullable(visible.get(path.getFirst()))
            .or(() -> member(visible.getOrDefault("this", Type.VOID), path.getFirst()))
            .or(() -> program.globalNamed(path.getFirst()).map(Place::type));
    for (String field : path.subList(1, path.size())) {
      type = type.flatMap(owner -> member(owner, field));
    }
    return type.map(Shapes::pointee)
        .orElseThrow(
            () -> new BadInput(choice.location(), "there is no '" + choice.name() + "' here"));
  }

  private Optional<Type> member(Type owner, String name) {
    return types.fields(pointee(owner)).stream()
        .filter(field -> field.name().equals(name))
        .map(Kinds.Field::type)
        .findFirst();
  }

  private static Type pointee(Type type) {
    return type instanceof Type.Pointer pointer ? pointee(pointer.target()) : type;
  }
}
