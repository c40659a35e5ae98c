package dev.vigil.workspace;

import dev.vigil.report.Solution;
import dev.vigil.workspace.editor.Scheduler;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.engine.Request;
import dev.vigil.workspace.invariants.ProblemRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TransferQueue;
import org.jspecify.annotations.Nullable;

/** The engine itself, in the calling process. */
public final class Workspace implements Engine {
  /** Lowering and analysis recurse as deep as the code nests. Only the part used takes memory. */
  public static final ThreadFactory DEEP_STACKS =
      Thread.ofPlatform().daemon().name("worker-", 1).stackSize(256 << 20).factory();

  private final TransferQueue<Event> events = new LinkedTransferQueue<>();
  private final Supervision supervision = new Supervision(this::announce);

  /** Its idle threads end by themselves. */
  private final Executor workers = Executors.newCachedThreadPool(DEEP_STACKS);

  private final CheckerCache checkers = new CheckerCache(workers);
  private @Nullable BatchRun batch;
  private @Nullable Scheduler scheduler;
  private Set<String> avoided = Set.of();
  private boolean closed;

  /** Starts loading the built-in monitors, which nearly every run needs. */
  public Workspace() {
    var _ = checkers.get(Map.of(), Settings.DEFAULT.budget());
  }

  @Override
  public synchronized void send(Request request) {
    if (closed) {
      return;
    }
    switch (request) {
      case Request.Discover(Request.Options options) -> events.add(batch(options).discover());
      case Request.Check check ->
          batch(check.options()).check(check.files(), check.linked(), avoided);
      case Request.Avoid avoid -> {
        supervision.avoid(avoid);
        avoided = avoid.files();
        Optional.ofNullable(scheduler).ifPresent(it -> it.avoid(avoid.files()));
      }
      case Request.Solve solve -> workers.execute(() -> solve(solve));
      case Request.WarmUp() -> workers.execute(scheduler()::warmUp);
      case Request.Folders(List<String> folders, CachePlace cache) ->
          scheduler().folders(folders.stream().map(Path::of).toList(), Optional.ofNullable(cache));
      case Request.Edit edit -> scheduler().edit(edit);
      case Request.Close(String file) -> scheduler().close(Path.of(file));
      case Request.Settle(long token) -> scheduler().settle(token);
    }
  }

  @Override
  public Event receive() throws InterruptedException {
    return events.take();
  }

  /** The receiver comes back for the second copy only when it has passed on the first. */
  private void announce(Event event) {
    events.add(event);
    try {
      var _ = events.tryTransfer(event, 1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void solve(Request.Solve request) {
    // The search keeps to its own time; the front steps in only if Z3 does not come back.
    int seconds = request.milliseconds() / 1000 * 4 + 30;
    events.add(new Event.Started(request.file(), 0, seconds, Settings.DEFAULT.megabytes(1)));
    Solution solution;
    try {
      solution = ProblemRun.solve(request);
    } catch (RuntimeException | StackOverflowError e) {
      solution = Solution.failed(request.file(), Failures.describeFault(e));
    }
    events.add(new Event.Ended(request.file(), 0));
    events.add(new Event.Solved(solution));
  }

  private BatchRun batch(Request.Options options) {
    if (batch == null || !batch.options.equals(options)) {
      closeBatch();
      batch = new BatchRun(options, checkers, supervision, events::add);
    }
    return batch;
  }

  private void closeBatch() {
    if (batch != null) {
      batch.close();
    }
  }

  private Scheduler scheduler() {
    if (scheduler == null) {
      scheduler = new Scheduler(checkers, supervision, workers, events::add);
    }
    return scheduler;
  }

  @Override
  public synchronized void close() {
    closed = true;
    closeBatch();
    if (scheduler != null) {
      scheduler.close();
    }
    events.add(Event.Died.blameless("was stopped"));
  }
}
