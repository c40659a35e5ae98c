package dev.vigil.workspace.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.report.Analysis;
import dev.vigil.report.FileResult;
import dev.vigil.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An engine that dies in the deep analyses must not take the monitors' findings with it. */
class DeepDeathTest {
  @TempDir Path root;

  /**
   * A real one, that seems to crash when a deep analysis has started and a result has been sent.
   */
  private static final class Doomed implements Engine {
    private final Workspace real = new Workspace();
    private final List<String> deep = new ArrayList<>();
    private boolean hasResult;

    @Override
    public void send(Request request) {
      real.send(request);
    }

    @Override
    public Event receive() throws InterruptedException {
      if (hasResult && !deep.isEmpty()) {
        return new Event.Died("crashed", List.of(), deep, List.of());
      }
      Event event = real.receive();
      hasResult |= event instanceof Event.Analysed;
      if (event instanceof Event.Started started && started.job() > 0) {
        deep.add(started.file());
      }
      return event;
    }

    @Override
    public void close() {
      real.close();
    }
  }

  /** A real one, that seems to crash in one analysis of the function {@code guilty}. */
  private static final class Allergic implements Engine {
    private final Workspace real = new Workspace();
    private final Analysis analysis;
    private final String reason;
    private volatile boolean stepByStep;

    Allergic(Analysis analysis) {
      this(analysis, "crashed");
    }

    Allergic(Analysis analysis, String reason) {
      this.analysis = analysis;
      this.reason = reason;
    }

    @Override
    public void send(Request request) {
      if (request instanceof Request.Avoid avoid) {
        stepByStep = !avoid.files().isEmpty();
      }
      real.send(request);
    }

    @Override
    public Event receive() throws InterruptedException {
      Event event = real.receive();
      if (event instanceof Event.Started started
          && !stepByStep
          && (started.job() == 0) == (analysis == Analysis.MONITORS)) {
        return death(started.file(), List.of());
      }
      return event instanceof Event.Entered(Step step, _)
              && step.analysis() == analysis
              && step.symbol().contains("guilty")
          ? death(step.file(), List.of(step))
          : event;
    }

    private Event death(String file, List<Step> steps) {
      return analysis == Analysis.MONITORS
          ? new Event.Died(reason, List.of(file), List.of(), steps)
          : new Event.Died(reason, List.of(), List.of(file), steps);
    }

    @Override
    public void close() {
      real.close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aDeathInOneFunctionCostsThatAlone(Analysis analysis) {
    String text = Project.FAULTY + "int guilty(void) { return 1; }\nint last(void) { return 2; }\n";
    new Project(root).write("a.c", text);
    String verdict = analysis == Analysis.SAFETY ? "guilty unknown" : "guilty safe";

    Run run = Run.json(() -> new Allergic(analysis), root);
    assertThat(run.findings()).containsExactly("a.c:5 double-lock");
    assertThat(
            run.list("functions")
                .map(it -> it.get("name").asText() + " " + it.get("verdict").asText()))
        .contains(verdict, "last safe");
    assertThat(run.list("problems").map(it -> it.get("line") + " " + it.get("message").asText()))
        .singleElement()
        .asString()
        .startsWith("8 ")
        .endsWith("it crashed");

    FileResult shown = lastInTheEditor(() -> new Allergic(analysis), text).result();
    assertThat(shown.findings()).hasSize(1);
    assertThat(
            shown.conclusions().verdicts().stream()
                .map(it -> it.function() + " " + it.kind().label()))
        .contains(verdict, "last safe");
    assertThat(shown.problems()).singleElement().matches(it -> it.message().endsWith("it crashed"));
  }

  @Test
  void onTheCommandLine() {
    new Project(root).write("a.c", Project.FAULTY);
    Run run = Run.json(Doomed::new, root);
    assertThat(run.findings()).containsExactly("a.c:5 double-lock");
    assertThat(run.list("problems").map(problem -> problem.get("message").asText()))
        .containsExactly("only the monitors' findings are known: the deeper analysis crashed");
  }

  private Event.Analysed lastInTheEditor(Supplier<Engine> engines, String... texts) {
    List<Event.Analysed> shown = new CopyOnWriteArrayList<>();
    EditorDriver.Listener listener =
        new EditorDriver.Listener() {
          @Override
          public void analysing(String file) {}

          @Override
          public void analysed(Event.Analysed analysed) {
            shown.add(analysed);
          }

          @Override
          public void linking(boolean running) {}

          @Override
          public void log(String message) {}
        };
    Executor thread = Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    EditorDriver driver = new EditorDriver(engines, thread, listener);
    for (String text : texts) {
      CompletableFuture.completedFuture(driver)
          .thenComposeAsync(
              it -> {
                it.edit(root.resolve("a.c").toString(), text);
                return it.settled();
              },
              thread)
          .join();
    }
    CompletableFuture.runAsync(driver::close, thread).join();
    return shown.getLast();
  }

  @Test
  void inTheEditor() {
    Event.Analysed last = lastInTheEditor(Doomed::new, Project.FAULTY);
    assertThat(last.complete()).isTrue();
    assertThat(last.result().findings()).hasSize(1);
    assertThat(last.result().problems().getFirst().message())
        .endsWith("crashed; save to try again");
  }

  @ParameterizedTest
  @ValueSource(strings = {Event.Died.KILLED, "crashed"})
  void anEditPardonsWhatOnlyKillsHaveHit(String reason) {
    AtomicInteger started = new AtomicInteger();
    Supplier<Engine> engines =
        () ->
            started.incrementAndGet() <= 3
                ? new Allergic(Analysis.SAFETY, reason)
                : new Workspace();
    String text = "int guilty(void) { return 1; }";
    assertThat(lastInTheEditor(engines, text, text + " ").result().problems())
        .hasSize(reason.equals(Event.Died.KILLED) ? 0 : 1);
  }
}
