package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Expr.Overflow;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A C file, header or preprocessed file under fixed flags. It is for one thread at a time. */
public final class CFile implements AutoCloseable {
  private final Path file;
  private final Path directory;
  private final List<String> arguments;
  private final Overflow signedOverflow;
  private final boolean editable;
  private final TranslationUnit unit;
  private @Nullable CProgram program;

  /**
   * Reads nothing yet.
   *
   * @param directory where the compiler would run
   * @param clangArguments without the compiler and the file
   * @param editable whether to keep what makes parsing it again fast
   */
  public CFile(
      Clang clang, Path file, Path directory, List<String> clangArguments, boolean editable) {
    this.directory = directory.toAbsolutePath().normalize();
    this.file = this.directory.resolve(file).normalize();
    this.arguments = ClangArguments.of(clang, this.file, this.directory, clangArguments);
    this.signedOverflow = ClangArguments.signedOverflow(clangArguments);
    this.editable = editable;
    this.unit = new TranslationUnit(clang);
  }

  /**
   * Parses the file as it now is. If clang rejects the flags, there is a problem and no function.
   *
   * @param unsaved texts that stand in for files on disk
   * @throws UncheckedIOException if the file cannot be read
   */
  public Lowered parse(Map<Path, String> unsaved) {
    Map<Path, byte[]> texts = new HashMap<>();
    unsaved.forEach((path, text) -> texts.put(path, text.getBytes(UTF_8)));
    texts.computeIfAbsent(file, CFile::read);
    program = new CProgram(program);
    if (!unit.parse(file, arguments, texts, editable)) {
      Problem rejected =
          new Problem(Location.at(file.toString(), 1, 1), "clang rejects the compiler flags");
      return new Lowered(program, List.of(rejected), Set.of(file));
    }
    Tree tree = Tree.of(unit, file, directory, signedOverflow, editable);
    Definitions definitions = new Definitions(tree);
    List<LoweredFunction> own = new ArrayList<>();
    definitions.own().stream()
        .map(decl -> LoweredFunction.of(tree, decl))
        .filter(Objects::nonNull)
        .forEach(own::add);
    program.update(definitions, own);
    return new Lowered(
        program,
        tree.errors().stream().map(CompileError::problem).toList(),
        tree.positions().inputs());
  }

  private static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    unit.close();
  }
}
