package dev.vigil.workspace.java;

import dev.vigil.workspace.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's home folder and environment, and the JDKs installed there. */
record Machine(Path home, Map<String, String> environment) {
  private static final Pattern VERSION = Pattern.compile("(?:1[._])?(\\d{1,3})");

  /** The first Java version in a text such as {@code 1.8}, {@code [17,)} or {@code JavaSE-21}. */
  static OptionalInt javaVersion(String text) {
    Matcher matcher = VERSION.matcher(text);
    return matcher.find()
        ? OptionalInt.of(Integer.parseInt(matcher.group(1)))
        : OptionalInt.empty();
  }

  /** By version. Reading a JDK runs its file system code, so a workspace never gets to name one. */
  NavigableMap<Integer, Path> jdks() {
    List<Path> homes = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
    String javaHome = environment.getOrDefault("JAVA_HOME", "");
    if (Path.of(javaHome).isAbsolute()) {
      homes.add(Path.of(javaHome));
    }
    Stream.of(
            Path.of("/usr/lib/jvm"),
            Path.of("/Library/Java/JavaVirtualMachines"),
            home.resolve(".sdkman/candidates/java"),
            home.resolve(".jdks"),
            home.resolve(".gradle/jdks"))
        .flatMap(folder -> Folders.children(folder).stream())
        .forEach(jdk -> homes.addAll(List.of(jdk, jdk.resolve("Contents/Home"))));
    NavigableMap<Integer, Path> jdks = new TreeMap<>();
    homes.forEach(jdk -> version(jdk).ifPresent(version -> jdks.putIfAbsent(version, jdk)));
    return jdks;
  }

  private static OptionalInt version(Path jdk) {
    if (!Folders.hasAny(jdk, List.of("lib/jrt-fs.jar", "jre/lib/rt.jar"))) {
      return OptionalInt.empty();
    }
    Properties release = new Properties();
    try (InputStream in = Files.newInputStream(jdk.resolve("release"))) {
      release.load(in);
    } catch (IOException notAJdk) {
      return OptionalInt.empty();
    }
    return javaVersion(release.getProperty("JAVA_VERSION", ""));
  }
}
