package dev.vigil.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Expr.Overflow;
import org.junit.jupiter.api.Test;

class PrinterTest {
  @Test
  void printsBlocksPlacesAndExpressions() {
    Span span = new Span(0, 1, 0, 1);
    BodyBuilder code = new BodyBuilder();
    Type counter = new Type.Aggregate("counter", 4);
    Variable pointer = code.variable("p", new Type.Pointer(counter, 64));
    Variable old = code.temporary(Type.INT);
    Place count = Place.at(pointer, counter).then(new Place.Field("counter", "n", 0, 0), Type.INT);
    Expr sum =
        new Expr.Binary(BinaryOp.ADD, old, new Expr.Constant(1, Type.INT), Overflow.UNDEFINED);
    code.emit(new Instruction.Load(old, count, false, span));
    code.emit(new Instruction.Store(count, sum, span));
    code.enter(code.newBlock());
    code.end(new Terminator.Return(new Expr.Cast(sum, Type.LONG), span));

    assertThat(Printer.print(code.build(1, Type.LONG)))
        .isEqualTo(
            """
            (p: counter*): i64
            b0:
              %1 = load (*p).n
              store (*p).n, %1 +! 1
              goto b1
            b1:
              return (i64) (%1 +! 1)
            """);
  }
}
