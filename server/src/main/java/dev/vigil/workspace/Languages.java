package dev.vigil.workspace;

import dev.vigil.frontend.c.Clang;
import dev.vigil.source.FileKind;
import dev.vigil.workspace.c.CProject;
import dev.vigil.workspace.c.CompilerFlags;
import dev.vigil.workspace.engine.Event;
import dev.vigil.workspace.java.JavaLanguage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The C side and the Java side of each project, each made when it is first needed. Thread-safe. */
public final class Languages {
  private record Side(Settings.Build build, CLanguage language) {}

  private final Optional<Path> database;
  private final List<String> cFlags;
  private final Consumer<Event> events;
  private final Map<Path, Side> cSides = new HashMap<>();
  private final Map<List<Path>, JavaLanguage> javaByClassPath = new HashMap<>();
  private final Object clangLock = new Object();
  private @Nullable Clang clang;

  /**
   * @param database replaces that of the settings
   * @param cFlags follow those of the settings; as {@link CompilerFlags#of} gives them
   */
  public Languages(Optional<Path> database, List<String> cFlags, Consumer<Event> events) {
    this.events = events;
    this.database = database;
    this.cFlags = cFlags;
  }

  public synchronized Language of(Path source, Setup setup) {
    if (FileKind.of(source) != FileKind.JAVA) {
      return c(setup);
    }
    JavaLanguage java =
        javaByClassPath.computeIfAbsent(setup.settings().build().classPath(), JavaLanguage::new);
    java.place(source, setup.root());
    return java;
  }

  synchronized CLanguage c(Setup setup) {
    Settings.Build build = setup.settings().build();
    Side side = cSides.get(setup.root());
    if (side == null || !side.build().equals(build)) {
      CProject project = new CProject(setup.root(), database.or(build::database).orElse(null));
      List<String> flags =
          Stream.concat(CompilerFlags.of(build.cFlags(), setup.root()).stream(), cFlags.stream())
              .toList();
      side = new Side(build, new CLanguage(this::clang, project, flags, events));
      cSides.put(setup.root(), side);
    }
    return side.language();
  }

  public synchronized void changedOnDisk(Set<Path> inputs) {
    cSides.values().forEach(side -> side.language().changedOnDisk(inputs));
    javaByClassPath.values().forEach(java -> java.changedOnDisk(inputs));
  }

  /** For when a build file has changed. */
  public synchronized void forgetProjects() {
    cSides.clear();
    javaByClassPath.clear();
  }

  public Clang clang() {
    synchronized (clangLock) {
      if (clang == null) {
        clang = Clang.load();
      }
      return clang;
    }
  }
}
