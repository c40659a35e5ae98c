package dev.vigil.workspace.editor;

/**
 * Keeps a long session's memory level. The serial collector grows its old generation rather than
 * collect it, so old parses would pile up until the heap is full. For one thread.
 */
final class HeapSweeper {
  private static final long SLACK_BYTES = 256L << 20;

  private long liveBytes;

  /** Call when nobody is waiting, as it stops every thread for a moment. */
  void sweepIfGrown() {
    if (usedBytes() > 2 * liveBytes + SLACK_BYTES) {
      System.gc();
      liveBytes = usedBytes();
    }
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
