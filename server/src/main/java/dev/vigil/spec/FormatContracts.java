package dev.vigil.spec;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.spec.Contract.Behavior;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.SpecExpr.Kind;
import dev.vigil.spec.SpecExpr.Literal;
import dev.vigil.spec.SpecExpr.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Spells out what {@code scan}, {@code print_into} and {@code parse} mean for a literal. */
public final class FormatContracts {
  private static final Pattern NUMBER = Pattern.compile("%[-0]*\\d{0,9}[diuxX]");

  private FormatContracts() {}

  /**
   * The contract itself, unless it has such an effect and the text is known.
   *
   * @param literals the text of the argument at a position, if that is a string literal
   * @param isSized whether the room at an argument is known, so that digits are worth counting
   */
  public static Contract forCall(
      Contract contract,
      int argumentCount,
      IntFunction<Optional<String>> literals,
      IntPredicate isSized) {
    int parsed = subject(contract, EffectKind.PARSE);
    if (parsed >= 0) {
      return literals
          .apply(parsed)
          .map(text -> parsing(contract, text, argumentCount))
          .orElse(contract);
    }
    int scanned = subject(contract, EffectKind.SCAN);
    int target = subject(contract, EffectKind.PRINT_INTO);
    int position = target < 0 ? scanned : subject(contract, EffectKind.FORMAT);
    if (position < 0 || position >= argumentCount) {
      return contract;
    }
    return literals
        .apply(position)
        .map(
            format ->
                target < 0
                    ? scanning(contract, format, position + 1, argumentCount)
                    : printing(
                        contract,
                        format,
                        position + 1,
                        argumentCount,
                        target,
                        isSized.test(target)))
        .orElse(contract);
  }

  /** The position of the argument that an effect is about; -1 if there is no such effect. */
  public static int subject(Contract contract, EffectKind kind) {
    for (Contract.Effect effect : contract.behaviors().getFirst().effects()) {
      if (effect.kind().orElse(null) == kind
          && effect.arguments().getFirst() instanceof Parameter(int position)) {
        return position;
      }
    }
    return -1;
  }

  /** A literal spells one number, so none of the others can be claimed to happen. */
  private static Contract parsing(Contract contract, String text, int count) {
    if (count > 1 || !text.matches("[-+]?\\d{1,9}")) {
      return contract.withSoundness(contract.preSoundness(), Soundness.OVERAPPROX);
    }
    SpecExpr value = new Literal(Long.parseLong(text));
    SpecExpr result = new Binary(BinaryOp.EQUAL, new SpecExpr.Result(), value);
    return adding(contract, List.of(), List.of(), List.of(result));
  }

  private static Contract scanning(Contract contract, String format, int first, int count) {
    List<SpecExpr> requires = new ArrayList<>();
    List<SpecExpr> assigns = new ArrayList<>();
    List<SpecExpr> ensures = new ArrayList<>();
    List<Conversion> conversions = Conversion.scanned(format, first).orElse(null);
    if (conversions == null || first + conversions.size() > count) {
      return contract;
    }
    for (Conversion conversion : conversions) {
      SpecExpr to = new Parameter(conversion.argument());
      boolean isString = conversion.isAnyOf("s[");
      long width = conversion.fixedWidth();
      long last = isString ? width : conversion.letter() == 'c' ? Math.max(width - 1, 0) : 0;
      SpecExpr written = new SpecExpr.Range(to, Literal.FALSE, new Literal(last));
      // A stream can hold a word of any length, so no buffer is large enough.
      boolean isUnbounded = isString && width == 0 && contract.postSoundness() == Soundness.PRECISE;
      requires.add(
          new Builtin(
              Kind.VALID,
              isUnbounded
                  ? new SpecExpr.Range(to, Literal.FALSE, new Literal(Integer.MAX_VALUE))
                  : written));
      assigns.add(isString && width == 0 ? to : written);
      if (isString) {
        ensures.add(new Builtin(Kind.VALID_STRING, to));
      }
    }
    ensures.add(
        new Binary(BinaryOp.LESS_EQUAL, new SpecExpr.Result(), new Literal(assigns.size())));
    return adding(contract, requires, List.copyOf(assigns), ensures);
  }

