package dev.vigil.workspace.engine;

import dev.vigil.report.Analysis;
import dev.vigil.report.Detail;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is to be analysed and how, beyond what the settings say. Paths are absolute.
 *
 * @param analyses replace those of the settings, unless there are none
 * @param entryPoints the functions to report on; empty for all
 * @param specsPaths UC-Crux JSON files, besides those of the settings
 * @param soundness replaces that of the settings
 * @param formulas replace those of an Attestor settings file, unless there are none
 * @param rootPath what the paths in an Attestor settings file are relative to; null to search
 * @param wholeProgram whether C files are linked with all of their project, not just each other
 */
public record Choices(
    Set<Analysis> analyses,
    Set<String> entryPoints,
    List<String> specsPaths,
    @Nullable String soundness,
    List<String> formulas,
    @Nullable String rootPath,
    boolean wholeProgram,
    Set<Detail> details) {
  public static final Choices EDITOR =
      new Choices(
          Set.of(),
          Set.of(),
          List.of(),
          null,
          List.of(),
          null,
          true,
          Set.of(Detail.OFFERS, Detail.POINTER_SHAPES));

  public boolean wants(String function) {
    return entryPoints.isEmpty() || entryPoints.contains(function);
  }
}
