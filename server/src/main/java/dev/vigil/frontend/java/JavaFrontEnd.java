package dev.vigil.frontend.java;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Declaration;
import dev.vigil.ir.Function;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;

/**
 * The Java sources of a workspace, as IR. Thread-safe, and so are its programs; they read the texts
 * of the latest {@link #update}. Results depend on those texts alone, not on what was asked before.
 */
public final class JavaFrontEnd {
  private final Libraries libraries = new Libraries();

  /** Soft, so that a build of many modules fits in any heap that fits a few of them. */
  private final Map<Viewpoint, SoftReference<Compilation>> compilations = new HashMap<>();

  private final Map<Path, Viewpoint> viewpoints = new HashMap<>();
  private SourceIndex index = new SourceIndex(List.of());
  private Set<Path> paths = Set.of();

  /** With and without the classes of tests. */
  private final Map<Boolean, Hierarchy> hierarchies = new HashMap<>();

  /** Replaced when any file changes; tests see other subclasses than main code does. */
  private final Map<Boolean, Object> snapshots = new HashMap<>();

  /** Sets all the files. Passing the same instance for a file says that it has not changed. */
  public synchronized void update(Collection<SourceFile> files) {
    boolean keepsIndex = files.size() == index.files().size();
    for (SourceFile file : files) {
      SourceFile old = index.find(file.path);
      if (keepsIndex && old != file) {
        snapshots.clear();
        keepsIndex = old != null && index.replace(file);
        if (keepsIndex && old != null) {
          replace(old, file);
        }
      }
    }
    if (!keepsIndex) {
      index = new SourceIndex(files);
      paths = files.stream().map(file -> file.path).collect(Collectors.toUnmodifiableSet());
      compilations.clear();
      viewpoints.clear();
      snapshots.clear();
      hierarchies.clear();
    }
  }

  /**
   * Of each file, the parts that bear on other code than the body that they stand in. While they
   * stay the same, so do the answers of programs, but for the functions themselves.
   */
  public static Map<Path, List<CharSequence>> frames(Collection<SourceFile> files) {
    boolean hasManyLambdas =
        Hierarchy.hasManyLambdas(files.stream().filter(file -> !file.set.isTest()).toList());
    Map<Path, List<CharSequence>> frames = new HashMap<>();
    for (SourceFile file : files) {
      Outline outline = file.outline;
      List<CharSequence> parts = new ArrayList<>(outline.bodiesWithClasses());
      parts.addAll(hasManyLambdas ? List.of() : outline.bodiesWithLambdas());
      parts.add(outline.isIrregular() || file.isAnnotated() ? file.text() : outline.declarations());
      frames.put(file.path, parts);
    }
    return frames;
  }

  private void replace(SourceFile old, SourceFile file) {
    boolean lostBindings =
        compilations
            .values()
            .removeIf(
                reference -> {
                  Compilation compilation = reference.get();
                  return compilation == null || !compilation.replace(file);
                });
    if (lostBindings || !old.outline.hasSameClasses(file.outline)) {
      hierarchies.clear();
    }
  }

  /**
   * Lowers one of the files of the latest update. Any other may declare a subclass, so is an input.
   */
  public synchronized Lowered lower(Path path, Cancellation cancellation) {
    SourceFile file = index.file(path);
    FileLowering lowering = lowering(file);
    List<Function> functions = List.copyOf(lowering.functions(cancellation));
    List<Problem> problems = new ArrayList<>(libraries.of(file.set).problems);
    problems.addAll(
        CompileError.report(lowering.errors(), file.set.incomplete(), index.usesLombok(file.set)));
    Type.Instance unchecked =
        Symbols.classOf(lowering.symbols().jdkType("java.lang.RuntimeException"));
    return new Lowered(
        new FileProgram(path, functions, unchecked, file.set.isTest()),
        List.copyOf(problems),
        paths);
  }

  private FileLowering lowering(SourceFile file) {
    Viewpoint viewpoint = viewpoints.computeIfAbsent(file.path, _ -> Viewpoint.of(file, index));
    SoftReference<Compilation> known = compilations.get(viewpoint);
    Compilation compilation = known == null ? null : known.get();
    if (compilation == null) {
      compilation = new Compilation(viewpoint, file.set, index, libraries);
      compilations.put(viewpoint, new SoftReference<>(compilation));
    }
    return compilation.lowering(file);
  }

