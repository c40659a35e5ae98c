package dev.vigil.workspace.engine;

import dev.vigil.report.FileResult;
import dev.vigil.workspace.engine.Request.Trust;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Keeps an engine supplied with the open documents, and passes on only results for their current
 * text. When the engine dies, the documents that it was working on become suspects; a suspect that
 * kills the next one is set aside until it is edited or some file is saved. Where the deaths name a
 * function, only that is left out, until a file is saved. Failing that, a document whose deep
 * analyses kill the engine gets the monitors alone for as long.
 *
 * <p>Confined to one thread, on which the listener is called too.
 */
public final class EditorDriver implements AutoCloseable {
  public interface Listener {
    void analysing(String file);

    void analysed(Event.Analysed analysed);

    void linking(boolean running);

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

  /** For each document that has lost its deep analyses, what they did. */
  private final Map<String, String> deepFailures = new HashMap<>();

  /** Those whose deep analyses have seen a death that named no step. */
  private final Set<String> deepSuspects = new HashSet<>();

  private final Casualties casualties = new Casualties(2);
  private final NavigableMap<Long, CompletableFuture<Boolean>> settling = new TreeMap<>();
  private Request.Folders folders = new Request.Folders(List.of(), null);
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

  public void folders(List<String> paths, Optional<CachePlace> cache) {
    folders = new Request.Folders(paths, cache.orElse(null));
    engine.send(folders);
  }

  public void edit(String file, String text) {
    explore(file, text, 0);
  }

  /** Has the text analysed with the state space of the function at a line among the results. */
  public void explore(String file, String text, int line) {
    if (casualties.hasSeenOnlyKills(file) && casualties.pardon(List.of(file))) {
      deepFailures.remove(file);
      engine.send(casualties.request());
    }
    Request.Edit previous = documents.get(file);
    boolean trusted =
        acquitted.remove(file) || previous == null || previous.trust() == Trust.NORMAL;
    Request.Edit edit =
        new Request.Edit(
            file,
            text,
            ++counter,
            trusted ? Trust.NORMAL : Trust.SUSPECT,
            !deepFailures.containsKey(file),
            line);
    documents.put(file, edit);
    deepSuspects.remove(file);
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
    deepFailures.remove(file);
    deepSuspects.remove(file);
    acquitted.remove(file);
    engine.send(new Request.Close(file));
  }

  /** What was set aside gets another chance, since the saved file may have been the cause. */
  public void saved() {
    List<String> maimed = documents.keySet().stream().filter(casualties::hasFatalStep).toList();
    if (casualties.pardon(documents.keySet())) {
      engine.send(casualties.request());
    }
    deepSuspects.clear();
    for (Request.Edit document : List.copyOf(documents.values())) {
      if (deepFailures.remove(document.file()) != null
          || document.trust() == Trust.SET_ASIDE
          || maimed.contains(document.file())) {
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
        if (started.job() == 0 && documents.containsKey(started.file())) {
          listener.analysing(started.file());
        }
      }
      case Event.Analysed analysed -> passOn(analysed);
      case Event.Linking(boolean running) -> listener.linking(running);
      case Event.Settled(long token) -> settle(token);
      case Event.Died died -> recover(died);
      case Event.Ended _,
          Event.Entered _,
          Event.Left _,
          Event.Parsing _,
          Event.Discovered _,
          Event.Solved _ -> {}
    }
  }

  private void passOn(Event.Analysed analysed) {
    FileResult result = analysed.result();
    Request.Edit document = documents.get(result.file());
    if (document != null && document.revision() == analysed.revision()) {
      acquitted.add(result.file());
      String failure = deepFailures.get(result.file());
      listener.analysed(
          failure == null
              ? analysed
              : Event.Analysed.whole(BatchDriver.unverified(result, failure), analysed.revision()));
    }
  }

  private void settle(long token) {
    while (!settling.isEmpty() && settling.firstKey() <= token) {
      settling.pollFirstEntry().getValue().complete(true);
    }
  }

  private void recover(Event.Died death) {
    engine.close();
    listener.linking(false);
    casualties.suspect(death);
    listener.log("The analysis " + death.reason() + "; it was working on " + death.allSuspects());
    if (death.allSuspects().isEmpty()) {
      blamelessDeaths++;
    }
    for (Request.Edit document : List.copyOf(documents.values())) {
      boolean blamed = death.suspects().contains(document.file());
      if (casualties.narrowsDown(document.file(), death)) {
        continue;
      }
      if (hasGivenUp() || (blamed && (death.conclusive() || document.trust() == Trust.SUSPECT))) {
        trust(document, Trust.SET_ASIDE);
        listener.analysed(
            Event.Analysed.whole(BatchDriver.skipped(document.file(), death), document.revision()));
      } else if (blamed) {
        trust(document, Trust.SUSPECT);
      } else if (death.suspects().isEmpty()
          && death.deepSuspects().contains(document.file())
          && !deepSuspects.add(document.file())) {
        deepFailures.put(document.file(), death.reason() + "; save to try again");
        documents.put(document.file(), document.with(document.trust(), false));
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
      recover(Event.Died.blameless("could not start: " + e.getCause()));
      return;
    }
    listenTo(engine);
    engine.send(folders);
    engine.send(casualties.request());
    documents.values().forEach(engine::send);
    changedOnDisk();
  }

  private void trust(Request.Edit document, Trust trust) {
    acquitted.remove(document.file());
    documents.put(document.file(), document.with(trust, document.deep()));
  }

  @Override
  public void close() {
    closed = true;
    engine.close();
    settle(counter);
  }
}
