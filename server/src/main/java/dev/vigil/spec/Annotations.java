package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Program;
import dev.vigil.source.AnnotationComment;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the ACSL or JML comments of a program's declarations. */
final class Annotations {
  /** What some comments say, and where that text starts. */
  record Text(String text, Location start) {
    Tokens tokens() {
      return new Tokens(text, start.line(), start.column());
    }
  }

  private record Scanned(SourceText source, TreeMap<Integer, AnnotationComment> byEnd) {}

  private final Program program;
  private final Map<String, Optional<Scanned>> files = new HashMap<>();

  Annotations(Program program) {
    this.program = program;
  }

  /** Those between the declaration's name and whatever was declared before it. */
  List<Text> before(Declaration declaration) {
    Location name = declaration.location();
    return files
        .computeIfAbsent(name.file(), file -> program.annotatedText(file).map(Annotations::scan))
        .map(file -> before(file, file.source().offset(name.line(), name.column())))
        .orElse(List.of());
  }

  private static List<Text> before(Scanned file, int offset) {
    return file.byEnd().headMap(offset, true).reversed().values().stream()
        .takeWhile(comment -> comment.limit() > offset)
        .map(it -> new Text(it.text(), file.source().location(it.start(), it.end())))
        .toList()
        .reversed();
  }

  private static Scanned scan(SourceText source) {
    TreeMap<Integer, AnnotationComment> byEnd = new TreeMap<>();
    AnnotationComment.in(source.text()).forEach(comment -> byEnd.put(comment.end(), comment));
    return new Scanned(source, byEnd);
  }
}
