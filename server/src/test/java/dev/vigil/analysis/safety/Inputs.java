package dev.vigil.analysis.safety;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Type;
import dev.vigil.spec.SpecExpr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Arguments for a function of a {@link FaultyProgram}, and whether they meet a precondition.
 *
 * @param length of {@code p}, which is null if that is negative
 * @param element what all of {@code p} holds
 */
record Inputs(int a, int b, int length, int element) {
  private static final Type.Int UNBOUNDED = new Type.Int(256, true);

  /** An address for {@code p} that no number in a precondition comes near. */
  private static final BigInteger START = BigInteger.ONE.shiftLeft(100);

  /** A precondition that says what these cannot tell. */
  static final class Undecided extends RuntimeException {}

  static List<Inputs> all() {
    List<Inputs> all = new ArrayList<>();
    for (int a : new int[] {Integer.MIN_VALUE, -1, 0, 1, 2, 3, 7, 33, Integer.MAX_VALUE}) {
      for (int b : new int[] {-1, 0, 1, 2, 3, 4, 5, 13}) {
        for (int length : new int[] {-1, 1, 2, 4, 14}) {
          all.add(new Inputs(a, b, length, (a & 1) + (b & 2)));
          all.add(new Inputs(a, b, length, Integer.MAX_VALUE));
        }
      }
    }
    return all;
  }

  boolean meet(SpecExpr condition) {
    return holds(condition, 0);
  }

  private boolean holds(SpecExpr condition, int bound) {
    return value(condition, bound).signum() != 0;
  }

  private BigInteger value(SpecExpr expr, int bound) {
    return switch (expr) {
      case SpecExpr.Literal(long value) -> BigInteger.valueOf(value);
      case SpecExpr.Parameter(int position) when position < 2 ->
          BigInteger.valueOf(position == 0 ? a : b);
      case SpecExpr.Parameter _ -> length < 0 ? BigInteger.ZERO : START;
      case SpecExpr.Bound _ -> BigInteger.valueOf(bound);
      case SpecExpr.Member(_, String name) when name.equals("length") -> BigInteger.valueOf(length);
      case SpecExpr.Deref _, SpecExpr.Index _ -> BigInteger.valueOf(element);
      case SpecExpr.AddressOf(SpecExpr.Index(SpecExpr array, SpecExpr index)) ->
          value(array, bound).add(value(index, bound));
      case SpecExpr.Cast(Type.Int type, SpecExpr operand) ->
          Arithmetic.wrap(type, value(operand, bound));
      case SpecExpr.Not(SpecExpr operand) -> truth(!holds(operand, bound));
      case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
          truth(!holds(premise, bound) || holds(conclusion, bound));
      case SpecExpr.Conditional(SpecExpr condition, SpecExpr ifTrue, SpecExpr ifFalse) ->
          value(holds(condition, bound) ? ifTrue : ifFalse, bound);
      case SpecExpr.Forall(_, _, SpecExpr body)
          when !body.contains(SpecExpr.Forall.class::isInstance) ->
          truth(IntStream.range(-2, 40).allMatch(each -> holds(body, each)));
      case SpecExpr.Binary binary ->
          Arithmetic.binary(
                  binary.op(), UNBOUNDED, value(binary.left(), bound), value(binary.right(), bound))
              .orElseThrow(Undecided::new);
      case SpecExpr.Builtin(_, List<SpecExpr> arguments) ->
          truth(isValid(arguments.getFirst(), bound));
      default -> throw new Undecided();
    };
  }

  private boolean isValid(SpecExpr cells, int bound) {
    if (!(cells instanceof SpecExpr.Range(SpecExpr pointer, SpecExpr from, SpecExpr to))) {
      return isInside(value(cells, bound));
    }
    BigInteger first = value(pointer, bound).add(value(from, bound));
    BigInteger last = value(pointer, bound).add(value(to, bound));
    return first.compareTo(last) > 0 || (isInside(first) && isInside(last));
  }

  private boolean isInside(BigInteger address) {
    BigInteger index = address.subtract(START);
    return index.signum() >= 0 && index.compareTo(BigInteger.valueOf(length)) < 0;
  }

  private static BigInteger truth(boolean value) {
    return value ? BigInteger.ONE : BigInteger.ZERO;
  }
}
