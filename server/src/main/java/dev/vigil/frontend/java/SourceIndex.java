package dev.vigil.frontend.java;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which file declares which top-level type. Where several declare the same name, each has a rank,
 * which its symbols carry as a prefix such as {@code #2.}.
 */
final class SourceIndex {
  private final Map<Path, SourceFile> files = new HashMap<>();
  private final Map<String, List<Path>> filesByType = new HashMap<>();
  private final Map<String, Set<String>> packagesBySet = new HashMap<>();
  private final Set<String> setsWithDuplicates = new HashSet<>();
  private final Set<String> setsWithLombok = new HashSet<>();

  SourceIndex(Collection<SourceFile> all) {
    for (SourceFile file : all.stream().sorted(Comparator.comparing(f -> f.path)).toList()) {
      String set = file.set.name();
      files.put(file.path, file);
      for (String type : file.typeNames) {
        List<Path> others = filesByType.computeIfAbsent(type, _ -> new ArrayList<>(1));
        if (!setsWithDuplicates.contains(set)
            && others.stream().anyMatch(other -> file(other).set.name().equals(set))) {
          setsWithDuplicates.add(set);
        }
        others.add(file.path);
      }
      Libraries.addPackage(
          file.outline.packageName(), packagesBySet.computeIfAbsent(set, _ -> new HashSet<>()));
      if (file.outline.usesLombok()) {
        setsWithLombok.add(set);
      }
    }
  }

  Collection<SourceFile> files() {
    return files.values();
  }

  @Nullable SourceFile find(Path path) {
    return files.get(path);
  }

  SourceFile file(Path path) {
    SourceFile file = files.get(path);
    if (file == null) {
      throw new IllegalArgumentException(path + " is not a source of the workspace");
    }
    return file;
  }

  /** Takes a new version of a file, unless that would change the index. */
  boolean replace(SourceFile file) {
    SourceFile old = files.get(file.path);
    boolean fits =
        old != null
            && old.set.equals(file.set)
            && old.typeNames.equals(file.typeNames)
            && old.outline.packageName().equals(file.outline.packageName())
            && old.outline.usesLombok() == file.outline.usesLombok();
    if (fits) {
      files.put(file.path, file);
    }
    return fits;
  }

  List<Path> declaring(String topLevelType) {
    return filesByType.getOrDefault(topLevelType, List.of());
  }

  Set<String> packages(String set) {
    return packagesBySet.getOrDefault(set, Set.of());
  }

  boolean hasDuplicates(SourceSet set) {
    return setsWithDuplicates.contains(set.name());
  }

  boolean usesLombok(SourceSet set) {
    return setsWithLombok.contains(set.name())
        || set.dependencies().stream().anyMatch(setsWithLombok::contains);
  }

  String uniqueName(String topLevelType, Path file) {
    List<Path> all = declaring(topLevelType);
    int rank = all.size() < 2 ? -1 : all.indexOf(file);
    return rank < 0 ? topLevelType : "#" + rank + "." + topLevelType;
  }

  static String withoutRank(String name) {
    return name.startsWith("#") ? name.substring(name.indexOf('.') + 1) : name;
  }

  /** The file that holds a class, method or field. */
  @Nullable SourceFile owner(String symbol) {
    String name = withoutRank(symbol) + ".";
    int rank = symbol.startsWith("#") ? Integer.parseInt(symbol, 1, symbol.indexOf('.'), 10) : 0;
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      List<Path> all = declaring(name.substring(0, dot));
      if (rank < all.size() && symbol.startsWith("#") == all.size() > 1) {
        return files.get(all.get(rank));
      }
    }
    return null;
  }
}