  /** Demands room for the least that can be printed, so a fault that it finds is a real one. */
  private static Contract printing(
      Contract contract, String format, int first, int count, int target, boolean countsDigits) {
    SpecExpr strings = Literal.FALSE;
    long fixed = format.length();
    boolean isExact = true;
    List<Conversion> conversions = Conversion.printed(format, first).orElse(null);
    if (conversions == null || conversions.stream().anyMatch(it -> it.argument() >= count)) {
      return contract;
    }
    for (Conversion conversion : conversions) {
      boolean isPlain = conversion.text().length() == 2;
      fixed -= conversion.text().length();
      if (conversion.letter() == 's' && isPlain) {
        strings =
            new Binary(
                BinaryOp.ADD,
                strings,
                new Builtin(Kind.STRLEN, new Parameter(conversion.argument())));
      } else {
        fixed +=
            Math.max(
                conversion.fixedWidth(),
                conversion.isAnyOf("sn") || !conversion.precision().isEmpty() ? 0 : 1);
        if (countsDigits && isCounted(conversion)) {
          strings = plusDigits(strings, conversion);
        }
        isExact &= isPlain && conversion.isAnyOf("c%");
      }
    }
    SpecExpr least = new Binary(BinaryOp.ADD, strings, new Literal(fixed));
    SpecExpr room = new SpecExpr.Range(new Parameter(target), Literal.FALSE, least);
    List<SpecExpr> requires = List.of(new Builtin(Kind.VALID, room));
    if (!isExact) {
      return adding(contract, requires, List.of(new Parameter(target)), List.of());
    }
    SpecExpr length = new SpecExpr.Old(least);
    List<SpecExpr> ensures =
        List.of(
            new Binary(BinaryOp.EQUAL, new SpecExpr.Result(), length),
            new Binary(BinaryOp.EQUAL, new Builtin(Kind.STRLEN, new Parameter(target)), length));
    return adding(contract, requires, List.of(room), ensures)
        .withSoundness(Soundness.PRECISE, contract.postSoundness());
  }

  static boolean isCounted(Conversion conversion) {
    return NUMBER.matcher(conversion.text()).matches();
  }

  /** Adds one for each character of an int beyond its width, or beyond the first. */
  static SpecExpr plusDigits(SpecExpr sum, Conversion conversion) {
    SpecExpr number = new Parameter(conversion.argument());
    long width = Math.max(conversion.fixedWidth(), 1);
    boolean isSigned = conversion.isAnyOf("di");
    int radix = conversion.isAnyOf("xX") ? 16 : 10;
    SpecExpr value = new SpecExpr.Cast(new Type.Int(Integer.SIZE, isSigned), number);
    SpecExpr total = sum;
    int digits = 1;
    for (long least = 1; least < 1L << Integer.SIZE; least *= radix, digits++) {
      if (digits > width) {
        total =
            new Binary(
                BinaryOp.ADD, total, new Binary(BinaryOp.GREATER_EQUAL, value, new Literal(least)));
      }
      if (isSigned && digits >= width) {
        total =
            new Binary(
                BinaryOp.ADD, total, new Binary(BinaryOp.LESS_EQUAL, value, new Literal(-least)));
      }
    }
    return total;
  }

  private static Contract adding(
      Contract contract, List<SpecExpr> requires, List<SpecExpr> assigns, List<SpecExpr> ensures) {
    return contract.with(
        assigns,
        contract.behaviors().stream()
            .map(
                it ->
                    new Behavior(
                        it.assumes(),
                        Clauses.concat(it.requires(), requires),
                        Clauses.concat(it.ensures(), ensures),
                        null,
                        it.effects()))
            .toList());
  }
}
