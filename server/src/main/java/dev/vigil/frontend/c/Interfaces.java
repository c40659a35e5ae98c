package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Declaration.Mark;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.AnnotationComment;
import dev.vigil.source.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What contracts need to know of declarations. What headers say carries over to a parse in which
 * only bodies have changed, since finding it again could mean loading the whole preamble.
 */
final class Interfaces {
  private static final Pattern ATTRIBUTE =
      Pattern.compile("(?:__attribute__\\(\\(|\\[\\[gnu::)(\\w+)(\\([\\d, ]*\\))?");
  private static final Pattern NULLABILITY = Pattern.compile("\\b(_Nonnull|_Nullable)\\b[^*]*$");

  /** What Linux says of locks for its checker "sparse". To a compiler these are empty macros. */
  private static final Pattern LOCKING =
      Pattern.compile("\\b__(acquires|cond_acquires|releases)\\b");

  private static final int MAX_DECLARATOR_BYTES = 600;
  private static final Pattern NUMBER = Pattern.compile("\\d{1,4}");

  private final Map<String, List<Declaration>> declarations = new HashMap<>();
  private final Map<String, List<Mark>> marks = new HashMap<>();
  private final Map<String, Optional<String>> constants = new HashMap<>();
  private final Map<String, Optional<Type>> types = new HashMap<>();
  private final Map<Path, Optional<SourceText>> texts = new HashMap<>();
  private @Nullable Definitions definitions;
  private byte[] mainText = {};

  /** {@code text} is the main file's, with the bodies that clang may not have been shown. */
  void update(Definitions parsed, byte[] text) {
    definitions = parsed;
    mainText = text;
    texts.remove(mainFile());
    String main = mainFile().toString();
    declarations
        .values()
        .removeIf(all -> all.stream().anyMatch(it -> it.location().file().equals(main)));
  }

  List<Declaration> declarations(String symbol) {
    return declarations.computeIfAbsent(
        symbol, _ -> parsed().declarationsOf(symbol).stream().map(this::describe).toList());
  }

  List<Mark> marks(String symbol) {
    return marks.computeIfAbsent(
        symbol,
        _ ->
            parsed().declarationsOf(symbol).stream()
                .flatMap(function -> marksOf(function).stream())
                .distinct()
                .toList());
  }

  Optional<SourceText> annotatedText(Path file) {
    return texts.computeIfAbsent(
        file,
        _ ->
            AnnotationComment.mayBeIn(new String(bytes(file), ISO_8859_1))
                ? Optional.of(
                    new SourceText(
                        file, SourceText.withoutByteOrderMark(new String(bytes(file), UTF_8))))
                : Optional.empty());
  }

  Optional<String> constant(String name) {
    return constants.computeIfAbsent(
        name,
        _ ->
            parsed()
                .named(name, Decl.Kind.ENUMERATOR)
                .map(it -> Long.toString(parsed().tree().declarations().enumeratorValue(it)))
                .or(() -> macro(name)));
  }

  Optional<Type> typeNamed(String name) {
    CTypes known = parsed().tree().types();
    return types.computeIfAbsent(
        name,
        _ ->
            name.contains(" ")
                ? known.recordNamed(name)
                : parsed().named(name, Decl.Kind.TYPEDEF).map(it -> known.named(it).ir()));
  }

  /** The tree keeps no macros, so the text is searched. One that is defined in two ways is none. */
  private Optional<String> macro(String name) {
    Pattern definition =
        Pattern.compile(
            "(?m)^[ \\t]*#[ \\t]*define[ \\t]+" + Pattern.quote(name) + "[ \\t]+((?:\\\\\\R|.)++)");
    List<String> bodies =
        parsed().tree().positions().inputs().stream()
            .map(file -> new String(bytes(file), ISO_8859_1))
            .filter(text -> text.contains(name))
            .flatMap(text -> definition.matcher(text).results())
            .map(match -> match.group(1).replaceAll("\\\\\\R", " ").strip())
            .distinct()
            .toList();
    return bodies.size() == 1 ? Optional.of(bodies.getFirst()) : Optional.empty();
  }

  private Declaration describe(Decl function) {
    Tree tree = parsed().tree();
    List<Variable> parameters = new ArrayList<>();
    for (Decl parameter : tree.declarations().parameters(function)) {
      parameters.add(
          new Variable(
              parameters.size(), parameter.name(), tree.types().of(parameter.type()).ir()));
    }
    Positions positions = tree.positions();
    return new Declaration(
        positions.locate(positions.position(ClangFunction.EXPANSION_LOCATION, function.location())),
        List.copyOf(parameters),
        tree.types().prototype(function.type()).result(),
        function.equals(tree.declarations().definition(function)));
  }

  private List<Mark> marksOf(Decl function) {
    Declarations all = parsed().tree().declarations();
    String text = all.print(function);
    List<Mark> found = new ArrayList<>();
    if (text.contains("onnull") || text.contains("_Nullable")) {
      List<Decl> parameters = all.parameters(function);
      for (int i = 0; i < parameters.size(); i++) {
        String parameter = all.print(parameters.get(i));
        text = text.replace(parameter, "");
        addMarks(parameter, parameter, i, found);
      }
    }
    String result = text.substring(0, Math.max(0, text.indexOf(function.name() + "(")));
    addMarks(text, result, Mark.FUNCTION, found);
    LOCKING
        .matcher(afterName(function))
        .results()
        .forEach(match -> found.add(new Mark(match.group(1), Mark.FUNCTION, List.of())));
    return found;
  }

  /** The source of a declaration from its name to its end, or to its body. */
  private String afterName(Decl function) {
    Positions positions = parsed().tree().positions();
    Positions.Position name =
        positions.position(ClangFunction.EXPANSION_LOCATION, function.location());
    if (name.file() == 0) {
      return "";
    }
    byte[] rest = positions.bytes(name.file(), name.offset(), name.offset() + MAX_DECLARATOR_BYTES);
    return new String(rest, ISO_8859_1).split("[;{]", 2)[0];
  }

  private static void addMarks(String text, String type, int position, List<Mark> found) {
    for (MatchResult match : ATTRIBUTE.matcher(text).results().toList()) {
      List<Integer> arguments =
          NUMBER
              .matcher(Objects.requireNonNullElse(match.group(2), ""))
              .results()
              .map(number -> Integer.valueOf(number.group()))
              .toList();
      found.add(new Mark(match.group(1), position, arguments));
    }
    if (!type.contains("(*")) {
      NULLABILITY
          .matcher(type)
          .results()
          .forEach(match -> found.add(new Mark(match.group(1), position, List.of())));
    }
  }

  private byte[] bytes(Path file) {
    return file.equals(mainFile()) ? mainText : parsed().tree().positions().bytes(file);
  }

  private Path mainFile() {
    Positions positions = parsed().tree().positions();
    return positions.path(positions.mainFile());
  }

  private Definitions parsed() {
    return Objects.requireNonNull(definitions, "a file that did not parse declares nothing");
  }
}
