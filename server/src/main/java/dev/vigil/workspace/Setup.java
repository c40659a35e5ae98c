package dev.vigil.workspace;

import dev.vigil.source.FileKind;
import dev.vigil.source.Problem;
import dev.vigil.workspace.engine.Event;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What applies to the files of one folder.
 *
 * @param root the folder of the settings, or else the one that the user opened or named
 * @param checkerTexts the user's monitors and specs; one with the name of neither is in UC-Crux's
 *     JSON
 * @param errors faults in the settings, and checker files that cannot be read
 * @param top the outermost folder of the project
 * @param inputs the files and folders, present or not, on which all this depends
 */
public record Setup(
    Path root,
    Path top,
    Settings settings,
    Map<Path, String> checkerTexts,
    List<Problem> errors,
    Set<Path> inputs) {

  public static Setup plain(Path root) {
    return new Setup(root, root, Settings.DEFAULT, Map.of(), List.of(), Set.of());
  }

  public boolean excludes(Path path) {
    return settings.exclusions().cover(root, path);
  }

  /** Whether a file is one of the project's that is compiled only as a part of others. */
  boolean ownsHeader(String file) {
    Path path = Path.of(file);
    return FileKind.of(path) != FileKind.C && path.startsWith(top) && !excludes(path);
  }

  public Event.Preferences preferences() {
    Path own = Configuration.jsonSpecsIn(root);
    return new Event.Preferences(
        settings.verdictHints(),
        settings.specs().paths().stream().findFirst().orElse(own).toString(),
        own.resolveSibling("generated" + FileKind.SPEC_ENDING).toString());
  }
}
