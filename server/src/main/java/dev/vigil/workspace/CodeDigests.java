package dev.vigil.workspace;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.ir.Function;
import dev.vigil.ir.Printer;
import dev.vigil.ir.Program;
import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.cache.Digest;
import java.util.Optional;

/**
 * Digests of the code that symbols stand for, wherever in its file it has moved. They can be
 * compared while all that is outside of bodies stays the same. Thread-safe.
 */
final class CodeDigests {
  /** Gives the text of a file; empty for a header, which counts as outside of bodies. */
  interface Sources {
    Optional<SourceText> of(String file);
  }

  private final Cache<Function, String> known =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  String of(String symbol, Program program, Sources sources) {
    return program
        .function(symbol)
        .map(function -> known.get(function, _ -> of(function, sources)))
        .or(
            () ->
                program.global(symbol).map(it -> Digest.of(Printer.print(it.initializer().get()))))
        .orElse("");
  }

  /** The text gives the columns; the same text is other code where it uses {@code __LINE__}. */
  private static String of(Function function, Sources sources) {
    String file = function.origin().file();
    Optional<SourceText> source = sources.of(file);
    if (source.isEmpty()) {
      return file;
    }
    Location code = Extents.code(function);
    SourceText text = source.get();
    String lines =
        text.text()
            .substring(
                text.offset(function.origin().line(), 1), text.offset(code.endLine() + 1, 1));
    return Digest.of(file, lines, Printer.print(function));
  }
}
