package dev.vigil.analysis.monitor;

import dev.vigil.analysis.monitor.CallSite.Ending;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Type;
import dev.vigil.ir.label.Formats;
import dev.vigil.ir.label.Label;
import dev.vigil.smt.Facts;
import dev.vigil.smt.Ranges;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import dev.vigil.spec.Contract;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.Spec;
import dev.vigil.spec.SpecExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a call by its contract. */
final class ContractCalls {
  /** Code keeps small numbers in pointers as markers, since nothing is ever allocated there. */
  private static final Ranges NOT_FIRST_PAGE = Ranges.ALL.minus(Ranges.between(1, 4095));

  private final Run run;
  private final Effects effects;
  private final Access access;
  private final Tracker tracker;

  ContractCalls(Run run, Access access, Tracker tracker, Effects effects) {
    this.run = run;
    this.effects = effects;
    this.access = access;
    this.tracker = tracker;
  }

  /**
   * @param known the result, if the call has already run and the contract only adds to it
   */
  List<Ending> run(State state, CallSite site, Contract contract, @Nullable Term known) {
    if (known == null) {
      clobber(state, site, contract);
    }
    List<Ending> endings = new ArrayList<>();
    for (Contract.Behavior behavior : contract.behaviors()) {
      State branch = contract.behaviors().size() == 1 ? state : state.copy();
      Scope scope = new Scope(branch, site, known);
      behavior.assumes().forEach(condition -> branch.assume(scope.truth(condition), null));
      behavior.ensures().forEach(scope::establish);
      for (Contract.Effect effect : behavior.effects()) {
        if (branch.alive) {
          perform(scope, effect);
        }
      }
      scope.handedOn.forEach(object -> run.escapes.escape(branch, object));
      if (branch.alive) {
        endings.add(new Ending(branch, scope.result()));
      }
    }
    return endings;
  }

  private void clobber(State state, CallSite site, Contract contract) {
    List<SpecExpr> assigns = contract.assigns();
    if (assigns == null) {
      access.clobberShared(state);
    }
    Scope scope = new Scope(state, site, null);
    for (SpecExpr pointer : assigns == null ? List.<SpecExpr>of(new SpecExpr.Rest(0)) : assigns) {
      for (SpecExpr each : scope.expand(pointer)) {
        Term value = scope.value(each);
        if (value.bits() == 64) {
          access.clobber(state, value);
        }
      }
    }
  }

  private void perform(Scope scope, Contract.Effect effect) {
    State state = scope.state;
    SpecExpr guard = effect.guard();
    Term condition = guard == null ? Term.TRUE : scope.truth(guard);
    Ranges decision = state.facts.rangeOf(condition);
    if (!decision.contains(1)) {
      return;
    }
    condition = decision.contains(0) ? condition : Term.TRUE;
    if (effect.arguments().isEmpty()) {
      run.evidence.checksContext |= effect.is(EffectKind.CHECK_CONTEXT);
      if (effect.is(EffectKind.YIELD)) {
        access.share(state);
      }
      effects.apply(
          state,
          new Effects.Effect(
              effect.name(),
              null,
              Ranges.ALL,
              condition,
              () -> Label.plain(scope.site.name() + "()"),
              scope.site.call().span()));
      return;
    }
    SpecExpr subject = effect.arguments().getFirst();
    for (SpecExpr each : scope.expand(subject)) {
      Term region = scope.value(each);
      switch (effect.kind().orElse(null)) {
        case ESCAPE -> run.escapes.escape(state, region);
        case SHARE_CONTENTS -> run.escapes.shareContents(state, region);
        case FORGET -> tracker.forget(state, region.base());
        case HOLD -> access.hold(state, region, scope.value(effect.arguments().get(1)));
        case BELONGS_TO -> run.escapes.owners.put(region, scope.value(effect.arguments().get(1)));
        case WRAP -> access.wrap(state, region, scope.value(effect.arguments().get(1)));
        case null, default -> {
          boolean onlyPrinted =
              subject instanceof SpecExpr.Rest
                  && each instanceof SpecExpr.Parameter(int position)
                  && !Formats.isReadAsText(scope.site.call().arguments(), position);
          if (!onlyPrinted) {
            effects.apply(
                state, onRegion(scope, effect.name(), region, condition, () -> scope.label(each)));
          }
        }
      }
    }
  }

