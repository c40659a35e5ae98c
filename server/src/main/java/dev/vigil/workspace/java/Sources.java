package dev.vigil.workspace.java;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/**
 * A source set as a build file describes it.
 *
 * @param roots folders of sources; the deepest root around a file decides its set
 * @param dependencies the names of other sets
 * @param level the language level, if it is stated
 * @param platform the version of the platform classes, if it is stated
 */
record Sources(
    String name,
    List<Path> roots,
    List<String> dependencies,
    List<Path> libraries,
    OptionalInt level,
    OptionalInt platform,
    boolean incomplete,
    boolean isTest) {
  static String name(Path module, String kind) {
    return module + ":" + kind;
  }
}
