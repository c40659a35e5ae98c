package dev.vigil.workspace.link;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which files seem to define each name. Immutable. */
public final class Index {
  private final Map<Path, Outline> outlines;
  private final Map<String, List<Path>> definers = new HashMap<>();

  public Index(Map<Path, Outline> outlines) {
    this.outlines = Map.copyOf(outlines);
    outlines.forEach(
        (file, outline) ->
            outline
                .defined()
                .forEach(
                    name -> definers.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(file)));
  }

  public Set<String> definedIn(Path file) {
    Outline outline = outlines.get(file);
    return outline == null ? Set.of() : outline.defined();
  }

  /**
   * The other file whose definition a file means by a name. A strong one beats a weak one. Of
   * several, which must belong to different programs or platforms, the one in the nearest folder
   * counts, and none if two are equally near.
   */
  public Optional<Path> definer(String name, Path user) {
    List<Path> all = definers.get(name);
    if (all == null) {
      return Optional.empty();
    }
    List<Path> others = all.stream().filter(file -> !file.equals(user)).toList();
    List<Path> strong = others.stream().filter(file -> !isWeak(name, file)).toList();
    List<Path> rivals = strong.isEmpty() && !isWeak(name, user) ? others : strong;
    int least = rivals.stream().mapToInt(file -> distance(user, file)).min().orElse(0);
    List<Path> nearest = rivals.stream().filter(file -> distance(user, file) == least).toList();
    return nearest.size() == 1 ? Optional.of(nearest.getFirst()) : Optional.empty();
  }

  boolean isWeak(String name, Path file) {
    Outline outline = outlines.get(file);
    return outline != null && outline.weak().contains(name);
  }

  /** The steps up and down from the folder of one to that of the other. */
  static int distance(Path from, Path to) {
    int common = 0;
    int most = Math.min(from.getNameCount(), to.getNameCount()) - 1;
    while (common < most && from.getName(common).equals(to.getName(common))) {
      common++;
    }
    return from.getNameCount() + to.getNameCount() - 2 - 2 * common;
  }
}
