package dev.vigil.workspace;

import dev.vigil.report.FileResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** Words exceptions for users. */
final class Failures {
  private Failures() {}

  static String describe(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case NotDirectoryException _ -> "not a folder";
      default -> String.valueOf(e.getMessage());
    };
  }

  /** A fault of Vigil's own costs one file, and leaves its stack trace in the log. */
  static FileResult skipped(Path file, Throwable failure) {
    if (failure instanceof UncheckedIOException) {
      return FileResult.skipped(file.toString(), String.valueOf(failure.getMessage()));
    }
    if (failure instanceof IOException e) {
      return FileResult.skipped(file.toString(), describe(e));
    }
    return FileResult.skipped(file.toString(), describeFault(failure));
  }

  static String describeFault(Throwable failure) {
    if (failure instanceof StackOverflowError) {
      return "the code is nested too deeply";
    }
    failure.printStackTrace(System.err);
    return "internal error: " + failure;
  }
}
