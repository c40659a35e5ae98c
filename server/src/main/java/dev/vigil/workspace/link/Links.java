package dev.vigil.workspace.link;

import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.workspace.link.References.Use;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What one C file gets from others. Immutable once made. */
public final class Links {
  public static final Links NONE = new Links();

  /** In a kernel nearly every file can reach every other, so only the closest are followed. */
  private static final int MAX_FILES = 32;

  /**
   * A callee that reaches more instructions than this in its file is not followed out of that file.
   * Each user sees other files from it, so it would have to be analysed anew for each.
   */
  private static final int MAX_PASSED_THROUGH = 600;

  /** Parses a file, or remembers it. */
  @FunctionalInterface
  public interface Loader {
    /** Empty if nothing can be made of it. */
    Optional<ObjectFile> load(Path file);
  }

  /**
   * What was consulted to make some links.
   *
   * @param asked for each file, the names that were looked up on its behalf
   * @param loaded the files that were looked into
   */
  public record Trail(Map<String, Set<String>> asked, List<String> loaded) {}

  private record Want(Use use, Path definer) {}

  final Map<String, Function> functions = new HashMap<>();
  final Map<String, GlobalDefinition> globals = new HashMap<>();
  final Set<ObjectFile> objects = new LinkedHashSet<>();

  /** The file's own weak definitions that give way to others. */
  final Set<String> overridden = new HashSet<>();

  /** The functions that are not followed out of their files, with those. */
  final Map<String, ObjectFile> homes = new HashMap<>();

  /** What linked code uses and the file's own does not, with a file that says what it is. */
  final Map<String, ObjectFile> foreign = new HashMap<>();

  /** Those of the types that the file's own code does not use. */
  final Map<Type, List<Program.Member>> members = new HashMap<>();

  /** Likewise for the names of globals. One that is private to its file stands for none here. */
  final Map<String, Optional<Place>> globalNames = new HashMap<>();

  private final Map<String, Set<String>> asked = new HashMap<>();
  private final NavigableMap<Path, Boolean> couldLoad = new TreeMap<>();

  private Links() {}

  /** Follows what a file needs outwards, one round of calls at a time and near folders first. */
  public static Links of(ObjectFile user, Index index, Loader loader) {
    Links links = new Links();
    Map<Path, Optional<ObjectFile>> loaded = new HashMap<>();
    Set<String> tried = new HashSet<>();
    List<Use> needs = new ArrayList<>(user.needs);
    user.references.values().stream()
        .flatMap(named -> named.uses.stream())
        .filter(use -> links.givesWay(use.symbol(), user, index))
        .forEach(
            use -> {
              needs.add(use);
              links.overridden.add(use.symbol());
            });
    for (List<Want> round = links.wants(needs, user, index); !round.isEmpty(); ) {
      Map<String, List<Want>> bySymbol = new LinkedHashMap<>();
      round.stream()
          .sorted(
              Comparator.comparingInt((Want want) -> Index.distance(user.file, want.definer()))
                  .thenComparing(Want::definer)
                  .thenComparing(want -> want.use().symbol()))
          .forEach(
              want ->
                  bySymbol.computeIfAbsent(want.use().symbol(), _ -> new ArrayList<>()).add(want));
      List<Want> next = new ArrayList<>();
      for (List<Want> alike : bySymbol.values()) {
        Want want = alike.getFirst();
        boolean affordable = loaded.size() < MAX_FILES || loaded.containsKey(want.definer());
        if (affordable && !want.definer().equals(user.file) && tried.add(want.use().symbol())) {
          loaded
              .computeIfAbsent(want.definer(), loader::load)
              .filter(definer -> !(definer.isProgram() && user.isProgram()))
              .filter(definer -> alike.stream().allMatch(each -> satisfies(definer, each.use())))
              .ifPresent(
                  definer ->
                      next.addAll(
                          links.wants(
                              links.take(want.use().symbol(), definer, user, index),
                              definer,
                              index)));
        }
      }
      round = next;
    }
    loaded.forEach((file, object) -> links.couldLoad.put(file, object.isPresent()));
    return links;
  }

  /** The files from which something was taken. */
  public List<ObjectFile> objects() {
    return List.copyOf(objects);
  }

  public Trail trail() {
    return new Trail(asked, couldLoad.keySet().stream().map(Path::toString).toList());
  }

  /** Whether every file that was wanted could be loaded. */
  public boolean isWhole() {
    return !couldLoad.containsValue(false);
  }

  private List<Want> wants(Collection<Use> uses, ObjectFile user, Index index) {
    Set<String> names = asked.computeIfAbsent(user.file.toString(), _ -> new HashSet<>());
    uses.forEach(use -> names.add(use.symbol()));
    return uses.stream()
        .flatMap(
            use -> index.definer(use.symbol(), user.file).map(it -> new Want(use, it)).stream())
        .toList();
  }

