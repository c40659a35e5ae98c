package dev.vigil.workspace.invariants;

import dev.vigil.analysis.invariant.grammar.Checker;
import dev.vigil.analysis.invariant.grammar.CheckerProver;
import dev.vigil.analysis.invariant.grammar.Grammar;
import dev.vigil.analysis.invariant.grammar.GrammarProver;
import dev.vigil.analysis.invariant.grammar.Graph;
import dev.vigil.analysis.invariant.problem.ConditionFile;
import dev.vigil.analysis.invariant.problem.Prover;
import dev.vigil.report.Display;
import dev.vigil.report.Solution;
import dev.vigil.source.JsonFile;
import dev.vigil.source.MalformedText;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.engine.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Solves one file of {@code vigil invariants}. */
public final class ProblemRun {
  private static final Pattern BUILT_IN_CHECKER =
      Pattern.compile("(code2inv\\.prog_generator\\.)?checkers\\.(c|chc)_inv_checker");

  /** An input that cannot be used, in words that name it. */
  private static final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unusable(String message) {
      super(message);
    }
  }

  /**
   * Code2Inv's spec file.
   *
   * @param folders those that its names are relative to
   */
  private record SpecFile(Path grammar, String checker, boolean ssa, List<Path> folders) {}

  private final Request.Solve request;
  private final Path file;
  private final Duration timeout;

  private ProblemRun(Request.Solve request) {
    this.request = request;
    this.file = Path.of(request.file());
    this.timeout = Duration.ofMillis(request.milliseconds());
  }

  public static Solution solve(Request.Solve request) {
    long start = System.nanoTime();
    try {
      Solution.Answer answer = new ProblemRun(request).answer();
      long milliseconds = Duration.ofNanos(System.nanoTime() - start).toMillis();
      return new Solution(request.file(), answer, "", milliseconds / 1000.0);
    } catch (Unusable e) {
      return Solution.failed(request.file(), String.valueOf(e.getMessage()));
    }
  }

  private Solution.Answer answer() {
    SpecFile spec = path(request.spec()).map(this::specFile).orElse(null);
    Path grammarFile = spec != null ? spec.grammar() : path(request.grammar()).orElse(null);
    Grammar grammar = grammarFile == null ? null : read(grammarFile, Grammar::parse);
    if (spec != null && grammar != null && !BUILT_IN_CHECKER.matcher(spec.checker()).matches()) {
      return withChecker(spec, grammar);
    }
    ConditionFile conditions = read(file, ConditionFile::new);
    Graph graph = graph(spec != null && spec.ssa());
    if (spec == null
        && graph != null
        && Collections.disjoint(graph.variables(), conditions.names())) {
      // With no spec file to say so, the names show that they are those of copies.
      graph = graph(true);
    }
    try {
      return grammar == null
          ? Prover.solve(conditions, timeout)
          : GrammarProver.solve(conditions, grammar, graph, timeout);
    } catch (MalformedText e) {
      throw unusable(e.in(file));
    }
  }

  private Solution.Answer withChecker(SpecFile spec, Grammar grammar) {
    Graph graph = graph(spec.ssa());
    if (graph == null && grammar.variables().isEmpty()) {
      throw new Unusable("name the variables with --graph, or in a rule for 'var'");
    }
    var _ = read(file, text -> text);
    try (PythonChecker checker = new PythonChecker(file, timeout)) {
      checker.load(spec.checker(), spec.folders());
      return CheckerProver.solve(
          checker,
          grammar,
          graph != null ? graph : new Graph(grammar.variables(), List.of()),
          timeout);
    } catch (Checker.Failure e) {
      throw new Unusable("the checker " + spec.checker() + ": " + e.getMessage());
    }
  }

  private @Nullable Graph graph(boolean ssa) {
    Path path = path(request.graph()).orElse(null);
    if (path == null) {
      return null;
    }
    JsonFile json = read(path, text -> JsonFile.parse(path, text));
    if (!json.problems().isEmpty()) {
      throw unusable(json.problems().getFirst());
    }
    if (!json.root().path("nodes").isObject()) {
      throw unusable(json.problem("/nodes", "a graph must have an object named \"nodes\""));
    }
    return Graph.of(json.root().get("nodes"), ssa);
  }

  /** Code2Inv keeps its spec files one folder below what their names are relative to. */
  private SpecFile specFile(Path path) {
    List<Path> folders =
        Stream.of(
                path.resolveSibling(".."),
                path.resolveSibling("."),
                Path.of(request.directory()),
                path.resolveSibling("../../.."))
            .map(Path::normalize)
            .toList();
    return read(
        path,
        text -> {
          List<String> lines = (text + "\n\n\n").lines().map(String::strip).toList();
          if (lines.get(0).isEmpty() || !lines.get(1).matches("\\w+(\\.\\w+)*")) {
            throw new MalformedText(
                lines.get(0).isEmpty() ? 1 : 2,
                "expected a grammar file on line 1, and a checker module on line 2");
          }
          if (!lines.get(2).matches("(?i)(ssa)?")) {
            throw new MalformedText(3, "expected 'ssa' or nothing");
          }
          Path grammar =
              folders.stream()
                  .map(folder -> folder.resolve(lines.get(0).replace("\0", "")))
                  .filter(Files::isRegularFile)
                  .findFirst()
                  .orElseThrow(
                      () -> new MalformedText(1, "cannot find the grammar " + lines.get(0)));
          return new SpecFile(grammar, lines.get(1), !lines.get(2).isEmpty(), folders);
        });
  }

  private <T> T read(Path path, java.util.function.Function<String, T> parser) {
    try {
      return parser.apply(SourceText.withPlainSpaces(SourceText.read(path)));
    } catch (IOException e) {
      throw new Unusable(
          shown(path.toString())
              + (e instanceof NoSuchFileException ? ": no such file" : ": cannot be read"));
    } catch (MalformedText e) {
      throw unusable(e.in(path));
    }
  }

  private static Optional<Path> path(@Nullable String name) {
    return Optional.ofNullable(name).map(Path::of);
  }

  private Unusable unusable(Problem problem) {
    return new Unusable(
        shown(problem.location().file())
            + ":"
            + problem.location().line()
            + ": "
            + problem.message());
  }

  private String shown(String path) {
    return Display.path(path, Path.of(request.directory()));
  }
}
