package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Declaration.Mark;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.spec.Contract.Behavior;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The contracts that attributes and annotations amount to. */
final class Marks {
  private static final Set<String> NEVER_NULL =
      Set.of("NonNull", "Nonnull", "NotNull", "non_null", "_Nonnull", "returns_nonnull");
  private static final Set<String> MAYBE_NULL = Set.of("Nullable", "CheckForNull", "_Nullable");
  private static final Set<String> PURE = Set.of("pure", "const", "Pure", "SideEffectFree");
  private static final Pattern GETTER = Pattern.compile("\\.get\\p{Lu}\\w*\\(\\)");
  private static final SpecExpr RESULT = new SpecExpr.Result();

  private Marks() {}

  /**
   * @param hasBody if so, only what the body and its callers can be checked against counts
   */
  static Optional<Contract> contract(
      String symbol, Declaration function, List<Mark> marks, boolean hasBody) {
    Set<SpecExpr> requires = new LinkedHashSet<>();
    Set<SpecExpr> ensures = new LinkedHashSet<>();
    boolean returnsPointer = function.result() instanceof Type.Pointer;
    boolean isPure = false;
    boolean maybeNull = false;
    for (Mark mark : marks) {
      boolean onFunction = mark.position() == Mark.FUNCTION;
      for (Variable parameter : function.parameters()) {
        if (parameter.type() instanceof Type.Pointer && forbidsNull(mark, parameter.index())) {
          requires.add(notNull(new Parameter(parameter.index())));
        }
      }
      if (onFunction && returnsPointer && NEVER_NULL.contains(mark.name())) {
        ensures.add(notNull(RESULT));
      }
      if (mark.name().equals("alloc_size") && returnsPointer && !hasBody) {
        allocated(mark, function).ifPresent(ensures::add);
      }
      isPure |= onFunction && PURE.contains(mark.name()) && !hasBody;
      maybeNull |= onFunction && returnsPointer && allowsNull(mark) && !hasBody;
    }
    maybeNull &= !isGetter(symbol, function);
    if (requires.isEmpty() && ensures.isEmpty() && !isPure && !maybeNull) {
      return Optional.empty();
    }
    List<String> names = function.parameters().stream().map(Variable::name).toList();
    Contract plain =
        Contract.of(names, List.copyOf(requires), List.copyOf(ensures), function.location());
    plain = plain.with(isPure ? List.of() : null, plain.behaviors());
    return Optional.of(maybeNull && ensures.isEmpty() ? mayReturnNull(plain, function) : plain);
  }

  /** It stands for a field, of which its caller may know more than the annotation can say. */
  private static boolean isGetter(String symbol, Declaration function) {
    return function.parameters().size() == 1 && GETTER.matcher(symbol).find();
  }

  /** GCC's {@code nonnull} counts from 1, and without numbers is about every pointer. */
  private static boolean forbidsNull(Mark mark, int position) {
    if (mark.position() != Mark.FUNCTION) {
      return mark.position() == position
          && (NEVER_NULL.contains(mark.name()) || mark.name().equals("nonnull"));
    }
    return mark.name().equals("nonnull")
        && (mark.arguments().isEmpty() || mark.arguments().contains(position + 1));
  }

  private static Optional<SpecExpr> allocated(Mark mark, Declaration function) {
    SpecExpr bytes = new SpecExpr.Cast(Typing.pointerTo(Typing.BYTE), RESULT);
    return mark.arguments().stream()
        .filter(number -> number >= 1 && number <= function.parameters().size())
        .<SpecExpr>map(number -> new Parameter(number - 1))
        .reduce((a, b) -> new Binary(BinaryOp.MULTIPLY, a, b))
        .map(size -> new Binary(BinaryOp.SUBTRACT, size, SpecExpr.Literal.TRUE))
        .map(last -> new SpecExpr.Range(bytes, SpecExpr.Literal.FALSE, last))
        .map(all -> new SpecExpr.Builtin(SpecExpr.Kind.VALID, all))
        .map(valid -> new SpecExpr.Implies(notNull(RESULT), valid));
  }

  /**
   * The annotation says that null really happens. A method that has just been seen to give an
   * object is taken to do so again, which a ghost part of its receiver remembers.
   */
  private static Contract mayReturnNull(Contract plain, Declaration function) {
    List<SpecExpr> requires = plain.behaviors().getFirst().requires();
    List<SpecExpr> absentWhen = new ArrayList<>();
    List<SpecExpr> present = new ArrayList<>(List.of(notNull(RESULT)));
    if (function.result() instanceof Type.Pointer(Type target, _) && Type.sizeOf(target) > 0) {
      present.add(new SpecExpr.Builtin(SpecExpr.Kind.VALID, RESULT));
    }
    if (plain.parameters().indexOf("this") == 0) {
      SpecExpr seen =
          new SpecExpr.Deref(new SpecExpr.Member(new Parameter(0), Contracts.GAVE_AN_OBJECT));
      absentWhen.add(new Binary(BinaryOp.NOT_EQUAL, seen, SpecExpr.Literal.TRUE));
      present.add(new Binary(BinaryOp.EQUAL, seen, SpecExpr.Literal.TRUE));
    }
    List<SpecExpr> absent = List.of(new Binary(BinaryOp.EQUAL, RESULT, SpecExpr.Literal.FALSE));
    return plain
        .withSoundness(Soundness.PRECISE, Soundness.PRECISE)
        .with(
            plain.assigns(),
            List.of(
                new Behavior(List.copyOf(absentWhen), requires, absent, null, List.of()),
                Behavior.of(requires, List.copyOf(present))));
  }

  static boolean allowsNull(Mark mark) {
    return MAYBE_NULL.contains(mark.name());
  }

  static SpecExpr notNull(SpecExpr pointer) {
    return new Binary(BinaryOp.NOT_EQUAL, pointer, SpecExpr.Literal.FALSE);
  }
}
