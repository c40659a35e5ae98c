package dev.vigil.workspace;

import dev.vigil.report.FileResult;
import dev.vigil.source.IoErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Words exceptions for users. */
public final class Failures {
  private Failures() {}

  /** A fault of Vigil's own costs one file, and leaves its stack trace in the log. */
  public static FileResult skipped(Path file, Throwable failure) {
    if (failure instanceof UncheckedIOException) {
      return FileResult.skipped(file.toString(), String.valueOf(failure.getMessage()));
    }
    if (failure instanceof IOException e) {
      return FileResult.skipped(file.toString(), IoErrors.describe(e));
    }
    return FileResult.skipped(file.toString(), describeFault(failure));
  }

  public static String describeFault(Throwable failure) {
    if (failure instanceof StackOverflowError) {
      return "the code is nested too deeply";
    }
    failure.printStackTrace(System.err);
    return "internal error: " + failure;
  }
}
