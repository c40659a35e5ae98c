package dev.vigil.workspace;

import dev.vigil.ir.Block;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where functions stand in their file. */
public final class Extents {
  private Extents() {}

  /** From the end of its name to the end of its last code. */
  public static Location code(Function function) {
    Span name = function.nameSpan();
    Span last =
        function.body().blocks().stream()
            .flatMap(Extents::spans)
            .reduce(name, (a, b) -> endsBefore(a, b) ? b : a);
    return function
        .origin()
        .locate(new Span(name.endLine(), name.endColumn(), last.endLine(), last.endColumn()));
  }

  private static boolean endsBefore(Span a, Span b) {
    return a.endLine() < b.endLine()
        || (a.endLine() == b.endLine() && a.endColumn() < b.endColumn());
  }

  private static Stream<Span> spans(Block block) {
    List<Span> spans = new ArrayList<>();
    for (Instruction instruction : block.instructions()) {
      spans.add(instruction.span());
    }
    switch (block.terminator()) {
      case Terminator.Branch branch -> spans.add(branch.span());
      case Terminator.Return exit -> spans.add(exit.span());
      case Terminator.Throw exit -> spans.add(exit.span());
      case Terminator.Jump _, Terminator.Unreachable _ -> {}
    }
    return spans.stream();
  }
}
