package dev.vigil.frontend.java;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.jspecify.annotations.Nullable;

/** The JDKs and jars of a workspace, each opened once and shared by its source sets. */
final class Libraries {
  private static final URI JRT = URI.create("jrt:/");

  private final Map<String, ClassRoot> roots = new HashMap<>();
  private final Map<String, ClassPath> classPaths = new HashMap<>();

  @FunctionalInterface
  private interface Opener {
    ClassRoot open() throws IOException;
  }

  /** The compiled classes that one source set sees. */
  static final class ClassPath {
    private final Map<String, List<ClassRoot>> rootsByPackage = new HashMap<>();
    private final Set<String> packages = new HashSet<>();
    private final Map<String, Optional<ClassFileReader>> classes = new HashMap<>();
    final List<Problem> problems = new ArrayList<>();

    boolean hasPackage(String name) {
      return packages.contains(name);
    }

    @Nullable ClassFileReader find(String packageName, String simpleName) {
      List<ClassRoot> candidates = rootsByPackage.get(packageName);
      if (candidates == null) {
        return null;
      }
      String name =
          packageName.isEmpty() ? simpleName : packageName.replace('.', '/') + "/" + simpleName;
      return classes.computeIfAbsent(name, _ -> read(candidates, name)).orElse(null);
    }

    private static Optional<ClassFileReader> read(List<ClassRoot> candidates, String name) {
      try {
        for (ClassRoot root : candidates) {
          byte[] bytes = root.reader().read(name);
          if (bytes != null) {
            return Optional.of(new ClassFileReader(bytes, (name + ".class").toCharArray()));
          }
        }
        return Optional.empty();
      } catch (IOException | ClassFormatException reportedAsAnUnresolvedType) {
        return Optional.empty();
      }
    }

    private void add(ClassRoot root, boolean onlyNewPackages) {
      for (String name : root.packages()) {
        if (!onlyNewPackages || !rootsByPackage.containsKey(name)) {
          rootsByPackage.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(root);
          addPackage(name, packages);
        }
      }
    }
  }

  /** Adds a package and those that its name lies under. */
  static void addPackage(String name, Set<String> packages) {
    String rest = name;
    while (packages.add(rest) && rest.contains(".")) {
      rest = rest.substring(0, rest.lastIndexOf('.'));
    }
  }

  ClassPath of(SourceSet set) {
    return classPaths.computeIfAbsent(set.name(), _ -> assemble(set));
  }

  private ClassPath assemble(SourceSet set) {
    ClassPath classPath = new ClassPath();
    Path running = Path.of(System.getProperty("java.home"));
    Path symbols = running.resolve("lib/ct.sym");
    Path jdk = set.jdk();
    if (jdk != null && Files.exists(jdk.resolve("lib/modules"))) {
      Map<String, String> home = Map.of("java.home", jdk.toString());
      add(classPath, jdk, "", () -> ClassRoot.image(FileSystems.newFileSystem(JRT, home)));
    } else if (jdk != null) {
      Stream.of("jre/lib/rt.jar", "jre/lib/jce.jar", "jre/lib/jsse.jar", "jre/lib/ext/jfxrt.jar")
          .map(jdk::resolve)
          .filter(Files::exists)
          .forEach(jar -> addEntry(classPath, jar));
    } else if (set.platform() < Runtime.version().feature() && Files.exists(symbols)) {
      int level = Math.max(8, set.platform());
      add(classPath, symbols, ":" + level, () -> ClassRoot.release(zip(symbols), level));
    }
    // A release's symbols leave out packages such as sun.misc, which builds use all the same.
    classPath.add(
        root(classPath, running, "", () -> ClassRoot.image(FileSystems.getFileSystem(JRT))), true);
    set.classPath().forEach(entry -> addEntry(classPath, entry));
    return classPath;
  }

  private void addEntry(ClassPath classPath, Path entry) {
    add(
        classPath,
        entry,
        "",
        () -> Files.isDirectory(entry) ? ClassRoot.folder(entry) : ClassRoot.jar(zip(entry)));
  }

  private void add(ClassPath classPath, Path path, String variant, Opener opener) {
    classPath.add(root(classPath, path, variant, opener), false);
  }

  private ClassRoot root(ClassPath user, Path path, String variant, Opener opener) {
    ClassRoot root = roots.get(path + variant);
    if (root != null) {
      return root;
    }
    try {
      root = opener.open();
      roots.put(path + variant, root);
      return root;
    } catch (IOException | UncheckedIOException e) {
      user.problems.add(
          new Problem(
              Location.at(path.toString(), 1, 1), "cannot read this library: " + e.getMessage()));
      return new ClassRoot(Set.of(), _ -> null);
    }
  }

  /** Closed when it is collected: programs may read from it for as long as anybody holds one. */
  private static ZipFile zip(Path file) throws IOException {
    return new ZipFile(file.toFile());
  }
}