  /** A guard on the region's own value, such as "if it is not null", waits until that is tested. */
  private static Effects.Effect onRegion(
      Scope scope, String name, Term region, Term guard, Supplier<Label> label) {
    Ranges valid = region.bits() == 64 ? Ranges.NON_ZERO : Ranges.ALL;
    Facts guarded = guard.equals(Term.TRUE) ? null : Facts.NONE.assume(guard);
    if (guarded != null
        && guarded.all().size() == 1
        && guarded.all().getFirst().term().equals(region)) {
      return new Effects.Effect(
          name, region, guarded.rangeOf(region), Term.TRUE, label, scope.site.call().span());
    }
    return new Effects.Effect(name, region, valid, guard, label, scope.site.call().span());
  }

  /** Gives a contract's expressions their values in one behaviour of one call. */
  private final class Scope {
    final State state;
    final CallSite site;

    /** New objects that went where nothing is followed, before an effect had begun them. */
    final List<Term> handedOn = new ArrayList<>(0);

    private @Nullable Term result;

    Scope(State state, CallSite site, @Nullable Term result) {
      this.state = state;
      this.site = site;
      this.result = result;
    }

    Term result() {
      if (result == null) {
        result = run.unknown(site.resultBits());
      }
      return result;
    }

    /** Makes a postcondition true, by giving the result or a cell that very value where it can. */
    void establish(SpecExpr condition) {
      switch (condition) {
        case SpecExpr.Fresh(SpecExpr.Result _) -> {
          result = result == null ? run.fresh(site.resultBits()) : result;
          if (result.bits() == 64) {
            state.restrict(result, NOT_FIRST_PAGE);
          }
        }
        case SpecExpr.Fresh(SpecExpr.Deref(SpecExpr pointer)) -> {
          Term object = run.fresh(bitsAt(pointer));
          access.write(state, value(pointer), object);
          if (run.escapes.isExposed(object)) {
            handedOn.add(object);
          }
        }
        case SpecExpr.Binary(Expr.BinaryOp op, SpecExpr.Result _, SpecExpr value)
            when op == Expr.BinaryOp.EQUAL && result == null -> {
          result = Terms.resize(value(value), site.resultBits(), true);
          if (site.call().target() != null
              && !result.isConstant()
              && !(value instanceof SpecExpr.Binary)) {
            run.labels.noteResult(site.call().target(), label(value));
          }
        }
        case SpecExpr.Binary(Expr.BinaryOp op, SpecExpr.Deref(SpecExpr pointer), SpecExpr value)
            when op == Expr.BinaryOp.EQUAL ->
            access.write(state, value(pointer), Terms.resize(value(value), bitsAt(pointer), true));
        default -> state.assume(truth(condition), null);
      }
    }

    List<SpecExpr> expand(SpecExpr expr) {
      if (!(expr instanceof SpecExpr.Rest(int first))) {
        return List.of(expr);
      }
      List<SpecExpr> each = new ArrayList<>();
      for (int position = first; position < site.arguments().size(); position++) {
        each.add(new SpecExpr.Parameter(position));
      }
      return each;
    }

    Term truth(SpecExpr expr) {
      return Terms.isNonZero(value(expr));
    }

