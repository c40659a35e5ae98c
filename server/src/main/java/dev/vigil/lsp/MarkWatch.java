package dev.vigil.lsp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.vigil.protocol.VigilClient;
import dev.vigil.report.Review.Judgement;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;

/**
 * Applies marks as soon as their files change, and says what they then cover. It polls, since not
 * every editor reports changes on disk.
 */
final class MarkWatch {
  private static final long PERIOD_MILLISECONDS = 400;

  private final VigilClient client;
  private final Reviews reviews;
  private final Publisher publisher;
  private final Executor later;
  private boolean stopped;

  MarkWatch(VigilClient client, Reviews reviews, Publisher publisher, Executor thread) {
    this.client = client;
    this.reviews = reviews;
    this.publisher = publisher;
    this.later = CompletableFuture.delayedExecutor(PERIOD_MILLISECONDS, MILLISECONDS, thread);
    later.execute(this::poll);
  }

  void stop() {
    stopped = true;
  }

  private void poll() {
    if (!stopped) {
      later.execute(this::poll);
      look();
    }
  }

  void look() {
    if (reviews.reloadMarks()) {
      String before = reviews.covered(MarkWatch::isMark);
      publisher.reviewAgain(_ -> true);
      String after = reviews.covered(MarkWatch::isMark);
      if (!after.equals(before)) {
        say("Marks now cover " + after);
      }
    }
  }

  private static boolean isMark(Judgement judgement) {
    return judgement.kind() != Judgement.Kind.SUPPRESSED;
  }

  /** For a mark that the user has just made here. */
  void written(Path mark) {
    reviews.reloadMarks();
    publisher.reviewAgain(_ -> true);
    String covered =
        reviews.covered(judgement -> judgement.source().file().equals(mark.toString()));
    say("The mark " + mark.getFileName() + " covers " + covered);
  }

  private void say(String message) {
    client.showMessage(new MessageParams(MessageType.Info, Inert.line(message)));
  }
}
