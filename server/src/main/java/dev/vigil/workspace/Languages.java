package dev.vigil.workspace;

import dev.vigil.workspace.java.JavaLanguage;
import java.nio.file.Path;
import java.util.List;

/** Makes the Java side of a project. Apart from its callers, so that C alone never loads JDT. */
final class Languages {
  private Languages() {}

  /**
   * @param root the folder of {@code vigil.json}, or else the folder that the user opened or named
   * @param classPath jars and class folders from the settings; empty if it is to be discovered
   */
  static Language java(Path root, List<Path> classPath) {
    return new JavaLanguage(root, classPath);
  }
}
