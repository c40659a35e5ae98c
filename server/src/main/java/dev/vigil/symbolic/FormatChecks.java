package dev.vigil.symbolic;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.spec.Contract;
import dev.vigil.spec.Conversion;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.FormatContracts;
import dev.vigil.spec.PrintedLength;
import dev.vigil.spec.Soundness;
import dev.vigil.spec.SpecExpr;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Checks the arguments of {@code printf} and {@code scanf} against the format. A contract asks for
 * the room that is sure to be needed; this asks for as much as is sure to do, and a lack of that is
 * no bug.
 */
final class FormatChecks {
  /** Linux prints what a pointer points to, at any length. */
  private static final Pattern EXTENSION = Pattern.compile("%\\*?p[A-Za-z]");

  private final Run run;
  private final State state;
  private final Calls.Call call;
  private final Contract contract;

  FormatChecks(Run run, State state, Calls.Call call, Contract contract) {
    this.run = run;
    this.state = state;
    this.call = call;
    this.contract = contract;
  }

  /** Gives whether a buffer is written, which has then been checked in full. */
  boolean check() {
    int scan = FormatContracts.subject(contract, EffectKind.SCAN);
    int target = FormatContracts.subject(contract, EffectKind.PRINT_INTO);
    int position = scan >= 0 ? scan : FormatContracts.subject(contract, EffectKind.FORMAT);
    if (position < 0 || position >= call.arguments().size()) {
      return false;
    }
    String format =
        run.environment.statics.itemAt(call.values().get(position))
                instanceof Statics.Text(String text, _)
            ? text
            : null;
    List<Conversion> conversions =
        format == null || takesList() || (target >= 0 && EXTENSION.matcher(format).find())
            ? null
            : (scan >= 0
                    ? Conversion.scanned(format, position + 1)
                    : Conversion.printed(format, position + 1))
                .orElse(null);
    boolean writes = scan >= 0 || target >= 0;
    if (format == null || conversions == null) {
      if (writes) {
        run.checks.giveUp(state, Term.TRUE, () -> "cannot tell how much " + name() + " writes");
      } else if (position + 1 < call.arguments().size()) {
        run.record.assumptions.add("the arguments of " + name() + "() fit its format");
      }
    } else if (conversions.stream().anyMatch(it -> it.argument() >= call.arguments().size())) {
      run.checks.require(
          state,
          Fault.INVALID_ACCESS,
          Term.TRUE,
          Term.FALSE,
          List.of(),
          () -> name() + " takes more arguments than were passed");
    } else if (scan >= 0) {
      conversions.forEach(conversion -> scanned(conversion, position));
    } else {
      conversions.forEach(this::printed);
      if (target >= 0) {
        boolean isSized = run.pointers.isSized(state, call.values().get(target));
        mayFill(target, PrintedLength.atMost(format, conversions, isSized));
      }
    }
    return writes;
  }

  private boolean takesList() {
    return name().matches("(__)?v.*(print|scan)f.*");
  }

  private void printed(Conversion conversion) {
    if (conversion.letter() == 'n') {
      run.checks.giveUp(state, Term.TRUE, () -> "%n is not modelled");
    } else if (conversion.letter() == 's') {
      Argument argument = call.arguments().get(conversion.argument());
      if (!(argument.type() instanceof Type.Pointer(Type element, _))) {
        run.checks.giveUp(
            state, Term.TRUE, () -> name() + " takes " + argument.name().get() + " for a string");
        return;
      }
      SpecExpr text = new SpecExpr.Parameter(conversion.argument());
      SpecExpr limit = conversion.limit().orElse(null);
      if (limit == null) {
        run.strings.check(
            state,
            Term.TRUE,
            new Accesses.Use(Demand.Kind.STRING, argument.value(), element, argument.name()),
            SpecValues.widthOf(argument.type()));
      } else {
        SpecExpr length = new SpecExpr.Builtin(SpecExpr.Kind.STRLEN, text);
        SpecExpr last =
            new SpecExpr.Conditional(
                new SpecExpr.Binary(BinaryOp.LESS, length, limit),
                length,
                new SpecExpr.Binary(BinaryOp.SUBTRACT, limit, SpecExpr.Literal.TRUE));
        demand(run.unknowns.vague(1), SpecExpr.Kind.VALID_READ, text, last);
      }
    }
  }

  /**
   * @param format its position, which is after that of the string that is scanned
   */
  private void scanned(Conversion conversion, int format) {
    Type type = call.arguments().get(conversion.argument()).type();
    if (conversion.isAnyOf("s[")) {
      // For a stream, the contract has asked for more room than there can be.
      if (conversion.width().isEmpty() && !Soundness.UNDERAPPROX.admits(contract.postSoundness())) {
        mayFill(
            conversion.argument(),
            format == 0
                ? new SpecExpr.Literal(Integer.MAX_VALUE)
                : new SpecExpr.Builtin(SpecExpr.Kind.STRLEN, new SpecExpr.Parameter(format - 1)));
      }
    } else if (!conversion.isAnyOf("c") && bytesOf(conversion, type) > SpecValues.strideOf(type)) {
      Type bytes = new Type.Pointer(new Type.Int(Byte.SIZE, true), Run.bitsOf(type));
      demand(
          Term.TRUE,
          SpecExpr.Kind.VALID,
          new SpecExpr.Cast(bytes, new SpecExpr.Parameter(conversion.argument())),
          new SpecExpr.Literal(bytesOf(conversion, type) - 1));
    }
  }

  /** The least that a number of this size takes on any target with such pointers. */
  private static int bytesOf(Conversion number, Type pointer) {
    return switch (number.size()) {
      case "hh" -> Byte.BYTES;
      case "h" -> Short.BYTES;
      case "" -> Integer.BYTES;
      case "l", "z", "t" ->
          number.isAnyOf("aAeEfFgG") ? Double.BYTES : Run.bitsOf(pointer) / Byte.SIZE;
      default -> Long.BYTES;
    };
  }

  private void mayFill(int target, SpecExpr length) {
    demand(run.unknowns.vague(1), SpecExpr.Kind.VALID, new SpecExpr.Parameter(target), length);
  }

  private void demand(Term when, SpecExpr.Kind kind, SpecExpr start, SpecExpr last) {
    SpecExpr room =
        new SpecExpr.Builtin(kind, new SpecExpr.Range(start, SpecExpr.Literal.FALSE, last));
    new Clauses(run, name(), call.arguments(), state.heap)
        .demand(state, when, room, Fault.PRECONDITION, contract);
  }

  private String name() {
    return call.callee().name();
  }
}