    Term value(SpecExpr expr) {
      return switch (expr) {
        case SpecExpr.Literal(long value) -> Term.constant(value, 64);
        case SpecExpr.Parameter(int position) when position < site.arguments().size() ->
            site.arguments().get(position);
        case SpecExpr.Cast(Type.Pointer _, SpecExpr pointer) -> value(pointer);
        case SpecExpr.Range(SpecExpr pointer, _, _) -> value(pointer);
        case SpecExpr.AddressOf(SpecExpr lvalue) -> value(pointerInto(lvalue));
        case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
            value(SpecExpr.or(new SpecExpr.Not(premise), conclusion));
        case SpecExpr.Result _ -> result();
        case SpecExpr.GlobalAddress(String name) -> Evaluator.global(name);
        case SpecExpr.Deref(SpecExpr pointer) ->
            access.read(state, value(pointer), bitsAt(pointer), false);
        case SpecExpr.Member(SpecExpr object, String name) ->
            Term.named(Term.Op.MEMBER, name, 64, List.of(value(object)));
        case SpecExpr.Not(SpecExpr operand) -> Terms.not(truth(operand));
        case SpecExpr.Binary(Expr.BinaryOp op, SpecExpr left, SpecExpr right) ->
            binary(op, value(left), value(right));
        case SpecExpr.Declared(SpecExpr value, String className) ->
            Spec.isA(typeOf(value), className)
                    || (value instanceof SpecExpr.Parameter
                        && value(value).name().equals(className))
                ? Term.TRUE
                : Term.FALSE;
        case SpecExpr.Fresh(SpecExpr value) ->
            value(value).op() == Term.Op.FRESH ? Term.TRUE : Term.FALSE;
        case SpecExpr.Rest _ -> run.unknown(1);
        default -> run.unknown(64);
      };
    }

    /** A spec file has no types for members, so a part stands for its whole object. */
    private static SpecExpr pointerInto(SpecExpr lvalue) {
      return switch (lvalue) {
        case SpecExpr.Field(SpecExpr object, _) -> pointerInto(object);
        case SpecExpr.Global(String name) -> new SpecExpr.GlobalAddress(name);
        case SpecExpr.Deref _, SpecExpr.Index _ -> lvalue.operands().getFirst();
        default -> lvalue;
      };
    }

    /** A literal takes the width of the other operand, and all comparisons are signed. */
    private static Term binary(Expr.BinaryOp op, Term left, Term right) {
      int bits =
          left.isConstant()
              ? right.bits()
              : right.isConstant() ? left.bits() : Math.max(left.bits(), right.bits());
      bits = left.bits() == right.bits() ? bits : Math.max(bits, 8);
      return Terms.binary(
          op, true, Terms.resize(left, bits, true), Terms.resize(right, bits, true));
    }

    private int bitsAt(SpecExpr pointer) {
      return typeOf(pointer) instanceof Type.Pointer type ? Evaluator.bitsOf(type.target()) : 64;
    }

    private Type typeOf(SpecExpr expr) {
      return switch (expr) {
        case SpecExpr.Binary sum -> typeOf(sum.left());
        case SpecExpr.Cast(Type type, _) -> type;
        case SpecExpr.Parameter(int position) when position < site.arguments().size() ->
            site.call().arguments().get(position).type();
        case SpecExpr.Result _ -> site.resultType();
        default -> Type.VOID;
      };
    }

    Label label(SpecExpr expr) {
      return switch (expr) {
        case SpecExpr.Cast(_, SpecExpr operand) -> label(operand);
        case SpecExpr.Parameter(int position) when position < site.arguments().size() ->
            run.labels.of(site.call().arguments().get(position));
        case SpecExpr.GlobalAddress(String name) ->
            new Label(name, true, name, List.of(), -1, true);
        case SpecExpr.Deref(SpecExpr pointer) -> label(pointer).contents();
        case SpecExpr.Member(SpecExpr object, String name) ->
            label(object).member(label(object).key(), name, false);
        case SpecExpr.Binary sum -> label(sum.left());
        default -> run.labels.resultOf(site.call());
      };
    }
  }
}
