package dev.vigil.frontend.java;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.eclipse.jdt.internal.compiler.ast.CompilationUnitDeclaration;
import org.eclipse.jdt.internal.compiler.ast.ImportReference;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;

/**
 * Replaces {@code import module} by imports of the JDK packages that it stands for, since all code
 * is resolved as if on the class path.
 */
final class ModuleImports {
  private ModuleImports() {}

  static void expand(CompilationUnitDeclaration unit, Predicate<String> packageExists) {
    List<ImportReference> imports = new ArrayList<>();
    Set<String> packages = new TreeSet<>();
    if (unit.isSimpleCompilationUnit()) {
      addExports("java.base", packages);
    }
    for (ImportReference reference : Jdt.list(unit.imports)) {
      if ((reference.modifiers & ClassFileConstants.AccModule) == 0) {
        imports.add(reference);
      } else {
        addExports(Jdt.dotted(reference.tokens), packages);
      }
    }
    packages.stream().filter(packageExists).map(ModuleImports::onDemand).forEach(imports::add);
    unit.imports = imports.isEmpty() ? null : imports.toArray(ImportReference[]::new);
  }

  private static ImportReference onDemand(String packageName) {
    char[][] name = Jdt.compound(packageName);
    return new ImportReference(name, new long[name.length], true, ClassFileConstants.AccDefault);
  }

  private static void addExports(String module, Set<String> packages) {
    ModuleFinder.ofSystem()
        .find(module)
        .ifPresent(
            found -> {
              ModuleDescriptor descriptor = found.descriptor();
              descriptor.exports().stream()
                  .filter(export -> !export.isQualified())
                  .forEach(export -> packages.add(export.source()));
              descriptor.requires().stream()
                  .filter(
                      other ->
                          other.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
                  .forEach(other -> addExports(other.name(), packages));
            });
  }
}
