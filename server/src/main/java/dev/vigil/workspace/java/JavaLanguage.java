package dev.vigil.workspace.java;

import dev.vigil.frontend.Lowered;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import dev.vigil.workspace.Language;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Java for the workspace. Files are lowered one at a time, on bindings that they all share. */
public final class JavaLanguage implements Language {
  private final Path root;
  private final List<Path> classPath;
  private final Machine machine;

  /** Usually one; a file outside the root brings the project around it. */
  private final List<JavaProject> projects = new CopyOnWriteArrayList<>();

  private final AtomicInteger openUnits = new AtomicInteger();

  private final Map<Path, JavaProject> projectsByFile = new HashMap<>();

  /**
   * @param classPath replaces the libraries that build files name, unless it is empty
   */
  public JavaLanguage(Path root, List<Path> classPath) {
    this(root, classPath, new Machine(Path.of(System.getProperty("user.home")), System.getenv()));
  }

  JavaLanguage(Path root, List<Path> classPath, Machine machine) {
    this.root = root;
    this.classPath = classPath;
    this.machine = machine;
  }

  private synchronized JavaProject project(Path file) {
    return projectsByFile.computeIfAbsent(
        file,
        _ -> projects.stream().filter(p -> p.lists(file)).findFirst().orElseGet(() -> find(file)));
  }

  private JavaProject find(Path file) {
    Path top = ProjectTop.of(file, root);
    for (JavaProject project : projects) {
      if (project.top().equals(top)) {
        return project;
      }
    }
    projects.add(new JavaProject(top, classPath, machine));
    return projects.getLast();
  }

  @Override
  public Unit open(Path file, List<Path> dependents) {
    if (openUnits.getAndIncrement() == 0) {
      // With no file open, nobody was watching the disk.
      changedOnDisk(Set.of(file));
    }
    return new Unit() {
      @Override
      public Lowered parse(Map<Path, String> unsaved, Cancellation cancellation)
          throws IOException {
        return project(file).lower(file, unsaved, cancellation);
      }

      @Override
      public void close() {
        openUnits.decrementAndGet();
      }
    };
  }

  @Override
  public void prepare(List<Path> files) {
    files.stream().collect(Collectors.groupingBy(this::project)).forEach(JavaProject::include);
  }

  @Override
  public <T> T lower(Path file, Function<Lowered, T> use) throws IOException {
    return use.apply(project(file).lower(file, Map.of(), Cancellation.NEVER));
  }

  @Override
  public Set<Path> projectFiles(Path file) {
    return project(file).build().files();
  }

  @Override
  public List<Problem> errors(Path file) {
    return project(file).build().errors();
  }

  @Override
  public List<Problem> notes(Path file) {
    return project(file).build().notes();
  }

  @Override
  public void changedOnDisk(Set<Path> inputs) {
    projects.forEach(project -> project.changedOnDisk(inputs));
  }
}
