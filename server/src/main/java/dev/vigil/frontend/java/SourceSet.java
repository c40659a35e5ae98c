package dev.vigil.frontend.java;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a group of files is compiled, such as the main or the test code of one module.
 *
 * @param name unique in the workspace
 * @param dependencies the names of all the sets whose classes it sees, in class path order
 * @param classPath jars and folders of class files
 * @param level the Java version of its language
 * @param platform the Java version of its platform classes
 * @param jdk an installed JDK of that version, if it is not the one that runs this program
 * @param incomplete whether libraries are known to be missing, so that unresolved names are no news
 * @param isTest whether its classes exist only while tests run
 */
public record SourceSet(
    String name,
    List<String> dependencies,
    List<Path> classPath,
    int level,
    int platform,
    @Nullable Path jdk,
    boolean incomplete,
    boolean isTest) {
  public static final int LATEST_LEVEL = 25;

  /** The latest Java, with no libraries. */
  public static final SourceSet PLAIN =
      new SourceSet("", List.of(), List.of(), LATEST_LEVEL, LATEST_LEVEL, null, false, false);
}
