package dev.vigil.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vigil.Project;
import dev.vigil.analysis.Budget;
import dev.vigil.analysis.Supervisor;
import dev.vigil.analysis.monitor.MonitorAnalysis;
import dev.vigil.frontend.c.CFile;
import dev.vigil.frontend.c.Clang;
import dev.vigil.report.Analysis;
import dev.vigil.report.Finding;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults that the engine survives. For those that it does not, see {@code DeepDeathTest}. */
class SupervisionTest {
  @TempDir Path root;

  /** Runs the monitors, with a fault in place of their work on one callee. */
  private List<String> problemsWith(
      Consumer<Cancellation> fault, Duration limit, Cancellation outer) throws Exception {
    Path file =
        new Project(root)
            .write(
                "a.c",
                "void guilty(void) {}\n"
                    + Project.c("guilty();", Project.LOCK, Project.LOCK, Project.UNLOCK));
    Supervisor real = new Supervision(_ -> {}).of("a.c", Analysis.MONITORS, limit, outer);
    Supervisor faulty =
        (function, work) ->
            function.name().equals("guilty")
                ? real.attempt(function, fault)
                : Supervisor.none(Cancellation.NEVER).attempt(function, work);
    MonitorAnalysis analysis =
        new CheckerCache(Runnable::run).get(Map.of(), Budget.DEFAULT).join().analysis();
    try (CFile parsed = new CFile(Clang.load(), file, root, List.of(), false)) {
      MonitorAnalysis.Result result =
          analysis.check(parsed.parse(Map.of()).program(), _ -> false, Cancellation.NEVER, faulty);
      assertThat(result.findings()).extracting(Finding::rule).containsExactly("double-lock");
      return result.problems().stream().map(Problem::message).toList();
    }
  }

  private static void spin(Cancellation timer) {
    while (true) {
      timer.check();
    }
  }

  @Test
  void anExceptionCostsOneFunction() throws Exception {
    assertThat(
            problemsWith(
                _ -> {
                  throw new IllegalStateException("planted");
                },
                Duration.ofDays(1),
                Cancellation.NEVER))
        .containsExactly(
            "not checked by the monitors: internal error: java.lang.IllegalStateException: planted");
  }

  @Test
  void soDoesAStackOverflow() throws Exception {
    assertThat(
            problemsWith(
                _ -> {
                  throw new StackOverflowError();
                },
                Duration.ofDays(1),
                Cancellation.NEVER))
        .containsExactly("not checked by the monitors: the code is nested too deeply");
  }

  @Test
  void soDoesARunaway() throws Exception {
    assertThat(problemsWith(SupervisionTest::spin, Duration.ZERO, Cancellation.NEVER))
        .containsExactly("not checked by the monitors: it took longer than 0 s (budgets.seconds)");
  }

  @Test
  void anEditIsNoFault() {
    assertThatThrownBy(() -> problemsWith(SupervisionTest::spin, Duration.ofDays(1), () -> true))
        .isInstanceOf(CancellationException.class);
  }
}
