package dev.vigil.workspace.engine;

import dev.vigil.report.FileResult;
import dev.vigil.workspace.engine.Request.Trust;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Keeps an engine supplied with the open documents, and passes on only results for their current
 * text. When the engine dies, the documents that it was working on become suspects; a suspect that
 * kills the next one is set aside until it is edited or some file is saved.
 *
 * <p>Confined to one thread, on which the listener is called too.
 */
public final class EditorDriver implements AutoCloseable {
  public interface Listener {
    void analysing(String file);

    void analysed(FileResult result);

    void log(String message);
  }

  private final Supplier<Engine> engines;
  private final Executor thread;
  private final Listener listener;
  private final Map<String, Request.Edit> documents = new LinkedHashMap<>();

  /**
   * Analysed without harm. Suspects among them are trusted only from their next edit on, so that
   * files that are fatal only together cannot cause restarts for ever.
   */
  private final Set<String> acquitted = new HashSet<>();

  private final NavigableMap<Long, CompletableFuture<Boolean>> settling = new TreeMap<>();
  private Request.Folders folders = new Request.Folders(List.of());
  private Engine engine;
  private long counter;
  private int blamelessDeaths;
  private boolean closed;

  public EditorDriver(Supplier<Engine> engines, Executor thread, Listener listener) {
    this.engine = engines.get();
    this.engines = engines;
    this.thread = thread;
    this.listener = listener;
    listenTo(engine);
  }

  public void folders(List<String> paths) {
    folders = new Request.Folders(paths);
    engine.send(folders);
  }

  public void edit(String file, String text) {
    Request.Edit previous = documents.get(file);
    boolean trusted =
        acquitted.remove(file) || previous == null || previous.trust() == Trust.NORMAL;
    Request.Edit edit =
        new Request.Edit(file, text, ++counter, trusted ? Trust.NORMAL : Trust.SUSPECT);
    documents.put(file, edit);
    listener.analysing(file);
    boolean hasNoEngine = hasGivenUp();
    blamelessDeaths = 0;
    if (hasNoEngine) {
      restart();
    } else {
      engine.send(edit);
    }
  }

  public void closeDocument(String file) {
    documents.remove(file);
    acquitted.remove(file);
    engine.send(new Request.Close(file));
  }

  /** What was set aside gets another chance, since the saved file may have been the cause. */
  public void saved() {
    for (Request.Edit document : List.copyOf(documents.values())) {
      if (document.trust() == Trust.SET_ASIDE) {
        edit(document.file(), document.text());
      }
    }
    changedOnDisk();
  }

  public void changedOnDisk() {
    engine.send(new Request.Settle(++counter));
  }

  /** Completes when all edits so far, and all changes on disk, have had their results passed on. */
  public CompletableFuture<Boolean> settled() {
    CompletableFuture<Boolean> settled = new CompletableFuture<>();
    changedOnDisk();
    settling.put(counter, settled);
    if (hasGivenUp()) {
      settle(counter);
    }
    return settled;
  }

  private void listenTo(Engine source) {
    Thread.ofPlatform()
        .daemon()
        .name("engine events")
        .start(
            () -> {
              try {
                while (true) {
                  Event event = source.receive();
                  thread.execute(() -> handle(event));
                  if (event instanceof Event.Died) {
                    return;
                  }
                }
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            });
  }

  private void handle(Event event) {
    if (closed) {
      return;
    }
    switch (event) {
      case Event.Started started -> {
        if (documents.containsKey(started.file())) {
          listener.analysing(started.file());
        }
      }
      case Event.Analysed(FileResult result, long revision) -> {
        Request.Edit document = documents.get(result.file());
        if (document != null && document.revision() == revision) {
          acquitted.add(result.file());
          listener.analysed(result);
        }
      }
      case Event.Settled(long token) -> settle(token);
      case Event.Died died -> recover(died);
      case Event.Abandoned _, Event.Discovered _ -> {}
    }
  }

  private void settle(long token) {
    while (!settling.isEmpty() && settling.firstKey() <= token) {
      settling.pollFirstEntry().getValue().complete(true);
    }
  }

  private void recover(Event.Died death) {
    engine.close();
    listener.log("The analysis " + death.reason() + "; it was working on " + death.suspects());
    if (death.suspects().isEmpty()) {
      blamelessDeaths++;
    }
    for (Request.Edit document : List.copyOf(documents.values())) {
      boolean blamed = death.suspects().contains(document.file());
      if (hasGivenUp() || (blamed && document.trust() == Trust.SUSPECT)) {
        trust(document, Trust.SET_ASIDE);
        listener.analysed(BatchDriver.skipped(document.file(), death));
      } else if (blamed) {
        trust(document, Trust.SUSPECT);
      }
    }
    if (hasGivenUp()) {
      settle(counter);
    } else {
      restart();
    }
  }

  private boolean hasGivenUp() {
    return blamelessDeaths >= BatchDriver.MAX_BLAMELESS_DEATHS;
  }

  private void restart() {
    try {
      engine = engines.get();
    } catch (UncheckedIOException e) {
      blamelessDeaths = BatchDriver.MAX_BLAMELESS_DEATHS;
      recover(new Event.Died("could not start: " + e.getCause(), List.of()));
      return;
    }
    listenTo(engine);
    engine.send(folders);
    documents.values().forEach(engine::send);
    changedOnDisk();
  }

  private void trust(Request.Edit document, Trust trust) {
    acquitted.remove(document.file());
    documents.put(
        document.file(),
        new Request.Edit(document.file(), document.text(), document.revision(), trust));
  }

  @Override
  public void close() {
    closed = true;
    engine.close();
  }
}
