package dev.vigil.workspace.engine;

import static java.util.Objects.requireNonNullElse;

import dev.vigil.source.Resources;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where Vigil's own files are: the folder that the launcher names in {@code vigil.home}. */
public final class Installation {
  private Installation() {}

  public static String version() {
    return requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  /** An installed file, such as {@code docs/cli.md}, if it exists. */
  public static Optional<Path> file(String name) {
    return Optional.ofNullable(System.getProperty("vigil.home"))
        .map(home -> Path.of(home, name))
        .filter(Files::exists);
  }

  /** Starts a JVM as the launcher does; the main class and its arguments must follow. */
  public static List<String> javaCommand() {
    List<String> command = new ArrayList<>();
    command.add(String.join(File.separator, System.getProperty("java.home"), "bin", "java"));
    Resources.text("/jvm.options")
        .lines()
        .filter(line -> line.startsWith("-"))
        .map(String::strip)
        .forEach(command::add);
    command.add("-cp");
    command.add(System.getProperty("java.class.path"));
    return command;
  }
}
