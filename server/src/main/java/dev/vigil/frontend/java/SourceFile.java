package dev.vigil.frontend.java;

import dev.vigil.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.lookup.LookupEnvironment;
import org.eclipse.jdt.internal.compiler.lookup.ModuleBinding;
import org.jspecify.annotations.Nullable;

/** One version of one file. */
public final class SourceFile implements ICompilationUnit {
  final Path path;
  final SourceSet set;
  final SourceText text;
  final Outline outline;

  public SourceFile(Path path, SourceSet set, String text) {
    this.path = path;
    this.set = set;
    this.text = new SourceText(path, text);
    this.outline = OutlineScanner.scan(code(), set.level());
  }

  public String text() {
    return text.text();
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

  /** The qualified names of its top-level types. */
  List<String> typeNames() {
    String prefix = outline.packageName().isEmpty() ? "" : outline.packageName() + ".";
    List<String> names = outline.isCompact() ? List.of(baseName()) : outline.topLevelTypes();
    return names.stream().map(name -> prefix + name).distinct().toList();
  }

  String baseName() {
    String name = path.getFileName().toString();
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  @Override
  public char[] getContents() {
    return code().toCharArray();
  }

  /** A module declaration has no code, and builds compile it at a level of its own. */
  private String code() {
    return baseName().equals("module-info") ? "" : text();
  }

  @Override
  public char[] getFileName() {
    return path.toString().toCharArray();
  }

  @Override
  public char[] getMainTypeName() {
    return baseName().toCharArray();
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
