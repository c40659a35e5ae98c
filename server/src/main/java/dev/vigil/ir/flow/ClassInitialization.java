package dev.vigil.ir.flow;

import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the first use of a managed program's class sets off, which no instruction shows.
 *
 * @param bodies by a function's symbol
 * @param types of the globals that are defined
 */
public record ClassInitialization(
    Function<String, Optional<Body>> bodies, Function<Place.Global, Optional<Type>> types) {
  private static final String INITIALIZER = ".<clinit>()";
  private static final int MAX_FUNCTIONS = 16;

  /**
   * What a first use does.
   *
   * @param runsCode whether the class or a superclass has initialisers
   * @param assigned the static fields of other classes that those and their nearest callees assign
   */
  public record Effect(boolean runsCode, Set<Place> assigned) {}

  /** The class that must be initialised before an instruction, if any. */
  public static @Nullable String classUsedBy(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Load load -> ownerOf(load.place());
      case Instruction.Store store -> ownerOf(store.place());
      case Instruction.Call(_, Callee.Direct(Signature callee), _, _) -> ownerOf(callee.symbol());
      case Instruction.Allocate(_, Type.Instance type, var count, _, _) when count == null ->
          type.name();
      default -> null;
    };
  }

  private static @Nullable String ownerOf(Place place) {
    return place.base() instanceof Place.Global field && !field.symbol().endsWith(".class")
        ? ownerOf(field.symbol())
        : null;
  }

  /** The class of a static field or a function. */
  public static String ownerOf(String symbol) {
    int end = symbol.indexOf('(');
    return symbol.substring(
        0, Math.max(0, symbol.lastIndexOf('.', end < 0 ? symbol.length() : end)));
  }

  public static String initializerOf(String owner) {
    return owner + INITIALIZER;
  }

  public static Place.Global hidden(String owner, String name) {
    return new Place.Global(owner + "." + name, name, Linkage.INTERNAL);
  }

  /** Empty for a class that has no source. */
  public Optional<String> superclassOf(String owner) {
    return types
        .apply(hidden(owner, "<superclass>"))
        .map(type -> type instanceof Type.Pointer(Type.Instance parent, _) ? parent.name() : "");
  }

  /** A class and its superclasses, which are initialised before it. */
  public Set<String> lineageOf(String owner) {
    return Reachable.from(List.of(owner), type -> superclassOf(type).stream().toList());
  }

  /**
   * Looks through a class's initialisers and their nearest callees.
   *
   * @param started the classes whose initialisers have run, or are running
   */
  public Effect effectOf(String owner, Set<String> started) {
    List<String> roots = initializersFor(owner, started);
    Set<Place> assigned = new LinkedHashSet<>();
    List<String> symbols = new ArrayList<>(roots);
    for (int i = 0; i < Math.min(symbols.size(), MAX_FUNCTIONS); i++) {
      String symbol = symbols.get(i);
      Set<String> next = new LinkedHashSet<>();
      Set<String> used = new LinkedHashSet<>();
      for (Instruction step : bodies.apply(symbol).map(Body::instructions).orElse(List.of())) {
        String other = classUsedBy(step);
        if (other == null) {
          continue;
        }
        used.add(other);
        if (step instanceof Instruction.Call(_, Callee.Direct(Signature callee), _, _)) {
          next.add(callee.symbol());
        } else if (step instanceof Instruction.Store store
            && !other.equals(owner)
            && !symbol.equals(initializerOf(other))) {
          assigned.add(store.place());
        }
      }
      used.forEach(other -> next.addAll(initializersFor(other, started)));
      next.stream()
          .filter(callee -> !symbols.contains(callee))
          .filter(callee -> bodies.apply(callee).isPresent())
          .limit(MAX_FUNCTIONS)
          .forEachOrdered(symbols::add);
    }
    return new Effect(!roots.isEmpty(), assigned);
  }

  private List<String> initializersFor(String owner, Set<String> started) {
    return lineageOf(owner).stream()
        .filter(type -> !started.contains(type))
        .map(ClassInitialization::initializerOf)
        .filter(symbol -> bodies.apply(symbol).isPresent())
        .toList();
  }
}
