package dev.vigil.lsp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.WorkDoneProgressNotification;
import org.eclipse.lsp4j.WorkDoneProgressReport;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;

/** Shows the editor's progress indicator, but only for work long enough to notice. */
final class WorkProgress {
  private static final int DELAY_MILLIS = 500;

  private final LanguageClient client;
  private final Executor thread;

  /** Counts the stretches of work, and is the token of the current one. */
  private int stretch;

  private String activity = "";
  private boolean shown;

  WorkProgress(LanguageClient client, Executor thread) {
    this.client = client;
    this.thread = thread;
  }

  /**
   * @param now what is being done; empty when nothing is
   */
  void update(String now) {
    if (now.equals(activity)) {
      return;
    }
    boolean wasIdle = activity.isEmpty();
    activity = now;
    if (wasIdle) {
      int token = stretch;
      CompletableFuture.delayedExecutor(DELAY_MILLIS, MILLISECONDS, thread)
          .execute(() -> create(token));
    } else if (now.isEmpty()) {
      if (shown) {
        send(new WorkDoneProgressEnd());
      }
      shown = false;
      stretch++;
    } else if (shown) {
      WorkDoneProgressReport report = new WorkDoneProgressReport();
      report.setMessage(now);
      send(report);
    }
  }

  private void create(int token) {
    if (token == stretch) {
      var _ =
          client
              .createProgress(new WorkDoneProgressCreateParams(Either.forRight(token)))
              .thenRunAsync(() -> begin(token), thread);
    }
  }

  private void begin(int token) {
    if (token == stretch) {
      WorkDoneProgressBegin begin = new WorkDoneProgressBegin();
      begin.setTitle("Vigil");
      begin.setMessage(activity);
      send(begin);
      shown = true;
    }
  }

  private void send(WorkDoneProgressNotification notification) {
    client.notifyProgress(
        new ProgressParams(Either.forRight(stretch), Either.forLeft(notification)));
  }
}
