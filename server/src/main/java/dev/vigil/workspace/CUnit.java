package dev.vigil.workspace;

import dev.vigil.frontend.Lowered;
import dev.vigil.frontend.c.CFile;
import dev.vigil.workspace.c.CProject;
import dev.vigil.workspace.engine.Event;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A C file that is parsed again, with more include folders, while that finds missing headers. */
final class CUnit implements AutoCloseable {
  private static final Pattern NOT_FOUND = Pattern.compile("'(.+?)' file not found");

  private final CProject project;
  private final Path file;
  private final Function<List<String>, CFile> withFlags;
  private final List<String> flags;
  private final Consumer<Event> events;
  private CFile parsed;
  private boolean hasSearched;
  private List<List<String>> missed = List.of();

  CUnit(
      CProject project,
      Path file,
      List<String> flags,
      Function<List<String>, CFile> withFlags,
      Consumer<Event> events) {
    this.events = events;
    this.project = project;
    this.file = file;
    this.withFlags = withFlags;
    this.flags = new ArrayList<>(flags);
    parsed = withFlags.apply(flags);
  }

  Lowered parse(Map<Path, String> unsaved) {
    missed = new ArrayList<>();
    while (true) {
      Lowered lowered = parseOnce(unsaved);
      List<String> missing = missingHeaders(lowered);
      hasSearched |= !missing.isEmpty();
      missed.add(missing);
      List<String> more = project.flagsToFind(file, missing);
      if (flags.containsAll(more)) {
        return lowered;
      }
      flags.addAll(more);
      parsed.close();
      parsed = withFlags.apply(List.copyOf(flags));
    }
  }

  private Lowered parseOnce(Map<Path, String> unsaved) {
    events.accept(new Event.Parsing(file.toString(), true));
    try {
      return parsed.parse(unsaved);
    } finally {
      events.accept(new Event.Parsing(file.toString(), false));
    }
  }

  /** The headers that each attempt of the last parse did not find. */
  List<List<String>> missed() {
    return missed;
  }

  /** The folders in which a change could change what was found. */
  List<Path> searched() {
    return hasSearched ? project.searchedForHeaders(file) : List.of();
  }

  static List<String> missingHeaders(Lowered lowered) {
    return lowered.problems().stream()
        .map(problem -> NOT_FOUND.matcher(problem.message()))
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .toList();
  }

  @Override
  public void close() {
    parsed.close();
  }
}
