package dev.vigil.workspace.c;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Guesses for a folder of C that no compilation database covers. */
record PlainFolder(List<String> arguments, String hint) {
  /** How many folders to search, counting a file's own, where nothing marks a project's top. */
  private static final int UNMARKED_DEPTH = 3;

  private static final List<String> TOP_MARKERS = List.of(".git", "vigil.json");
  private static final List<String> INCLUDE_FOLDERS = List.of("include", "includes", "inc");

  static PlainFolder guess(Path folder) {
    List<Path> above = Folders.upFrom(folder).toList();
    int top = above.stream().takeWhile(each -> !isTop(each)).toList().size();
    boolean marked = top < above.size();
    List<Path> project = above.subList(0, marked ? top + 1 : Math.min(UNMARKED_DEPTH, top));

    List<String> arguments = new ArrayList<>();
    project.stream()
        .flatMap(each -> INCLUDE_FOLDERS.stream().map(each::resolve))
        .filter(Files::isDirectory)
        .forEach(headers -> arguments.add("-I" + headers));
    // These come after the system's folders, so that a project's own time.h hides nothing.
    Stream<Path> beside = marked ? Folders.children(project.getLast()).stream() : Stream.empty();
    Stream.concat(project.stream(), beside.filter(PlainFolder::holdsHeaders))
        .distinct()
        .forEach(headers -> arguments.addAll(List.of("-idirafter", headers.toString())));
    return new PlainFolder(List.copyOf(arguments), hint(marked ? project : above));
  }

  private static boolean isTop(Path folder) {
    return TOP_MARKERS.stream().anyMatch(name -> Files.exists(folder.resolve(name)));
  }

  private static boolean holdsHeaders(Path folder) {
    return Folders.children(folder).stream()
        .anyMatch(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".h"));
  }

  private static String hint(List<Path> folders) {
    String missing = "no compile_commands.json covers this file, so its flags are guessed; ";
    // Subfolders have build files of their own, so the outermost one is the project's.
    for (Path folder : folders.reversed()) {
      String command = databaseCommand(folder);
      if (!command.isEmpty()) {
        return missing + "to make one, run `" + command + "` in " + folder;
      }
    }
    return missing + "make one with `bear -- make`, or give flags in vigil.json";
  }

  private static String databaseCommand(Path folder) {
    if (Files.exists(folder.resolve("Kbuild")) && Files.exists(folder.resolve("Kconfig"))) {
      return "make compile_commands.json";
    }
    if (Files.exists(folder.resolve("CMakeLists.txt"))) {
      return "cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON";
    }
    return Files.exists(folder.resolve("meson.build")) ? "meson setup build" : "";
  }
}
