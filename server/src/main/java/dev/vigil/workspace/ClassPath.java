package dev.vigil.workspace;

import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.SettingsFile.Word;
import dev.vigil.frontend.Lowered;
import dev.vigil.frontend.java.JavaFrontEnd;
import dev.vigil.frontend.java.SourceFile;
import dev.vigil.frontend.java.SourceSet;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.source.Cancellation;
import dev.vigil.source.FileKind;
import dev.vigil.source.IoErrors;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The Java sources that an Attestor settings file names. No build file has a say in them. */
final class ClassPath {
  private static final String MISSING_SEMICOLON = "Syntax error, insert \";\" to complete";

  record Entry(Program program, Function function, List<Problem> problems) {}

  private final Map<Path, SourceFile> files = new LinkedHashMap<>();
  private final List<Problem> problems = new ArrayList<>();
  private final JavaFrontEnd frontEnd = new JavaFrontEnd();
  private final Cancellation cancellation;

  ClassPath(List<Path> folders, AttestorFile.Surroundings surroundings, Cancellation cancellation) {
    this.cancellation = cancellation;
    for (Path folder : folders) {
      for (Path file : SourceTree.walk(folder, _ -> false).files()) {
        try {
          if (FileKind.of(file) == FileKind.JAVA) {
            files.put(file, new SourceFile(file, SourceSet.PLAIN, surroundings.texts().read(file)));
          }
        } catch (IOException e) {
          problems.add(new Problem(Location.at(file.toString(), 1, 1), IoErrors.describe(e)));
        }
      }
    }
    frontEnd.update(files.values());
  }

  /**
   * @throws BadInput unless there is exactly one such method
   */
  Entry find(Word owner, Word method) {
    String name = owner.text().replace('$', '.');
    Map.Entry<Path, SourceFile> file =
        files.entrySet().stream()
            .filter(each -> each.getValue().declares(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInput(
                        owner.location(), "no .java file on the class path has this class"));
    Lowered lowered = lower(file.getKey(), file.getValue().text());
    Pattern symbol = Pattern.compile(Pattern.quote(name + "." + method.text()) + "\\([^()]*\\)");
    List<Function> found =
        lowered.program().functions().stream()
            .filter(function -> symbol.matcher(function.symbol().replace('$', '.')).matches())
            .toList();
    if (found.size() != 1) {
      String count = found.isEmpty() ? "no method" : found.size() + " methods";
      throw new BadInput(method.location(), name + " has " + count + " of this name with a body");
    }
    problems.addAll(lowered.problems());
    return new Entry(lowered.program(), found.getFirst(), problems);
  }

  /** Attestor's compiler supplies a missing semicolon, and files in use rely on that. */
  private Lowered lower(Path file, String text) {
    Lowered lowered = frontEnd.lower(file, cancellation);
    List<Location> gaps =
        lowered.problems().stream()
            .filter(problem -> problem.message().startsWith(MISSING_SEMICOLON))
            .map(Problem::location)
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList();
    if (gaps.isEmpty()) {
      return lowered;
    }
    SourceText source = new SourceText(file, text);
    StringBuilder mended = new StringBuilder(text);
    for (Location gap : gaps) {
      mended.insert(source.offset(gap.endLine(), gap.endColumn()), ';');
      problems.add(new Problem(gap, "a semicolon is missing here, and is taken as read"));
    }
    files.put(file, new SourceFile(file, SourceSet.PLAIN, mended.toString()));
    frontEnd.update(files.values());
    return frontEnd.lower(file, cancellation);
  }
}
