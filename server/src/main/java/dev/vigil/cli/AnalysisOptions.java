package dev.vigil.cli;

import dev.vigil.report.Analysis;
import dev.vigil.report.Detail;
import dev.vigil.workspace.engine.Choices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what is analysed, and how. */
final class AnalysisOptions {
  enum Soundness {
    PRECISE,
    OVERAPPROX,
    UNDERAPPROX,
    INDEFINITE
  }

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "ANALYSIS",
      description = "Any of monitors, safety, invariants and shape; by default all.")
  List<Analysis> only = new ArrayList<>();

  @Option(
      names = "--entry-points",
      split = ",",
      paramLabel = "FUNCTION",
      description = "Report on these functions alone.")
  List<String> entryPoints = new ArrayList<>();

  @Option(
      names = "--whole-program",
      description = "Follow calls into C files that are not named too, as the editor does.")
  boolean wholeProgram;

  @Option(
      names = "--specs-path",
      paramLabel = "FILE",
      description = "Function specs in UC-Crux's JSON; may be repeated.")
  List<Path> specsPaths = new ArrayList<>();

  @Option(
      names = "--soundness",
      paramLabel = "LEVEL",
      description =
          "The specs to trust: precise, overapprox, underapprox or, by default, indefinite.")
  @Nullable Soundness soundness;

  @Option(
      names = "--ltl",
      paramLabel = "FORMULA",
      description = "Replaces the formulas of an Attestor settings file; may be repeated.")
  List<String> formulas = new ArrayList<>();

  @Option(
      names = "--root-path",
      paramLabel = "DIR",
      description = "What the paths in an Attestor settings file are relative to.")
  @Nullable Path rootPath;

  @Option(
      names = "--state-spaces",
      description = "Add state spaces, contracts, counterexamples and phase times to the JSON.")
  boolean stateSpaces;

  Choices choices(Console console, Set<Detail> wanted) {
    Set<Detail> details = new HashSet<>(wanted);
    if (stateSpaces) {
      details.add(Detail.EXPLORATIONS);
    }

    return new Choices(
        Set.copyOf(only),
        Set.copyOf(entryPoints),
        specsPaths.stream().map(console::absolute).toList(),
        soundness == null ? null : soundness.name().toLowerCase(Locale.ROOT),
        List.copyOf(formulas),
        rootPath == null ? null : console.absolute(rootPath),
        wholeProgram,
        details);
  }
}
