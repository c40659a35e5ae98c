package dev.vigil.frontend.java;

import dev.vigil.ir.Function;
import dev.vigil.ir.Origin;
import java.util.List;

/**
 * All that came of one member.
 *
 * @param source the text and layout that it was made from
 * @param line where it starts
 * @param written its functions that the user wrote
 * @param implicit its functions that the language supplies
 * @param classes the local and anonymous classes and the lambdas in it
 */
record LoweredMember(
    String source,
    int line,
    List<Function> written,
    List<Function> implicit,
    List<JavaClass> classes,
    List<CompileError> errors) {
  LoweredMember movedTo(int newLine) {
    int lines = newLine - line;
    return lines == 0
        ? this
        : new LoweredMember(
            source,
            newLine,
            moved(written, lines),
            moved(implicit, lines),
            classes,
            errors.stream().map(error -> error.movedBy(lines)).toList());
  }

  private static List<Function> moved(List<Function> functions, int lines) {
    return functions.stream()
        .map(f -> f.with(new Origin(f.origin().file(), f.origin().line() + lines), f.body()))
        .toList();
  }
}
