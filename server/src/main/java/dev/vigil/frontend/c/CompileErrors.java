package dev.vigil.frontend.c;

import dev.vigil.source.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The errors that clang reported in one parse. */
final class CompileErrors {
  private static final int ERROR_SEVERITY = 3;

  private final List<Problem> problems = new ArrayList<>();
  private final Map<Long, NavigableMap<Integer, String>> byFile = new HashMap<>();

  private final List<Positions.Position> unclosed = new ArrayList<>();

  CompileErrors(TranslationUnit unit, Positions positions) {
    int count = unit.integer(ClangFunction.DIAGNOSTIC_COUNT, unit.handle());
    for (int i = 0; i < count; i++) {
      long diagnostic = unit.word(ClangFunction.DIAGNOSTIC, unit.handle(), i);
      if (unit.integer(ClangFunction.DIAGNOSTIC_SEVERITY, diagnostic) >= ERROR_SEVERITY) {
        Positions.Position at =
            positions.position(
                ClangFunction.FILE_LOCATION,
                unit.struct(ClangFunction.DIAGNOSTIC_LOCATION, diagnostic));
        String message = unit.string(ClangFunction.DIAGNOSTIC_TEXT, diagnostic);
        problems.add(new Problem(positions.locate(at), message));
        byFile.computeIfAbsent(at.file(), _ -> new TreeMap<>()).putIfAbsent(at.offset(), message);
        if (message.equals(MissingParenthesis.UNCLOSED)) {
          unclosed.add(at);
        }
      }
      unit.call(ClangFunction.DISPOSE_DIAGNOSTIC, diagnostic);
    }
  }

  List<Problem> problems() {
    return problems;
  }

  /** The first message at each byte offset of a file. */
  NavigableMap<Integer, String> in(long file) {
    return byFile.getOrDefault(file, Collections.emptyNavigableMap());
  }

  /** The byte offsets in a file at which a closing parenthesis was expected. */
  List<Integer> unclosedParentheses(long file) {
    return unclosed.stream()
        .filter(at -> at.file() == file)
        .map(Positions.Position::offset)
        .toList();
  }

  boolean includeMissingFile() {
    return problems.stream().anyMatch(problem -> problem.message().contains("file not found"));
  }
}
