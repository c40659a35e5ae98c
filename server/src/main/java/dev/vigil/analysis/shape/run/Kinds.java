package dev.vigil.analysis.shape.run;

import dev.vigil.analysis.shape.input.Graph;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which types and fields are modelled: those that grammars and heaps name, and the types that hold
 * pointers to them. All else is data that the analysis knows nothing about.
 */
public final class Kinds {
  /** A field of a type, with the names of nested members joined by dots. */
  public record Field(String name, Type type) {}

  private static final int MAX_HOLDER_DEPTH = 4;

  private final Program program;
  private final boolean takesAnyLinkedType;
  private final Map<String, Set<String>> written = new HashMap<>();
  private final Map<Type, Boolean> tracked = new HashMap<>();
  private final Map<Type, List<Field>> fields = new HashMap<>();

  /**
   * @param takesAnyLinkedType whether a type that points to itself counts without being named
   */
  public Kinds(Program program, List<Graph> graphs, boolean takesAnyLinkedType) {
    this.program = program;
    this.takesAnyLinkedType = takesAnyLinkedType;
    for (Graph graph : graphs) {
      graph.types().forEach(type -> written.computeIfAbsent(type, _ -> new HashSet<>()));
      for (Graph.Selector selector : graph.selectors()) {
        String type = graph.types().get(selector.origin());
        written.computeIfAbsent(type, _ -> new HashSet<>()).add(selector.label());
      }
    }
  }

  /** The name that heaps give a class or struct; empty for any other type. */
  public String nameOf(Type type) {
    return switch (type) {
      case Type.Aggregate aggregate -> nameOf(aggregate.name());
      case Type.Instance instance -> nameOf(instance.name());
      default -> "";
    };
  }

  /** Users' files may leave out the package. */
  private String nameOf(String qualified) {
    String full = qualified.replace('$', '.');
    String simple = full.substring(full.lastIndexOf('.') + 1);
    return takesAnyLinkedType && !written.containsKey(full) && written.containsKey(simple)
        ? simple
        : full;
  }

  /** Whether objects of this type are nodes. */
  public boolean tracks(Type type) {
    return tracks(type, 0);
  }

  public boolean tracksPointer(Type type) {
    return type instanceof Type.Pointer pointer && tracks(pointer.target());
  }

  /** Whether it is one of those that make up a shape, and not a mere holder. */
  public boolean isLinked(Type type) {
    if (type instanceof Type.Instance instance
        && instance.supertypes().stream().anyMatch(name -> written.containsKey(nameOf(name)))) {
      return true;
    }
    return written.containsKey(nameOf(type)) || (takesAnyLinkedType && !links(type).isEmpty());
  }

  /** Whether abstract heaps have this field. A shape's pointer back to its holder is left out. */
  public boolean tracksField(Type owner, Field field) {
    return written.getOrDefault(nameOf(owner), Set.of()).contains(field.name)
        || (field.type instanceof Type.Pointer pointer
            && (isLinked(owner) ? isLinked(pointer.target()) : tracks(pointer.target())));
  }

  /** The fields that point to the type itself. */
  public List<String> links(Type owner) {
    return fields(owner).stream()
        .filter(
            it -> it.type instanceof Type.Pointer to && nameOf(to.target()).equals(nameOf(owner)))
        .map(Field::name)
        .toList();
  }

  public List<Field> fields(Type owner) {
    List<Field> known = fields.get(owner);
    if (known == null) {
      known = new ArrayList<>();
      for (Program.Member member : program.members(owner)) {
        String name = pathOf(member.steps());
        if (member.type() instanceof Type.Aggregate) {
          for (Field inner : fields(member.type())) {
            known.add(new Field(name.isEmpty() ? inner.name : name + "." + inner.name, inner.type));
          }
        } else {
          known.add(new Field(name, member.type()));
        }
      }
      fields.put(owner, known);
    }
    return known;
  }

  public static String pathOf(List<Place.Step> steps) {
    return steps.stream()
        .map(step -> step instanceof Place.Field field ? field.name() : "[]")
        .filter(name -> !name.isEmpty())
        .collect(Collectors.joining("."));
  }

  private boolean tracks(Type type, int depth) {
    if (type instanceof Type.Pointer pointer) {
      return tracks(pointer.target(), depth);
    }
    Boolean known = tracked.get(type);
    if (known == null) {
      tracked.put(type, false);
      known =
          isLinked(type)
              || (depth < MAX_HOLDER_DEPTH
                  && fields(type).stream().anyMatch(field -> tracks(field.type, depth + 1)));
      tracked.put(type, known);
    }
    return known;
  }
}
