package dev.vigil.triage.mark;

import dev.vigil.source.IoErrors;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the marks that apply in a folder: those of it and of every folder above. It reads each file
 * once, so it is replaced when it {@link #isStale}. For one thread.
 */
public final class MarkStore {
  /** The marks that can be read, and what is wrong with the others. */
  public record Found(Marks marks, List<Problem> errors) {}

  private record Contents(List<Mark> marks, List<Problem> errors, String stamp) {}

  private final Map<Path, Contents> projects = new HashMap<>();
  private final Map<Set<Path>, Found> found = new HashMap<>();

  public Found in(List<Path> folders) {
    Set<Path> withMarks = new LinkedHashSet<>();
    for (Path folder : folders) {
      for (Path above = folder; above != null; above = above.getParent()) {
        if (!contents(above).stamp().isEmpty()) {
          withMarks.add(above);
        }
      }
    }
    if (!found.containsKey(withMarks)) {
      List<Mark> marks = new ArrayList<>();
      List<Problem> errors = new ArrayList<>();
      for (Path project : withMarks) {
        marks.addAll(contents(project).marks());
        errors.addAll(contents(project).errors());
      }
      found.put(withMarks, new Found(new Marks(marks), errors));
    }
    return Objects.requireNonNull(found.get(withMarks));
  }

  /** Whether a mark was written, changed or deleted in a folder that has been looked at. */
  public boolean isStale() {
    return projects.entrySet().stream()
        .anyMatch(each -> !stamp(new MarkFolder(each.getKey())).equals(each.getValue().stamp()));
  }

  private Contents contents(Path project) {
    Contents contents = projects.get(project);
    if (contents == null) {
      contents = read(new MarkFolder(project));
      projects.put(project, contents);
    }
    return contents;
  }

  private static Contents read(MarkFolder folder) {
    Contents contents = new Contents(new ArrayList<>(), new ArrayList<>(), stamp(folder));
    try {
      for (Path file : folder.files()) {
        try {
          contents.marks().add(Mark.read(file));
        } catch (BrokenMark e) {
          String message = "this mark is not applied: " + e.problem().message();
          contents.errors().add(new Problem(e.problem().location(), message));
        }
      }
    } catch (IOException e) {
      Location place = Location.at(folder.path().toString(), 1, 1);
      contents.errors().add(new Problem(place, "marks cannot be read: " + IoErrors.describe(e)));
    }
    return contents;
  }

  /** Empty if there is no mark. */
  private static String stamp(MarkFolder folder) {
    StringBuilder stamp = new StringBuilder();
    try {
      for (Path file : folder.files()) {
        stamp.append(file);
        if (Files.exists(file)) {
          BasicFileAttributes state = Files.readAttributes(file, BasicFileAttributes.class);
          stamp.append(state.lastModifiedTime()).append(state.size()).append(state.fileKey());
        }
      }
    } catch (IOException e) {
      stamp.append(e);
    }
    return stamp.toString();
  }
}
