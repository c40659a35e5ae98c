package dev.vigil.frontend.java;

import dev.vigil.source.AnnotationComment;
import dev.vigil.source.SourceText;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.lookup.LookupEnvironment;
import org.eclipse.jdt.internal.compiler.lookup.ModuleBinding;
import org.eclipse.jdt.internal.compiler.problem.ProblemReporter;
import org.jspecify.annotations.Nullable;

/** One version of one file. */
public final class SourceFile implements ICompilationUnit {
  private static final int FIRST_LEVEL_WITH_VAR = 10;
  private static final Pattern LOMBOK_VAL = Pattern.compile("\\bval(?=[ \\t]+\\w+\\s*[=:])");

  final Path path;
  final SourceSet set;
  final SourceText text;
  final Outline outline;

  /** The qualified names of its top-level types. */
  final List<String> typeNames;

  /** Asked for once for each body, and twice the size of the text. */
  private @Nullable List<AnnotationComment> annotations;

  private WeakReference<char @Nullable []> contents = new WeakReference<>(null);

  public SourceFile(Path path, SourceSet set, String text) {
    this.path = path;
    this.set = set;
    this.text = new SourceText(path, text);
    this.outline = OutlineScanner.scan(code(), set.level());
    this.typeNames = findTypeNames();
  }

  boolean isAnnotated() {
    return !annotations().isEmpty();
  }

  /** Its JML comments. */
  List<AnnotationComment> annotations() {
    if (annotations == null) {
      annotations =
          AnnotationComment.mayBeIn(text.text()) ? AnnotationComment.in(text.text()) : List.of();
    }
    return annotations;
  }

  public SourceText source() {
    return text;
  }

  public String text() {
    return text.text();
  }

  /** Whether a class, named in full and with dots, is one of its own or lies inside one. */
  public boolean declares(String className) {
    return typeNames.stream().anyMatch(name -> (className + ".").startsWith(name + "."));
  }

  /** The folder that its package's folders start in, or else its own. */
  public Path sourceRoot() {
    Path folder = path.resolveSibling("");
    Path root = folder;
    for (char[] name : List.of(Jdt.compound(outline.packageName())).reversed()) {
      if (!root.endsWith(new String(name))) {
        return folder;
      }
      root = root.resolveSibling("");
    }
    return root;
  }

  private List<String> findTypeNames() {
    String prefix = outline.packageName().isEmpty() ? "" : outline.packageName() + ".";
    Stream<String> names =
        outline.isIrregular()
            ? Jdt.list(parse(Jdt.reporter(set.level())).types).stream()
                .map(type -> new String(type.name))
            : outline.topLevelTypes().stream();
    return names.map(name -> prefix + name).distinct().toList();
  }

  /** Parses all but the bodies of methods and initialiser blocks. */
  CompilationUnitDeclaration parse(ProblemReporter reporter) {
    return Jdt.parser(reporter)
        .dietParse(this, new CompilationResult(this, 0, 1, Integer.MAX_VALUE));
  }

  String baseName() {
    String name = path.getFileName().toString();
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  @Override
  public char[] getContents() {
    char[] chars = contents.get();
    if (chars == null) {
      chars = withoutLombokVal(code()).toCharArray();
      contents = new WeakReference<>(chars);
    }
    return chars;
  }

  /** Lombok's {@code val} is a final {@code var}, and has the same length. */
  private String withoutLombokVal(String code) {
    return outline.usesLombok() && set.level() >= FIRST_LEVEL_WITH_VAR
        ? LOMBOK_VAL.matcher(code).replaceAll("var")
        : code;
  }

  /** A byte of another encoding can only be a letter, where it is outside comments and literals. */
  private String code() {
    return holdsCode() ? text().replace('\uFFFD', 'ÿ') : "";
  }

  /** Builds compile a module declaration at a level of its own, so it may not even parse. */
  private boolean holdsCode() {
    return !List.of("module-info", "package-info").contains(baseName());
  }

  @Override
  public char[] getFileName() {
    return path.toString().toCharArray();
  }

  @Override
  public char[] getMainTypeName() {
    // By its name JDT would make up a type for a package-info file, in the default package.
    return (holdsCode() ? baseName() : "").toCharArray();
  }

  @Override
  public ModuleBinding module(LookupEnvironment environment) {
    return environment.UnNamedModule;
  }

  /** None, so that a file need not stand in the folder of its package. */
  @Override
  public char @Nullable [][] getPackageName() {
    return null;
  }
}
