package dev.vigil.workspace.java;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What reading the build files turned up besides source sets. */
final class Remarks {
  private static final int MAX_NAMES = 20;

  /** The build files that were read or looked for. */
  final Set<Path> files = new HashSet<>();

  final List<Problem> errors = new ArrayList<>();
  private final SortedSet<String> missing = new TreeSet<>();
  private @Nullable Path firstToMiss;

  void error(Path file, int line, int column, String message) {
    Location location = Location.at(file.toString(), Math.max(1, line), Math.max(1, column));
    errors.add(new Problem(location, message));
  }

  void missing(Path buildFile, String dependency) {
    missing.add(dependency);
    if (firstToMiss == null) {
      firstToMiss = buildFile;
    }
  }

  /** One note for all that is missing. */
  List<Problem> notes() {
    if (firstToMiss == null) {
      return List.of();
    }
    String message =
        "dependencies not found: "
            + missing.stream().limit(MAX_NAMES).collect(Collectors.joining(", "))
            + (missing.size() > MAX_NAMES ? " and " + (missing.size() - MAX_NAMES) + " more" : "")
            + ". Calls into them are treated as unknown. Build the project once to download them,"
            + " or give the class path in vigil.json";
    return List.of(new Problem(Location.at(firstToMiss.toString(), 1, 1), message));
  }
}
