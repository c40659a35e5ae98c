package dev.vigil.frontend.c;

import dev.vigil.source.Problem;
import java.util.ArrayList;
import java.util.List;

/** An error that clang reported, with the byte at which it stands. */
record CompileError(long file, int offset, Problem problem) {
  private static final int ERROR_SEVERITY = 3;

  boolean isMissingFile() {
    return problem.message().contains("file not found");
  }

  static List<CompileError> all(TranslationUnit unit, Positions positions) {
    List<CompileError> errors = new ArrayList<>();
    int count = unit.integer(ClangFunction.DIAGNOSTIC_COUNT, unit.handle());
    for (int i = 0; i < count; i++) {
      long diagnostic = unit.word(ClangFunction.DIAGNOSTIC, unit.handle(), i);
      if (unit.integer(ClangFunction.DIAGNOSTIC_SEVERITY, diagnostic) >= ERROR_SEVERITY) {
        Positions.Position at =
            positions.position(
                ClangFunction.FILE_LOCATION,
                unit.struct(ClangFunction.DIAGNOSTIC_LOCATION, diagnostic));
        String message = unit.string(ClangFunction.DIAGNOSTIC_TEXT, diagnostic);
        errors.add(
            new CompileError(at.file(), at.offset(), new Problem(positions.locate(at), message)));
      }
    }
    return errors;
  }
}
