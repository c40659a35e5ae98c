package dev.vigil.frontend.java;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.internal.compiler.CompilationResult;

/**
 * An error in a file.
 *
 * @param message for a missing type, its name
 */
record CompileError(Kind kind, Location location, String message) {
  private static final int MAX_NAMES = 5;

  /**
   * Errors in how a file is named or laid out, or in what modules would allow, which change nothing
   * of what its code does.
   */
  private static final Set<Integer> HARMLESS =
      Set.of(
          IProblem.PublicClassMustMatchFileName,
          IProblem.PackageIsNotExpectedPackage,
          IProblem.SealedPermittedTypeOutsideOfPackage);

  enum Kind {
    /** A syntax error, or a failure to lower. */
    CERTAIN,
    MISSING_IMPORT,
    MISSING_TYPE,
    /** What a missing library or a generated member may well have caused. */
    RESOLUTION
  }

  /** The errors that JDT recorded from the given index on. */
  static List<CategorizedProblem> recorded(CompilationResult result, int from) {
    return Jdt.list(result.problems).subList(from, result.problemCount).stream()
        .filter(problem -> problem != null && problem.isError())
        .filter(problem -> !HARMLESS.contains(problem.getID()))
        .toList();
  }

  /**
   * @param syntaxErrors the offsets of the errors that the parser reported
   */
  static CompileError of(
      CategorizedProblem problem, Location location, List<Integer> syntaxErrors) {
    return switch (problem.getID()) {
      case IProblem.ImportNotFound ->
          new CompileError(Kind.MISSING_IMPORT, location, problem.getArguments()[0]);
      case IProblem.UndefinedType ->
          new CompileError(Kind.MISSING_TYPE, location, problem.getArguments()[0]);
      default ->
          new CompileError(
              syntaxErrors.contains(problem.getSourceStart()) ? Kind.CERTAIN : Kind.RESOLUTION,
              location,
              // Captures are numbered by what was resolved before.
              problem.getMessage().replaceAll("capture#\\d+-of", "capture of"));
    };
  }

  CompileError movedBy(int lines) {
    Location at = location;
    return new CompileError(
        kind,
        new Location(
            at.file(), at.line() + lines, at.column(), at.endLine() + lines, at.endColumn()),
        message);
  }

  /**
   * What to tell the user of a file's errors. Missing types are one problem, which stands for all
   * that follows from them.
   *
   * @param gapsAreKnown whether the user has been told of missing libraries already
   */
  static List<Problem> report(
      Collection<CompileError> errors, boolean gapsAreKnown, boolean hasGeneratedMembers) {
    List<CompileError> sorted =
        errors.stream()
            .distinct()
            .sorted(
                Comparator.comparingInt((CompileError error) -> error.location.line())
                    .thenComparingInt(error -> error.location.column()))
            .toList();
    List<CompileError> missing =
        ofKind(sorted, Kind.MISSING_IMPORT).stream().filter(error -> !error.isLombok()).toList();
    if (missing.isEmpty() && !hasGeneratedMembers) {
      missing = ofKind(sorted, Kind.MISSING_TYPE);
    }
    boolean isExplained = gapsAreKnown || hasGeneratedMembers || !missing.isEmpty();
    List<Problem> problems = new ArrayList<>();
    if (!missing.isEmpty() && !gapsAreKnown) {
      problems.add(new Problem(missing.getFirst().location, describeMissing(missing)));
    }
    for (CompileError error : sorted) {
      if (error.kind == Kind.CERTAIN || (error.kind == Kind.RESOLUTION && !isExplained)) {
        problems.add(new Problem(error.location, error.message));
      }
    }
    return problems;
  }

  private boolean isLombok() {
    return (message + ".").startsWith("lombok.");
  }

  private static List<CompileError> ofKind(List<CompileError> errors, Kind kind) {
    return errors.stream().filter(error -> error.kind == kind).toList();
  }

  private static String describeMissing(List<CompileError> missing) {
    List<String> names = missing.stream().map(CompileError::message).distinct().toList();
    return "cannot find "
        + names.stream().limit(MAX_NAMES).collect(Collectors.joining(", "))
        + (names.size() > MAX_NAMES ? " and " + (names.size() - MAX_NAMES) + " more" : "")
        + "; calls into missing code are treated as unknown";
  }
}
