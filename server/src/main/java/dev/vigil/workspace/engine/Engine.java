package dev.vigil.workspace.engine;

/** The workspace and its analyses, in this process or another. */
public interface Engine extends AutoCloseable {
  /** Returns without waiting for the work. Requests are taken up in order. */
  void send(Request request);

  /** Waits for the next event. None follows {@link Event.Died}, which closing also causes. */
  Event receive() throws InterruptedException;

  /** Stops all work, and leaves no process or temporary file behind. */
  @Override
  void close();
}
