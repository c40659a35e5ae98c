package dev.vigil.workspace.java;

import dev.vigil.frontend.Lowered;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.Folders;
import dev.vigil.workspace.Language;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Java for the workspace. Files are lowered one at a time, on bindings that they all share. */
public final class JavaLanguage implements Language {
  private final List<Path> classPath;
  private final Machine machine;
  private final Map<Path, JavaProject> projectsByTop = new ConcurrentHashMap<>();
  private final Map<Path, JavaProject> projectsByFolder = new HashMap<>();
  private final Map<Path, Path> rootsByFolder = new HashMap<>();

  /**
   * @param classPath replaces the libraries that build files name, unless it is empty
   */
  public JavaLanguage(List<Path> classPath) {
    this(classPath, new Machine(Path.of(System.getProperty("user.home")), System.getenv()));
  }

  JavaLanguage(List<Path> classPath, Machine machine) {
    this.classPath = classPath;
    this.machine = machine;
  }

  /** Says which folder the user opened or named for a file; by default, the file's own. */
  public synchronized void place(Path file, Path root) {
    Path folder = Folders.of(file);
    if (!root.equals(rootsByFolder.put(folder, root))) {
      projectsByFolder.remove(folder);
    }
  }

  private synchronized JavaProject project(Path file) {
    return projectsByFolder.computeIfAbsent(
        Folders.of(file),
        folder ->
            projectsByTop.computeIfAbsent(
                ProjectTop.of(file, rootsByFolder.getOrDefault(folder, folder)),
                top -> new JavaProject(top, classPath, machine)));
  }

  @Override
  public Unit open(Path file, List<Path> dependents) {
    JavaProject opened = project(file);
    opened.opened(file);
    return new Unit() {
      @Override
      public Lowered parse(Map<Path, String> unsaved, Cancellation cancellation)
          throws IOException {
        return project(file).lower(file, unsaved, cancellation);
      }

      @Override
      public void close() {
        opened.closed();
      }
    };
  }

  @Override
  public synchronized void prepare(List<Path> files) {
    List<JavaProject> plain =
        files.stream()
            .map(this::project)
            .distinct()
            .filter(each -> each.build().isPlain())
            .toList();
    if (plain.size() > 1) {
      // Loose sources that are named together belong together, as they do for javac.
      JavaProject joined = plain.getFirst();
      joined.include(plain.stream().flatMap(each -> each.files().stream()).toList());
      projectsByFolder.replaceAll((_, each) -> plain.contains(each) ? joined : each);
    }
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
    return project(file).build().errors(file);
  }

  @Override
  public List<Problem> notes(Path file) {
    return project(file).build().notes();
  }

  @Override
  public void changedOnDisk(Set<Path> inputs) {
    projectsByTop.values().forEach(project -> project.changedOnDisk(inputs));
  }

  /** A digest of all that lowering a saved file can see; empty if some of it cannot be read. */
  public Optional<String> fingerprint(Path file) {
    return project(file).fingerprint(file).map(JavaProject.Fingerprint::whole);
  }

  /** The same without the bodies of methods, as far as they declare nothing. */
  public Optional<String> frame(Path file) {
    return project(file).fingerprint(file).map(JavaProject.Fingerprint::frame);
  }

  /** The saved text that was read of one of the files in a user's project. */
  public Optional<SourceText> text(Path user, Path file) {
    return project(user).text(file);
  }
}
