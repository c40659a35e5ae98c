package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.frontend.Lowered;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A C file, header or preprocessed file under fixed flags. It is for one thread at a time.
 *
 * <p>An editable file keeps its leading includes precompiled. After an edit inside one function,
 * clang is not shown the bodies of the others; see {@link BodyEdit}.
 */
public final class CFile implements AutoCloseable {
  private static final int MAX_REPAIRS = 5;

  /** What the last parse read and made. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and the text never changes.
  private record Parse(
      byte[] text, Includes includes, CProgram program, Tree tree, Lowered lowered) {}

  private final Path file;
  private final Path directory;
  private final ClangArguments arguments;
  private final boolean editable;
  private final TranslationUnit unit;
  private @Nullable Parse last;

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
    this.arguments = new ClangArguments(clang, this.file, this.directory, clangArguments);
    this.editable = editable;
    this.unit = new TranslationUnit(clang, editable);
  }

  /**
   * Parses the file as it now is. If clang cannot be made to start, there is a problem and no
   * function.
   *
   * @param unsaved texts that stand in for files on disk
   * @throws UncheckedIOException if the file cannot be read
   */
  public Lowered parse(Map<Path, String> unsaved) {
    return parse(text(unsaved.get(file)), Includes.modified(unsaved, file), MAX_REPAIRS);
  }

  private Lowered parse(byte[] text, Map<Path, String> headers, int repairsLeft) {
    Parse before = last;
    last = null;
    if (before == null || !editable || before.includes().changedOnDisk()) {
      // Clang itself would miss a change within the second in which it read the header.
      unit.close();
      last = parseAll(text, headers, before, false);
    } else if (!before.includes().unsaved().equals(headers)
        || before.tree().errors().includeMissingFile()) {
      last = parseAll(text, headers, before, false);
    } else if (Arrays.equals(text, before.text())) {
      last = before;
    } else {
      last = parseEdit(text, before);
      if (last == null) {
        last = parseAll(text, headers, before, Directives.areSame(before.text(), text));
      }
    }
    if (last != null) {
      Lowered lowered = last.lowered();
      Tree tree = last.tree();
      List<LoweredFunction> own = last.program().own();
      return MissingParenthesis.add(text, tree, own)
          .or(() -> MissingBrace.add(text, tree, own))
          .filter(_ -> repairsLeft > 0)
          .map(closed -> parse(closed, headers, repairsLeft - 1))
          .orElse(lowered);
    }
    Problem failure = problem("clang does not start with this file's flags in " + directory);
    return new Lowered(new CProgram(null), List.of(failure), Set.of(file));
  }

  private Problem problem(String message) {
    return new Problem(Location.at(file.toString(), 1, 1), message);
  }

  private @Nullable Parse parseAll(
      byte[] text, Map<Path, String> headers, @Nullable Parse before, boolean sameIncludes) {
    Instant start = Instant.now();
    Tree tree = tree(text, headers);
    if (tree == null) {
      return null;
    }
    Includes includes =
        before != null && sameIncludes
            ? before.includes()
            : Includes.of(tree.positions().inputs(), file, headers, editable ? start : null);
    Definitions definitions = new Definitions(tree);
    List<LoweredFunction> own = new ArrayList<>();
    for (Decl definition : definitions.own(arguments.isPreprocessed())) {
      LoweredFunction function = LoweredFunction.of(tree, definition);
      if (function != null) {
        own.add(function);
      }
    }
    CProgram program = new CProgram(before == null ? null : before.program());
    program.update(definitions, own, text);
    return finished(text, includes, program, tree);
  }

  /** Gives null unless the edit turns out to be confined to the body of one function. */
  private @Nullable Parse parseEdit(byte[] text, Parse before) {
    CProgram program = before.program();
    BodyEdit edit = BodyEdit.between(before.text(), text, program.own());
    if (edit == null || hasErrorAtFileScope(before.tree(), program.own())) {
      return null;
    }
    Tree tree = tree(edit.withoutKeptBodies(), before.includes().unsaved());
    if (tree == null) {
      return null;
    }
    Definitions definitions = new Definitions(tree);
    List<LoweredFunction> own = edit.functions(tree, definitions.own(arguments.isPreprocessed()));
    if (own == null || hasErrorAtFileScope(tree, own)) {
      return null;
    }
    program.update(definitions, own, text);
    return finished(text, before.includes(), program, tree);
  }

  private @Nullable Tree tree(byte[] text, Map<Path, String> headers) {
    Map<Path, byte[]> texts = new HashMap<>();
    headers.forEach((path, header) -> texts.put(path, header.getBytes(UTF_8)));
    texts.put(file, text);
    boolean parsed =
        unit.parse(file, arguments.forText(text), texts)
            || (arguments.dropRejected() && unit.parse(file, arguments.forText(text), texts));
    return parsed
        ? Tree.of(unit, new Positions(unit, file, directory, texts), arguments.signedOverflow())
        : null;
  }

  private Parse finished(byte[] text, Includes includes, CProgram program, Tree tree) {
    List<Problem> problems = new ArrayList<>();
    for (String flag : arguments.rejected()) {
      problems.add(problem("clang does not accept " + flag + ", so it is left out"));
    }
    problems.addAll(tree.errors().problems());
    return new Parse(
        text, includes, program, tree, new Lowered(program, problems, includes.inputs()));
  }

  /** Such an error may come from what a function declares, or change what others mean. */
  private static boolean hasErrorAtFileScope(Tree tree, List<LoweredFunction> functions) {
    NavigableMap<Integer, String> outside =
        new TreeMap<>(tree.errors().in(tree.positions().mainFile()));
    functions.forEach(function -> outside.subMap(function.start(), function.end()).clear());
    return !outside.isEmpty();
  }

  private byte[] text(@Nullable String unsaved) {
    try {
      return unsaved != null ? unsaved.getBytes(UTF_8) : Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    last = null;
    unit.close();
  }
}