  private final class FileProgram implements Program {
    private final Path path;
    private final List<Function> functions;
    private final Type.Instance implicitException;
    private final boolean isTest;
    private final Object snapshot;

    FileProgram(
        Path path, List<Function> functions, Type.Instance implicitException, boolean isTest) {
      this.path = path;
      this.isTest = isTest;
      this.snapshot = snapshots.computeIfAbsent(isTest, _ -> new Object());
      this.functions = functions;
      this.implicitException = implicitException;
    }

    private Hierarchy hierarchy() {
      return hierarchies.computeIfAbsent(
          isTest, _ -> new Hierarchy(index, JavaFrontEnd.this::lowering, isTest));
    }

    @Override
    public List<Function> functions() {
      return functions;
    }

    @Override
    public Optional<Function> function(String symbol) {
      synchronized (JavaFrontEnd.this) {
        return Optional.ofNullable(index.owner(symbol))
            .flatMap(file -> lowering(file).function(symbol));
      }
    }

    @Override
    public Optional<GlobalDefinition> global(String symbol) {
      int dot = symbol.lastIndexOf('.');
      synchronized (JavaFrontEnd.this) {
        return hierarchy()
            .find(symbol.substring(0, Math.max(0, dot)))
            .flatMap(owner -> owner.global(symbol.substring(dot + 1)));
      }
    }

    @Override
    public List<Program.Member> members(Type owner) {
      synchronized (JavaFrontEnd.this) {
        return owner instanceof Type.Instance instance
            ? hierarchy().find(instance.name()).map(JavaClass::members).orElse(List.of())
            : List.of();
      }
    }

    @Override
    public Optional<Place> globalNamed(String name) {
      return staticField(name, (type, field) -> type.symbols.global(field));
    }

    @Override
    public Optional<String> constant(String name) {
      return staticField(name, (_, field) -> Header.constant(field)).flatMap(text -> text);
    }

    @Override
    public List<Declaration> declarations(String symbol) {
      return header(symbol).map(Header::declaration).stream().toList();
    }

    @Override
    public boolean mayBeAnnotated(String symbol) {
      synchronized (JavaFrontEnd.this) {
        SourceFile file = index.owner(symbol);
        return file != null && file.isAnnotated();
      }
    }

    @Override
    public List<Declaration.Mark> marks(String symbol) {
      return header(symbol).map(Header::marks).orElse(List.of());
    }

    @Override
    public Optional<SourceText> annotatedText(String file) {
      synchronized (JavaFrontEnd.this) {
        return Optional.ofNullable(index.find(Path.of(file)))
            .filter(SourceFile::isAnnotated)
            .map(found -> found.text);
      }
    }

    private Optional<Header> header(String symbol) {
      synchronized (JavaFrontEnd.this) {
        return Optional.ofNullable(index.owner(symbol))
            .flatMap(file -> lowering(file).header(symbol));
      }
    }

    private <T> Optional<T> staticField(String name, BiFunction<JavaClass, FieldBinding, T> view) {
      int dot = name.lastIndexOf('.');
      String owner = name.substring(0, Math.max(0, dot));
      synchronized (JavaFrontEnd.this) {
        Stream<JavaClass> nearby =
            Optional.ofNullable(index.find(path)).stream()
                .flatMap(file -> lowering(file).classes())
                .filter(type -> dot < 0 || type.type().name().endsWith("." + owner));
        return Stream.concat(hierarchy().find(owner).stream(), nearby)
            .flatMap(
                type ->
                    type
                        .staticField(name.substring(dot + 1))
                        .map(it -> view.apply(type, it))
                        .stream())
            .findFirst();
      }
    }

    @Override
    public List<String> targets(Signature method) {
      synchronized (JavaFrontEnd.this) {
        return hierarchy().targets(method);
      }
    }

    @Override
    public Optional<String> dispatch(Type.Instance receiver, Signature method) {
      synchronized (JavaFrontEnd.this) {
        return hierarchy()
            .find(receiver.name())
            .flatMap(type -> type.dispatch(method.symbol(), method.name()))
            .map(JavaClass.Implementation::symbol);
      }
    }

    @Override
    public Optional<Type.Instance> implicitException() {
      return Optional.of(implicitException);
    }

    @Override
    public Optional<Object> snapshot() {
      return Optional.of(snapshot);
    }

    @Override
    public boolean isEncapsulated() {
      return true;
    }
  }
}
