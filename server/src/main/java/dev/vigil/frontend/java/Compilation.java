package dev.vigil.frontend.java;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.FieldDeclaration;
import org.eclipse.jdt.internal.compiler.ast.TypeDeclaration;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.env.AccessRestriction;
import org.eclipse.jdt.internal.compiler.env.IBinaryType;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.ISourceType;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;
import org.eclipse.jdt.internal.compiler.impl.ITypeRequestor;
import org.eclipse.jdt.internal.compiler.lookup.LookupEnvironment;
import org.eclipse.jdt.internal.compiler.lookup.PackageBinding;
import org.eclipse.jdt.internal.compiler.problem.ProblemReporter;
import org.jspecify.annotations.Nullable;

/**
 * The bindings of one {@link Viewpoint}: the declarations of source and class files, loaded as
 * names ask for them. It outlives every edit that leaves declarations as they are.
 */
final class Compilation {
  /** JDT keeps something of each body it resolves, so start afresh after this many edits. */
  private static final int MAX_EDITS = 1000;

  private static final Set<String> CONSTANT_TYPES =
      Set.of("boolean", "byte", "char", "short", "int", "long", "float", "double", "String");

  /** A file as it was when it was bound. The bodies in its tree are never used. */
  record Declarations(SourceFile file, CompilationUnitDeclaration unit, boolean isBroken) {}

  final Symbols symbols;
  final LookupEnvironment environment;
  private final Viewpoint viewpoint;
  private final SourceSet set;
  private final SourceIndex index;
  private final Libraries.ClassPath classPath;
  private final Set<String> sourcePackages = new HashSet<>();
  private final Map<Integer, ProblemReporter> reporters = new HashMap<>();
  private final Map<Path, Declarations> declared = new HashMap<>();
  private final Map<Path, FileLowering> lowerings = new HashMap<>();
  private int edits;

  Compilation(Viewpoint viewpoint, SourceSet set, SourceIndex index, Libraries libraries) {
    this.viewpoint = viewpoint;
    this.set = set;
    this.index = index;
    classPath = libraries.of(set);
    sourcePackages.addAll(index.packages(set.name()));
    set.dependencies().forEach(other -> sourcePackages.addAll(index.packages(other)));
    ProblemReporter reporter = Jdt.reporter(set.level());
    Loader loader = new Loader();
    environment = new LookupEnvironment(loader, reporter.options, reporter, loader);
    environment.completeTypeBindings();
    symbols = new Symbols(environment, index);
  }

  FileLowering lowering(SourceFile file) {
    FileLowering known = lowerings.get(file.path);
    if (known == null) {
      known = new FileLowering(this, declare(file), file, file.parse(reporter(file)), null);
      lowerings.put(file.path, known);
    }
    return known;
  }

  /** Takes a new version of a file, unless the bindings made so far do not hold for it. */
  boolean replace(SourceFile file) {
    Declarations old = declared.get(file.path);
    if (old == null) {
      return true;
    }
    if (old.isBroken() || !old.file().outline.declarations().equals(file.outline.declarations())) {
      return false;
    }
    CompilationUnitDeclaration unit = file.parse(reporter(file));
    if (Jdt.isBroken(unit) || ++edits > MAX_EDITS) {
      return false;
    }
    lowerings.computeIfPresent(
        file.path, (_, earlier) -> new FileLowering(this, old, file, unit, earlier));
    return true;
  }

  ProblemReporter reporter(SourceFile file) {
    return reporters.computeIfAbsent(file.set.level(), Jdt::reporter);
  }

  private Declarations declare(SourceFile file) {
    Declarations known = declared.get(file.path);
    if (known != null) {
      return known;
    }
    CompilationUnitDeclaration unit = file.parse(reporter(file));
    Declarations declarations = new Declarations(file, unit, Jdt.isBroken(unit));
    declared.put(file.path, declarations);
    ModuleImports.expand(unit, classPath::hasPackage);
    Jdt.list(unit.types).forEach(Compilation::dropWhatBindingsDoNotNeed);
    environment.buildTypeBindings(unit, null);
    environment.completeTypeBindings(unit);
    return declarations;
  }

  private static void dropWhatBindingsDoNotNeed(TypeDeclaration type) {
    type.annotations = null;
    for (var method : Jdt.list(type.methods)) {
      method.annotations = null;
      Jdt.list(method.arguments).forEach(argument -> argument.annotations = null);
    }
    for (FieldDeclaration field : Jdt.list(type.fields)) {
      field.annotations = null;
      if (field.type == null || !CONSTANT_TYPES.contains(new String(field.type.getLastToken()))) {
        field.bits |= ASTNode.HasBeenResolved;
      }
    }
    Jdt.list(type.memberTypes).forEach(Compilation::dropWhatBindingsDoNotNeed);
  }

  /** Answers JDT's questions about names, and binds what it found. */
  private final class Loader implements INameEnvironment, ITypeRequestor {
    @Override
    public @Nullable NameEnvironmentAnswer findType(char[][] name) {
      return findType(name[name.length - 1], CharOperation.subarray(name, 0, name.length - 1));
    }

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[] name, char[][] packageName) {
      String qualified = Jdt.dotted(CharOperation.arrayConcat(packageName, name));
      SourceFile file = viewpoint.find(qualified, set.dependencies(), index);
      if (file != null) {
        return declared.containsKey(file.path) ? null : new NameEnvironmentAnswer(file, null);
      }
      // Java 25 added this class, which makes older code's own IO ambiguous where it imports it by
      // *.
      if (qualified.equals("java.lang.IO")
          && sourcePackages.stream().anyMatch(own -> !index.declaring(own + ".IO").isEmpty())) {
        return null;
      }
      ClassFileReader binary = classPath.find(Jdt.dotted(packageName), new String(name));
      return binary == null ? null : new NameEnvironmentAnswer(binary, null);
    }

    @Override
    public boolean isPackage(char @Nullable [][] parent, char[] name) {
      String qualified = (parent == null || parent.length == 0 ? "" : Jdt.dotted(parent) + ".");
      qualified += new String(name);
      return sourcePackages.contains(qualified) || classPath.hasPackage(qualified);
    }

    @Override
    public void cleanup() {}

    @Override
    public void accept(IBinaryType type, PackageBinding owner, AccessRestriction restriction) {
      environment.createBinaryTypeFrom(type, owner, restriction);
    }

    @Override
    public void accept(ICompilationUnit unit, AccessRestriction restriction) {
      declare((SourceFile) unit);
    }

    @Override
    public void accept(ISourceType[] types, PackageBinding owner, AccessRestriction restriction) {
      throw new IllegalStateException("findType never answers with source types");
    }
  }
}
