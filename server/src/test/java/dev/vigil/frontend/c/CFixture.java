package dev.vigil.frontend.c;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Printer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lowers texts for tests. */
final class CFixture {
  static final Clang CLANG = Clang.load();

  private CFixture() {}

  static CFile open(Path file, boolean editable, String... flags) {
    return new CFile(CLANG, file, file.getParent(), List.of(flags), editable);
  }

  /** Of the program, only the file's own functions are left to look at. */
  static Lowered lower(Path file, String text, String... flags) {
    try (CFile parsed = open(file, false, flags)) {
      return parsed.parse(Map.of(file, text));
    }
  }

  static Function function(Lowered lowered, String name) {
    return lowered.program().functions().stream()
        .filter(function -> function.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** The printed blocks, without the heading. */
  static String code(Function function) {
    String printed = Printer.print(function);
    return printed.substring(printed.indexOf('\n') + 1);
  }

  static Stream<Instruction> instructions(Function function) {
    return function.body().blocks().stream().flatMap(block -> block.instructions().stream());
  }
}
