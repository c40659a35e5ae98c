package dev.vigil.workspace.c;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.workspace.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Guesses for a folder of C that no compilation database covers.
 *
 * @param project the folder and those above it that belong to its project, the nearest first
 * @param build the build that could make a database
 */
record PlainFolder(List<Path> project, List<String> arguments, Optional<Build> build) {
  /** How many folders to try, counting a file's own, where nothing marks a project's top. */
  private static final int UNMARKED_DEPTH = 3;

  private static final List<String> TOP_MARKERS = List.of(".git", "vigil.json");
  private static final List<String> SOURCE_FOLDERS = List.of("src", "source", "test", "tests");
  private static final List<String> INCLUDE_FOLDERS = List.of("include", "includes", "inc");
  private static final String KERNEL = "Kbuild";

  record Build(Path file, String command) {
    String advice() {
      return "to make one, run `" + command + "` in " + Folders.of(file);
    }
  }

  /**
   * @param root the folder that the user opened or named
   */
  static PlainFolder guess(Path folder, Path root) {
    List<Path> above = Folders.upFrom(folder).toList();
    Optional<Path> marked =
        above.stream().filter(each -> Folders.hasAny(each, TOP_MARKERS)).findFirst();
    Path top = marked.orElseGet(() -> unmarkedTop(folder.startsWith(root) ? root : folder));
    List<Path> project = above.subList(0, above.indexOf(top) + 1);
    List<Path> near =
        marked.isPresent()
            ? project
            : above.stream().limit(Math.max(UNMARKED_DEPTH, project.size())).toList();

    List<String> arguments = new ArrayList<>();
    near.stream()
        .flatMap(each -> INCLUDE_FOLDERS.stream().map(each::resolve))
        .filter(Files::isDirectory)
        .forEach(headers -> arguments.add("-I" + headers));
    near.forEach(headers -> arguments.addAll(lastResort(headers)));
    // Subfolders have build files of their own, so the outermost one is the project's.
    Optional<Build> build =
        (marked.isPresent() ? project : above)
            .reversed().stream().flatMap(each -> build(each).stream()).findFirst();
    return new PlainFolder(
        project.stream().filter(each -> !holdsEverything(each)).toList(),
        List.copyOf(arguments),
        build);
  }

  /** Such a folder comes after the system's, so that a project's own time.h hides nothing. */
  static List<String> lastResort(Path headers) {
    return List.of("-idirafter", headers.toString());
  }

  private static Path unmarkedTop(Path root) {
    return SOURCE_FOLDERS.contains(Folders.name(root)) ? Folders.of(root) : root;
  }

  static boolean holdsEverything(Path folder) {
    return folder.getParent() == null
        || Path.of(System.getProperty("user.home")).startsWith(folder);
  }

  private static Optional<Build> build(Path folder) {
    return Stream.of(
            new Build(folder.resolve(KERNEL), "make compile_commands.json"),
            new Build(
                folder.resolve("CMakeLists.txt"),
                "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"),
            new Build(folder.resolve("meson.build"), "meson setup build"))
        .filter(build -> Files.exists(build.file()))
        .filter(build -> !build.file().endsWith(KERNEL) || Files.exists(folder.resolve("Kconfig")))
        .findFirst();
  }

  /** None in a kernel, where a header of the right name is most likely another processor's. */
  List<Path> searchedForHeaders() {
    return build.filter(known -> known.file().endsWith(KERNEL)).isPresent() ? List.of() : project;
  }

  String hint() {
    return "no compile_commands.json covers this file, so its flags are guessed; "
        + build
            .map(Build::advice)
            .orElse("make one with `bear -- make`, or give flags in vigil.json");
  }

  Optional<Problem> note() {
    return build.map(
        known ->
            new Problem(
                Location.at(known.file().toString(), 1, 1),
                "there is no compile_commands.json, so flags are guessed; " + known.advice()));
  }
}
