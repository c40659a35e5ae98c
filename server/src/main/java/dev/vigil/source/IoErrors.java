package dev.vigil.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Words the failures of file operations for users. */
public final class IoErrors {
  private IoErrors() {}

  public static String describe(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case NotDirectoryException _ -> "not a folder";
      default -> String.valueOf(e.getMessage());
    };
  }
}
