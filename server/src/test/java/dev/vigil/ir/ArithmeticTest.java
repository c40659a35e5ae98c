package dev.vigil.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.ir.Expr.BinaryOp;
import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
  @Test
  void machineWordsAgreeWithExactNumbers() {
    Random random = new Random(1);
    int[] widths = {1, 8, 16, 32, 64};
    for (int i = 0; i < 2000; i++) {
      Type.Int type = new Type.Int(widths[random.nextInt(widths.length)], random.nextBoolean());
      long left = type.normalize(random.nextLong() >> random.nextInt(64));
      long right = type.normalize(random.nextLong() >> random.nextInt(64));
      for (BinaryOp op : BinaryOp.values()) {
        OptionalLong fast = Arithmetic.binary(op, type, left, right);
        Optional<BigInteger> exact =
            Arithmetic.binary(
                op, type, Arithmetic.exact(type, left), Arithmetic.exact(type, right));
        assertThat(fast.stream().boxed().findAny())
            .as("%d %s %d in %s", left, op.symbol, right, type)
            .isEqualTo(exact.map(BigInteger::longValue));
      }
    }
  }

  @Test
  void undefinedOperationsHaveNoValue() {
    assertThat(Arithmetic.binary(BinaryOp.DIVIDE, Type.INT, 1, 0)).isEmpty();
    assertThat(Arithmetic.binary(BinaryOp.SHIFT_LEFT, Type.INT, 1, 32)).isEmpty();
    assertThat(Arithmetic.binary(BinaryOp.SHIFT_RIGHT, Type.INT, 1, -1)).isEmpty();
  }

  @Test
  void aWideResultIsGivenOnlyIfALongHoldsIt() {
    Type.Int wide = new Type.Int(128, true);
    assertThat(Arithmetic.binary(BinaryOp.MULTIPLY, wide, -3, 5)).hasValue(-15);
    assertThat(Arithmetic.binary(BinaryOp.SHIFT_LEFT, wide, 1, 64)).isEmpty();
  }
}