  /** Whether the file's definition is a weak one, and another file has a strong one. */
  private boolean givesWay(String symbol, ObjectFile object, Index index) {
    if (!index.isWeak(symbol, object.file)) {
      return false;
    }
    asked.computeIfAbsent(object.file.toString(), _ -> new HashSet<>()).add(symbol);
    return index.definer(symbol, object.file).isPresent();
  }

  private boolean isOwn(String symbol, ObjectFile user) {
    return user.defines(symbol) && !overridden.contains(symbol);
  }

  private static boolean satisfies(ObjectFile definer, Use use) {
    return use.isFunction()
        ? Optional.ofNullable(definer.functions.get(use.symbol())).filter(use::fits).isPresent()
        : definer.globals.containsKey(use.symbol());
  }

  /**
   * Takes a definition with all that it reaches in its file, or else nothing, so that it stays as
   * unknown as it was. Returns what they need of other files.
   */
  private List<Use> take(String root, ObjectFile definer, ObjectFile user, Index index) {
    Set<String> reached = new LinkedHashSet<>(List.of(root));
    List<Use> needs = new ArrayList<>();
    for (Deque<String> work = new ArrayDeque<>(reached); !work.isEmpty(); ) {
      String symbol = work.remove();
      References named = Objects.requireNonNull(definer.references.get(symbol));
      if (!named.isWhole || (!overridden.contains(symbol) && clashes(symbol, definer, user))) {
        return List.of();
      }
      for (Use use : named.uses) {
        if (!definer.references.containsKey(use.symbol())
            || givesWay(use.symbol(), definer, index)) {
          needs.add(use);
        } else if (reached.add(use.symbol())) {
          work.add(use.symbol());
        }
      }
    }
    for (String symbol : reached) {
      if (!isOwn(symbol, user)) {
        functions.computeIfAbsent(symbol, definer.functions::get);
        globals.computeIfAbsent(symbol, definer.globals::get);
      }
    }
    Set<String> declaredByUser = index.definedIn(user.file);
    Stream.concat(reached.stream(), needs.stream().map(Use::symbol))
        .filter(symbol -> !user.mentioned.contains(symbol) && !declaredByUser.contains(symbol))
        .forEach(symbol -> foreign.putIfAbsent(symbol, definer));
    if (objects.add(definer)) {
      adopt(definer.declared, user.declared);
    }
    if (staysAtHome(root, reached, needs, definer)) {
      homes.put(root, definer);
      return List.of();
    }
    needs.removeIf(use -> isOwn(use.symbol(), user));
    return needs;
  }

  private static boolean staysAtHome(
      String root, Set<String> reached, List<Use> needs, ObjectFile definer) {
    String file = definer.file.toString();
    int size = 0;
    for (String symbol : reached) {
      Function function = definer.functions.get(symbol);
      if (function != null && function.origin().file().equals(file)) {
        size += Objects.requireNonNull(definer.references.get(symbol)).instructions;
      }
    }
    boolean hasWeakCallee = needs.stream().anyMatch(use -> definer.defines(use.symbol()));
    return size > MAX_PASSED_THROUGH
        && definer.own.stream().anyMatch(function -> function.symbol().equals(root))
        && definer.isPlain()
        && !hasWeakCallee;
  }

  /** Linked code knows its own types and names best, and the file need not be asked about them. */
  private void adopt(Declared theirs, Declared ours) {
    theirs
        .members()
        .forEach(
            (type, own) -> {
              if (!own.isEmpty() && ours.members().getOrDefault(type, List.of()).isEmpty()) {
                members.putIfAbsent(type, own);
              }
            });
    theirs
        .globals()
        .forEach(
            (name, places) -> {
              if (!ours.globals().containsKey(name)) {
                globalNames.putIfAbsent(name, places.stream().filter(Links::isShared).findFirst());
              }
            });
  }

  private static boolean isShared(Place place) {
    return place.base() instanceof Place.Global global && global.linkage() == Linkage.EXTERNAL;
  }

  /**
   * What a header defines has one symbol in every file that includes it, though macros can make it
   * differ, and each file has its own copy of a variable.
   */
  private boolean clashes(String symbol, ObjectFile definer, ObjectFile user) {
    Function function = definer.functions.get(symbol);
    if (function != null) {
      Function ours = user.functions.getOrDefault(symbol, functions.get(symbol));
      return ours != null && !ours.body().equals(function.body());
    }
    GlobalDefinition theirs = Objects.requireNonNull(definer.globals.get(symbol));
    GlobalDefinition ours = user.globals.getOrDefault(symbol, globals.get(symbol));
    return ours != null
        && !ours.equals(theirs)
        && !theirs.readOnly()
        && theirs.global().linkage() == Linkage.INTERNAL;
  }

  public Program around(Program own) {
    return objects.isEmpty() && overridden.isEmpty() ? own : new LinkedProgram(own, this);
  }

  /** Whether analyses would see the same through both. */
  public boolean isSameAs(Links other) {
    return objects.equals(other.objects)
        && homes.equals(other.homes)
        && foreign.equals(other.foreign)
        && overridden.equals(other.overridden)
        && functions.keySet().equals(other.functions.keySet())
        && globals.keySet().equals(other.globals.keySet());
  }
}
