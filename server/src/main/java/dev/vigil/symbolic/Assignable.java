package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.spec.SpecExpr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the function under analysis to its own {@code assigns} clause, which callers rely on. */
final class Assignable {
  /**
   * @param bytes null for the whole object
   */
  private record Allowed(Pointers.Target start, @Nullable Term bytes) {}

  private final Run run;
  private @Nullable List<Allowed> allowed;

  Assignable(Run run) {
    this.run = run;
  }

  /** A pointer by itself stands for all that it points into. */
  static boolean isWholeObject(SpecExpr assigned) {
    return !(assigned instanceof SpecExpr.Range
        || assigned instanceof SpecExpr.AddressOf
        || assigned instanceof SpecExpr.Member);
  }

  void limitTo(State entry, SpecValues values, List<SpecExpr> assigns) {
    List<Allowed> all = new ArrayList<>();
    for (SpecExpr assigned : assigns) {
      if (assigned instanceof SpecExpr.Rest) {
        return;
      }
      SpecValues.Stretch stretch = values.oldStretch(entry, assigned);
      for (Pointers.Target target : run.pointers.targets(entry, stretch.pointer())) {
        all.add(new Allowed(target, isWholeObject(assigned) ? null : stretch.bytes()));
      }
    }
    allowed = all;
  }

  void checkWrite(State state, Term when, Memory.Write write, Term length) {
    Storage object = write.object();
    if (allowed == null
        || object.isOwn()
        || run.executor.isAside()
        || object.name.equals("errno")
        || isUnderConstruction(object)) {
      return;
    }
    boolean isGhost =
        write.offset().isConstant() && Statics.GHOSTS.contains(Interval.of(write.offset().value()));
    boolean isFromCall =
        run.unknowns.anyWithin(object.base, part -> run.unknowns.argumentsOf(part) != null);
    if (isFromCall || (isGhost && !allowed.isEmpty())) {
      run.record.assumptions.add(
          "its assigns clause covers what it writes "
              + (isFromCall ? "through the results of calls" : "in the library's objects"));
      return;
    }
    Term covered = Logic.isZero(length);
    for (Allowed part : allowed) {
      if (object.equals(part.start().object())) {
        Term fits =
            part.bytes() == null
                ? Term.TRUE
                : Accesses.fits(
                    Logic.minus(write.offset(), part.start().offset()), length, part.bytes());
        covered = Logic.or(covered, Logic.and(part.start().when(), fits));
      }
    }
    String what =
        write.key() instanceof Place.Field field
            ? "'" + field.name() + "'"
            : object.name.isEmpty() ? "memory" : "'" + object.name + "'";
    run.checks.require(
        state,
        Fault.POSTCONDITION,
        when,
        covered,
        List.of(),
        () -> run.root.name() + " writes " + what + " outside its assigns clause");
  }

  /** For a callee that may write all that it can reach. */
  void checkCall(State state, Calls.Call call) {
    Signature callee = call.callee();
    if (allowed == null || (allowed.isEmpty() && callee.symbol().equals(run.root.symbol()))) {
      return;
    }
    if (run.environment.function(callee.symbol()).isPresent()) {
      run.checks.giveUp(
          state,
          Term.TRUE,
          () -> "cannot tell whether " + callee.name() + " keeps to the assigns clause");
    } else {
      run.record.assumptions.add(callee.name() + "() keeps to the assigns clause");
    }
  }

  private boolean isUnderConstruction(Storage object) {
    return run.root.name().endsWith("<init>")
        && object.base.op() == Op.INPUT
        && object.base.value() == 0;
  }
}
