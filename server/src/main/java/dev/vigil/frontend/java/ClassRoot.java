package dev.vigil.frontend.java;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Somewhere that class files come from.
 *
 * @param packages those that hold classes, with dots
 */
record ClassRoot(Set<String> packages, Reader reader) {
  private static final String CLASS = ".class";
  private static final String SIGNATURE = ".sig";

  @FunctionalInterface
  interface Reader {
    /** The class file for a name such as {@code java/util/Map$Entry}. */
    byte @Nullable [] read(String name) throws IOException;
  }

  static ClassRoot jar(ZipFile zip) {
    Set<String> packages = new HashSet<>();
    zip.stream()
        .map(ZipEntry::getName)
        .filter(name -> name.endsWith(CLASS))
        .forEach(name -> packages.add(packageOf(name)));
    return new ClassRoot(packages, name -> read(zip, name + CLASS));
  }

  static ClassRoot folder(Path folder) throws IOException {
    Map<String, Path> classes = new HashMap<>();
    Set<String> packages = new HashSet<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(f -> f.toString().endsWith(CLASS)).toList()) {
        String name = folder.relativize(file).toString().replace('\\', '/');
        classes.put(name, file);
        packages.add(packageOf(name));
      }
    }
    return new ClassRoot(
        packages,
        name -> {
          Path file = classes.get(name + CLASS);
          return file == null ? null : Files.readAllBytes(file);
        });
  }

  /** The modules of a JDK, through its {@code jrt:} file system. */
  static ClassRoot image(FileSystem jrt) throws IOException {
    Set<String> packages = new HashSet<>(names(jrt.getPath("/packages")));
    return new ClassRoot(
        packages,
        name -> {
          for (String module : names(jrt.getPath("/packages", packageOf(name)))) {
            Path file = jrt.getPath("/modules", module, name + CLASS);
            if (Files.exists(file)) {
              return Files.readAllBytes(file);
            }
          }
          return null;
        });
  }

  /**
   * The platform of an earlier release, as {@code javac --release} sees it. Entries are named
   * {@code RELEASES/module/package/Class.sig}, with one base-36 digit for each release.
   */
  static ClassRoot release(ZipFile symbols, int level) {
    int digit = Character.toUpperCase(Character.forDigit(level, Character.MAX_RADIX));
    UnaryOperator<String> dropFolder = name -> name.substring(name.indexOf('/') + 1);
    Map<String, String> entries = new HashMap<>();
    Set<String> packages = new HashSet<>();
    for (String entry : symbols.stream().map(ZipEntry::getName).toList()) {
      if (entry.endsWith(SIGNATURE) && entry.lastIndexOf(digit, entry.indexOf('/')) >= 0) {
        String name = dropFolder.apply(dropFolder.apply(entry));
        entries.put(name, entry);
        packages.add(packageOf(name));
      }
    }
    return new ClassRoot(
        packages,
        name -> {
          String entry = entries.get(name + SIGNATURE);
          return entry == null ? null : read(symbols, entry);
        });
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.map(child -> child.getFileName().toString()).toList();
    }
  }

  private static String packageOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
  }

  private static byte @Nullable [] read(ZipFile zip, String name) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      return null;
    }
    try (InputStream in = zip.getInputStream(entry)) {
      return in.readAllBytes();
    }
  }
}
