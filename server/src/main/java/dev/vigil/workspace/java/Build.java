package dev.vigil.workspace.java;

import dev.vigil.frontend.java.SourceSet;
import dev.vigil.source.Problem;
import dev.vigil.workspace.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** How every file under a folder is compiled, from all the build files there. */
final class Build {
  private final Remarks remarks = new Remarks();
  private final Map<Path, SourceSet> setsByRoot = new HashMap<>();
  private final Set<Path> sourcesOutside = new HashSet<>();
  private final NavigableMap<Integer, Path> jdks;
  private final List<Path> givenClassPath;
  private final SourceSet loose;

  /** For each error in a module that has sources, that module. */
  private final Map<Problem, Path> modulesByError = new HashMap<>();

  Build(Path top, FileTree tree, List<Path> classPath, Machine machine) {
    jdks = machine.jdks();
    givenClassPath = classPath;
    FileTree.BUILD_FILES.forEach(name -> remarks.files.add(top.resolve(name)));
    List<Sources> all = read(top, tree, machine);
    for (Sources sources : all) {
      SourceSet set = resolve(sources);
      for (Path root : sources.roots()) {
        setsByRoot.putIfAbsent(root, set);
        if (!root.startsWith(top) || Files.isSymbolicLink(root)) {
          sourcesOutside.addAll(FileTree.under(root).sources());
        }
      }
    }
    loose = resolve(looseSources(top, tree, all));
    remarks.files.addAll(loose.classPath());
    for (Problem error : remarks.errors) {
      Path module = Folders.of(Path.of(error.location().file()));
      if (tree.modules().contains(module)
          && tree.sources().stream().anyMatch(source -> source.startsWith(module))) {
        modulesByError.put(error, module);
      }
    }
  }

  private List<Sources> read(Path top, FileTree tree, Machine machine) {
    List<Path> maven = new ArrayList<>();
    List<Path> gradle = new ArrayList<>();
    List<Path> eclipse = new ArrayList<>();
    for (Path module : tree.modules()) {
      if (Files.isRegularFile(module.resolve(FileTree.POM))) {
        maven.add(module);
      } else if (Files.isRegularFile(module.resolve(FileTree.ECLIPSE))
          && !Folders.hasAny(module, FileTree.GRADLE_BUILDS)) {
        eclipse.add(module);
      } else if (GradleBuild.includes(module, top)) {
        gradle.add(module);
      }
    }
    List<Sources> all = new ArrayList<>();
    if (!maven.isEmpty() || !gradle.isEmpty()) {
      Poms poms = new Poms(top, maven, machine, remarks);
      maven.forEach(module -> all.addAll(MavenModule.read(module, poms, remarks)));
      if (!gradle.isEmpty()) {
        all.addAll(new GradleBuild(top, gradle, poms, remarks).read());
      }
    }
    eclipse.forEach(module -> all.addAll(EclipseProject.read(module, eclipse, machine, remarks)));
    return all;
  }

  /** Files that no build claims see all that is built, and the jars in {@code lib} folders. */
  private static Sources looseSources(Path top, FileTree tree, List<Sources> built) {
    Stream<Path> jars =
        tree.jars().stream()
            .filter(
                jar -> jar.startsWith(top.resolve("lib")) || jar.startsWith(top.resolve("libs")));
    return new Sources(
        Sources.name(top, "loose"),
        List.of(),
        built.stream().map(Sources::name).toList(),
        Stream.concat(jars, built.stream().flatMap(sources -> sources.libraries().stream()))
            .distinct()
            .toList(),
        OptionalInt.empty(),
        OptionalInt.empty(),
        built.stream().anyMatch(Sources::incomplete),
        false);
  }

  /** With a level but no platform, a build most likely runs on the oldest JDK that can do it. */
  private SourceSet resolve(Sources sources) {
    int level = sources.level().orElse(sources.platform().orElse(SourceSet.LATEST_LEVEL));
    int running = Runtime.version().feature();
    int platform =
        sources.platform().orElse(Objects.requireNonNullElse(jdks.ceilingKey(level), running));
    return new SourceSet(
        sources.name(),
        sources.dependencies(),
        givenClassPath.isEmpty() ? sources.libraries() : givenClassPath,
        level,
        platform,
        platform == running ? null : jdks.get(platform),
        givenClassPath.isEmpty() && sources.incomplete(),
        sources.isTest());
  }

  SourceSet sourceSet(Path file) {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      SourceSet set = setsByRoot.get(folder);
      if (set != null) {
        return set;
      }
    }
    return loose;
  }

  /** Sources that a build file names, in folders that the search of the project leaves out. */
  Set<Path> sourcesOutside() {
    return sourcesOutside;
  }

  Set<Path> files() {
    return remarks.files;
  }

  /** Whether no build file and no library has a say. */
  boolean isPlain() {
    return setsByRoot.isEmpty()
        && remarks.errors.isEmpty()
        && loose.classPath().equals(givenClassPath);
  }

  /** Leaves out those of other modules, which their own files report. */
  List<Problem> errors(Path file) {
    return remarks.errors.stream()
        .filter(error -> file.startsWith(modulesByError.getOrDefault(error, file)))
        .toList();
  }

  List<Problem> notes() {
    return givenClassPath.isEmpty() ? remarks.notes() : List.of();
  }
}
