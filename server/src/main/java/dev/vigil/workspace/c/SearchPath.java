package dev.vigil.workspace.c;

import dev.vigil.workspace.Folders;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The folders in which clang may look for a header. */
public final class SearchPath {
  private static final List<String> FLAGS = List.of("-I", "-iquote", "-isystem", "-idirafter");
  private static final List<String> VARIABLES = List.of("CPATH", "C_INCLUDE_PATH", "INCLUDE");

  private SearchPath() {}

  /** Those that flags name. */
  public static List<Path> named(List<String> arguments, Path directory) {
    return operands(arguments, FLAGS).map(it -> directory.resolve(it).normalize()).toList();
  }

  /** Those, and the ones of the environment and of the system, present or not. */
  public static List<Path> all(List<String> arguments, Path directory) {
    List<Path> folders = new ArrayList<>(named(arguments, directory));
    if (operands(arguments, List.of("-include", "-imacros")).findAny().isPresent()) {
      folders.add(directory);
    }
    VARIABLES.stream()
        .flatMap(name -> Stream.ofNullable(System.getenv(name)))
        .flatMap(list -> Stream.of(list.split(File.pathSeparator, -1)))
        .forEach(folder -> folders.add(directory.resolve(folder).normalize()));
    if (!arguments.contains("-nostdinc")) {
      Path root =
          operands(arguments, List.of("--sysroot=", "-isysroot"))
              .reduce((_, last) -> last)
              .or(() -> Optional.ofNullable(System.getenv("SDKROOT")))
              .map(directory::resolve)
              .orElse(Path.of("/"));
      folders.add(root.resolve("usr/local/include"));
      folders.add(root.resolve("usr/include"));
      Folders.children(root.resolve("usr/include")).stream()
          .filter(folder -> Folders.name(folder).contains("-linux-"))
          .forEach(folders::add);
    }
    return folders;
  }

  private static Stream<String> operands(List<String> arguments, List<String> flags) {
    Stream.Builder<String> operands = Stream.builder();
    for (int i = 0; i < arguments.size(); i++) {
      for (String flag : flags) {
        if (arguments.get(i).startsWith(flag)) {
          String joined = arguments.get(i).substring(flag.length());
          operands.add(
              joined.isEmpty() && i + 1 < arguments.size() ? arguments.get(i + 1) : joined);
        }
      }
    }
    return operands.build();
  }
}
