package dev.vigil.workspace.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        return new Event.Died("crashed", List.of(), deep);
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

  @Test
  void onTheCommandLine() {
    new Project(root).write("a.c", Project.FAULTY);
    Run run = Run.json(Doomed::new, root);
    assertThat(run.findings()).containsExactly("a.c:5 double-lock");
    assertThat(run.list("problems").map(problem -> problem.get("message").asText()))
        .containsExactly("only the monitors' findings are known: the deeper analysis crashed");
  }

  @Test
  void inTheEditor() {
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
    EditorDriver driver = new EditorDriver(Doomed::new, thread, listener);
    CompletableFuture.completedFuture(driver)
        .thenComposeAsync(
            it -> {
              it.edit(root.resolve("a.c").toString(), Project.FAULTY);
              return it.settled();
            },
            thread)
        .thenRunAsync(driver::close, thread)
        .join();
    Event.Analysed last = shown.getLast();
    assertThat(last.complete()).isTrue();
    assertThat(last.result().findings()).hasSize(1);
    assertThat(last.result().problems().getFirst().message())
        .endsWith("crashed; save to try again");
  }
}
