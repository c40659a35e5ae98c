package dev.vigil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.report.Assertion;
import dev.vigil.report.Display;
import dev.vigil.report.Solution;
import dev.vigil.report.SolutionReport;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.ProblemDriver;
import dev.vigil.workspace.engine.Request;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Solves invariant problems that are stated in files of their own. */
@Command(
    name = "invariants",
    description = "Finds the invariants of Code2Inv, SyGuS and Horn-clause problems.",
    sortOptions = false)
final class InvariantsCommand implements Callable<Integer> {
  private static final int MAX_SECONDS = 86_400;

  enum Format {
    TEXT,
    JSON
  }

  @Parameters(paramLabel = "VC", arity = "1..*", description = "Files of verification conditions.")
  List<Path> files = List.of();

  @Option(
      names = "--graph",
      paramLabel = "FILE",
      description = "Code2Inv's graph, whose variables and constants a grammar uses.")
  @Nullable Path graph;

  @Option(
      names = "--spec",
      paramLabel = "FILE",
      description = "Code2Inv's spec file. A Python checker that it names is run.")
  @Nullable Path spec;

  @Option(
      names = "--grammar",
      paramLabel = "FILE",
      description = "A grammar that must derive the invariant.")
  @Nullable Path grammar;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to search in each file; default: 10.")
  double timeout = 10;

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  Format format = Format.TEXT;

  private final Console console;
  private final Supplier<Engine> engines;

  InvariantsCommand(Console console, Supplier<Engine> engines) {
    this.console = console;
    this.engines = engines;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (spec != null && grammar != null) {
      console.complain("give --spec or --grammar, not both");
      return VigilCommand.TROUBLE;
    }
    if (!(timeout > 0 && timeout <= MAX_SECONDS)) {
      console.complain("--timeout must be above 0 and at most " + MAX_SECONDS);
      return VigilCommand.TROUBLE;
    }
    List<Solution> solutions = new ArrayList<>();
    Writer out = new OutputStreamWriter(console.out(), UTF_8);
    try (ProblemDriver driver = new ProblemDriver(engines)) {
      for (Path file : files) {
        Solution solution = driver.solve(request(file));
        solutions.add(solution);
        if (solution.isSkipped()) {
          String name = Display.path(solution.file(), console.directory());
          console.complain(
              (solution.error().startsWith(name + ":") ? "" : name + ": ") + solution.error());
        } else if (format == Format.TEXT) {
          out.append(SolutionReport.line(solution, console.directory())).append('\n').flush();
        }
      }
    }
    if (format == Format.JSON) {
      SolutionReport.writeJson(solutions, console.directory(), out);
    }
    out.flush();
    if (solutions.stream().anyMatch(Solution::isSkipped)) {
      return VigilCommand.TROUBLE;
    }
    return solutions.stream().anyMatch(one -> one.answer().verdict() == Assertion.Status.VIOLATED)
        ? VigilCommand.FINDINGS
        : VigilCommand.CLEAN;
  }

  private Request.Solve request(Path file) {
    return new Request.Solve(
        console.directory().toString(),
        console.absolute(file),
        absolute(graph),
        absolute(spec),
        absolute(grammar),
        (int) Math.ceil(timeout * 1000));
  }

  private @Nullable String absolute(@Nullable Path path) {
    return path == null ? null : console.absolute(path);
  }
}
