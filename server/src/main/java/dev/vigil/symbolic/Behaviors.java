package dev.vigil.symbolic;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import dev.vigil.spec.Contract;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.Soundness;
import dev.vigil.spec.SpecExpr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Does to a state what one behaviour of a contract says, once its preconditions are checked. */
final class Behaviors {
  private static final long LARGEST_BLOCK = 1L << 46;
  private static final long EVERYWHERE = 1L << 60;
  private static final SpecExpr ERRNO = new SpecExpr.GlobalAddress("errno");

  private final Run run;
  private final Calls.Call call;
  private final Contract contract;
  private final Contract.Behavior behavior;
  private final State state;
  private final Heap before;
  private final Clauses clauses;
  private final SpecValues values;
  private final Unknown.Source source;
  private final List<SpecExpr> ensures = new ArrayList<>();
  private final Map<Term, Content.Overlay> overwritten = new HashMap<>();

  Behaviors(Run run, Calls.Call call, Contract contract, Contract.Behavior behavior, State state) {
    this.run = run;
    this.call = call;
    this.contract = contract;
    this.behavior = behavior;
    this.state = state;
    List<SpecExpr> assigns = contract.assignsOf(behavior);
    boolean changesNothing = assigns != null && assigns.isEmpty() && behavior.effects().isEmpty();
    this.before = changesNothing ? state.heap : new Heap(state.heap);
    this.clauses = new Clauses(run, call.callee().name(), call.arguments(), before);
    this.values = clauses.values;
    this.source = sourceOf(contract);
    behavior.ensures().forEach(clause -> ensures.addAll(clause.conjuncts()));
  }

  static Unknown.Source sourceOf(Contract contract) {
    return Soundness.UNDERAPPROX.admits(contract.postSoundness())
        ? Unknown.Source.PRODUCED
        : Unknown.Source.ENVIRONMENT;
  }

  static boolean isSystemCall(Contract contract) {
    return contract.assigns() != null && contract.assigns().stream().anyMatch(Behaviors::isErrno);
  }

  private static boolean isErrno(SpecExpr assigned) {
    return assigned.contains(ERRNO::equals);
  }

  static boolean allocates(Contract.Behavior behavior) {
    return behavior.ensures().stream()
        .anyMatch(
            clause ->
                clause.contains(
                    part ->
                        part instanceof SpecExpr.Builtin(SpecExpr.Kind kind, _)
                            && kind == SpecExpr.Kind.ALLOCATED));
  }

  void take() {
    List<SpecExpr> assigns = contract.assignsOf(behavior);
    if (assigns == null) {
      run.calls.giveAway(state, call);
    } else {
      if (mayThrow()) {
        run.calls.mayThrow(state, call);
      }
      assigns.forEach(this::overwrite);
      setErrno();
    }
    Term result = result();
    values.setResult(result, call.result());
    ensures.removeIf(this::stores);
    behavior.effects().forEach(this::carryOut);
    ensures.removeIf(this::endsString);
    ensures.forEach(clause -> clauses.promise(state, Term.TRUE, clause));
    run.views.after(state, call, behavior, assigns, result);
    state.carried = result;
  }

  /**
   * Specs do not list every unchecked exception, so code that catches one is not taken to be dead.
   * A precise one is complete, unless it is for a collection, which may be unmodifiable.
   */
  private boolean mayThrow() {
    if (!call.callee().exceptions().isEmpty()) {
      return contract.mayThrow();
    }
    return run.environment.isManaged()
        && run.frame().swallowsUnchecked()
        && !call.callee().symbol().startsWith(Contracts.MADE_UP)
        && !(source == Unknown.Source.PRODUCED
            && call.callee().specNames().stream().limit(1).noneMatch(Behaviors::isCollections));
  }

  private static boolean isCollections(String name) {
    return name.matches("java\\.util\\..*(Collection|List|Set|Map|Queue|Deque)\\.(?!new$).*");
  }

  /** Any function may, whatever it is said to assign. Only code that uses errno can tell. */
  private void setErrno() {
    if (ensures.stream().anyMatch(Behaviors::isErrno)) {
      run.record.usesErrno = true;
    } else if (run.record.usesErrno && !isSystemCall(contract)) {
      overwrite(ERRNO);
    }
  }

  private static boolean is(Contract.Effect effect, EffectKind kind) {
    return effect.kind().orElse(null) == kind;
  }

  private @Nullable Term result() {
    Type type = call.result();
    for (SpecExpr clause : ensures) {
      Term defined =
          definitionOf(
              clause,
              SpecExpr.Result.class::isInstance,
              type instanceof Type.Pointer ? type : Type.VOID);
      if (defined != null) {
        ensures.remove(clause);
        return Type.isScalar(type) ? fitted(defined, type) : defined;
      }
    }
    for (SpecExpr clause : ensures) {
      Term near = type instanceof Type.Pointer ? neighbourIn(clause) : null;
      if (near != null) {
        return Terms.add(
            near,
            run.unknowns.fresh(
                source,
                Type.LONG,
                near.bits(),
                () -> "where " + call.callee().name() + "() points"));
      }
    }
    if (type instanceof Type.Pointer) {
      call.values()
          .forEach(
              value ->
                  run.memory.escape(
                      state.heap, ensures.isEmpty() ? run.memory.ownIn(value) : Set.of()));
    }
    Term reply = run.calls.reply(state, call, source);
    if (reply != null && (isSystemCall(contract) || type instanceof Type.Pointer)) {
      run.record.systemReplies.add(reply);
    }
    // A result that the caller drops may still be what the clauses are about.
    return reply == null
            && ensures.stream()
                .anyMatch(clause -> clause.contains(SpecExpr.Result.class::isInstance))
        ? run.unknowns.fresh(source, Type.LONG, Long.SIZE, () -> call.callee().name() + "()")
        : reply;
  }

  private static Term fitted(Term value, Type type) {
    return type.equals(Type.BOOL)
        ? Logic.isNonZero(value)
        : Terms.resize(value, Run.bitsOf(type), false);
  }

  /** The value that a clause gives to the subject, if that is all it does. */
  private @Nullable Term definitionOf(
      SpecExpr clause, Predicate<SpecExpr> isSubject, Type pointer) {
    if (clause instanceof SpecExpr.Builtin(SpecExpr.Kind kind, List<SpecExpr> parts)
        && kind == SpecExpr.Kind.ALLOCATED
        && isSubject.test(parts.getFirst())) {
      return allocate(parts.getLast(), pointer);
    }
    if (clause instanceof SpecExpr.Binary(BinaryOp op, SpecExpr left, SpecExpr right)
        && op == BinaryOp.EQUAL
        && isSubject.test(left)
        && !right.contains(left::equals)
        && !(call.result() instanceof Type.Floating)) {
      return values.of(state, right).term();
    }
    return null;
  }

  /** A pointer that the clause orders the result against, and that is thus in the same object. */
  private @Nullable Term neighbourIn(SpecExpr clause) {
    if (clause instanceof SpecExpr.Binary(BinaryOp op, SpecExpr left, SpecExpr right)
        && op.compareTo(BinaryOp.LESS) >= 0) {
      SpecExpr other =
          left instanceof SpecExpr.Result ? right : right instanceof SpecExpr.Result ? left : null;
      if (other instanceof SpecExpr.Parameter || other instanceof SpecExpr.Cast) {
        SpecValues.Typed value = values.of(state, other);
        return value.type() instanceof Type.Pointer ? value.term() : null;
      }
    }
    return null;
  }

  private Term allocate(SpecExpr bytes, Type pointer) {
    Term size = values.old(state, bytes).number();
    // The checks of bounds compare elements, which is right only if the product did not wrap.
    Linear sum = Linear.of(size);
    sum.coefficients()
        .forEach(
            (count, factor) -> {
              if (factor > 1 && !Logic.isExtension(count)) {
                Term fits = Logic.atMost(false, count, Logic.number(Long.MAX_VALUE / factor));
                if (bytes instanceof SpecExpr.Parameter) {
                  run.checks.require(
                      state,
                      Fault.ARGUMENT_CHECK,
                      Term.TRUE,
                      fits,
                      List.of(count),
                      () -> "the size for " + call.callee().name() + " wraps around");
                } else {
                  run.assume(state, fits);
                }
              }
            });
    run.assume(state, run.decide(state, Logic.atMost(false, size, Logic.number(LARGEST_BLOCK))));
    run.objects.notePointer(pointer);
    Storage block = run.objects.create(Storage.Kind.HEAP, Type.VOID, "", size);
    run.note(
        state,
        () ->
            call.callee().name()
                + " allocates "
                + (size.isConstant() ? size.value() + " bytes" : "a block"));
    return block.base;
  }

  /** Carries out a clause that gives a place which the call assigns its new value. */
  private boolean stores(SpecExpr clause) {
    SpecExpr subject = clause.operands().isEmpty() ? clause : clause.operands().getFirst();
    List<SpecExpr> assigns = contract.assignsOf(behavior);
    boolean isAssigned =
        assigns == null
            || assigns.contains(new SpecExpr.AddressOf(subject))
            || (subject instanceof SpecExpr.Deref(SpecExpr pointer) && assigns.contains(pointer));
    if (!isAssigned
        && !(subject instanceof SpecExpr.Deref(SpecExpr.Member(SpecExpr.Result _, _)))) {
      return false;
    }
    Lvalue lvalue = values.lvalue(state, subject);
    Type type = lvalue == null ? Type.VOID : lvalue.place().type();
    if (lvalue == null || !Type.isScalar(type) || type instanceof Type.Floating) {
      return false;
    }
    boolean readsItself =
        clause.operands().size() == 2 && readsNow(clause.operands().getLast(), subject);
    Term value =
        readsItself
            ? null
            : clause instanceof SpecExpr.Binary(BinaryOp op, _, SpecExpr right)
                    && op == BinaryOp.EQUAL
                ? values.of(state, right).term()
                : definitionOf(clause, subject::equals, type);
    if (value != null) {
      run.places.store(state, run.locations.locate(lvalue), fitted(value, type), false);
    }
    return value != null;
  }

  private static boolean readsNow(SpecExpr expr, SpecExpr place) {
    return !(expr instanceof SpecExpr.Old)
        && (expr.equals(place) || expr.operands().stream().anyMatch(part -> readsNow(part, place)));
  }

  /** Carries out a clause that puts a string into a stretch that the call assigns. */
  private boolean endsString(SpecExpr clause) {
    if (!(clause instanceof SpecExpr.Builtin(SpecExpr.Kind kind, List<SpecExpr> parts))
        || kind != SpecExpr.Kind.VALID_STRING) {
      return false;
    }
    SpecValues.Typed pointer = values.of(state, parts.getFirst());
    Content.Overlay stretch = overwritten.get(pointer.term());
    if (stretch != null) {
      int width = SpecValues.widthOf(pointer.type());
      Term length = run.strings.anyLength(source);
      run.assume(state, Logic.less(false, Logic.times(length, width), stretch.length));
      stretch.stringLength = length;
      Term end = Terms.add(stretch.offset, Logic.times(length, width));
      stretch.source =
          run.contents.write(
              stretch.source, this, end, Term.constant(0, width * Byte.SIZE), Interval.ALL);
    }
    return false;
  }

  private void overwrite(SpecExpr assigned) {
    if (assigned instanceof SpecExpr.Rest(int position)) {
      IntStream.range(position, call.arguments().size())
          .filter(i -> call.arguments().get(i).type() instanceof Type.Pointer)
          .forEach(i -> overwrite(new SpecExpr.Parameter(i)));
      return;
    }
    boolean isWhole = Assignable.isWholeObject(assigned);
    SpecValues.Stretch stretch = values.oldStretch(state, assigned);
    if (isCopiedOrFilled(stretch)) {
      return;
    }
    // No call can fail for every reason, however precise its spec is otherwise.
    Epoch epoch =
        run.unknowns.epoch(
            isErrno(assigned) ? Unknown.Source.ENVIRONMENT : source, call.callee().name() + "()");
    for (Pointers.Target target : run.pointers.targets(state, stretch.pointer())) {
      Storage object = target.object();
      if (object != null && !object.readOnly) {
        Term offset = isWhole ? Logic.number(-EVERYWHERE) : target.offset();
        Term bytes = isWhole ? Logic.number(2 * EVERYWHERE) : stretch.bytes();
        if (isWhole && object.size != null && !run.environment.isManaged()) {
          offset = Logic.number(0);
          bytes = object.size;
        }
        if (object.isOwn()
            && !run.environment.isManaged()
            && !call.callee().name().startsWith("va_")) {
          run.record.assumptions.add(
              call.callee().name() + "() has written what is read of its output");
        }
        Content fresh = new Content.Foreign(object.base, epoch, null, false);
        Content.Overlay overlay =
            put(target.when(), object, offset, bytes, new Memory.Snapshot(fresh, Set.of()), offset);
        if (overlay != null && offset.equals(target.offset())) {
          overwritten.put(stretch.pointer(), overlay);
        }
      }
    }
  }

  private boolean isCopiedOrFilled(SpecValues.Stretch stretch) {
    return behavior.effects().stream()
        .filter(
            effect ->
                effect.guard() == null
                    && (is(effect, EffectKind.COPY) || is(effect, EffectKind.FILL)))
        .filter(
            effect -> !effect.arguments().getFirst().contains(SpecExpr.Result.class::isInstance))
        .anyMatch(
            effect ->
                argument(effect, 0).term().equals(stretch.pointer())
                    && bytesOf(effect).equals(stretch.bytes()));
  }

  private Term bytesOf(Contract.Effect effect) {
    boolean countsBytes = is(effect, EffectKind.COPY) && !run.environment.isManaged();
    return Logic.times(
        argument(effect, 2).number(),
        countsBytes ? 1 : SpecValues.strideOf(argument(effect, 0).type()));
  }

  private SpecValues.Typed argument(Contract.Effect effect, int position) {
    return values.old(state, effect.arguments().get(position));
  }

  private Content.@Nullable Overlay put(
      Term when, Storage object, Term offset, Term bytes, Memory.Snapshot from, Term start) {
    Interval extent = run.memory.extentOf(state, object, offset, bytes);
    for (Argument argument : call.arguments()) {
      for (Members.Member member : argument.members()) {
        if (member.when().equals(Term.TRUE)
            && member.size() > 0
            && member.offset().isConstant()
            && member.object().equals(object)
            && argument.value().equals(Memory.address(object.base, offset))) {
          extent = extent.meet(Contents.extentOf(member.offset().value(), member.size()));
        }
      }
    }
    return run.memory.overlay(
        state,
        when,
        new Memory.Write(object, offset, extent, null, Type.VOID, false),
        bytes,
        from,
        start);
  }

  private void carryOut(Contract.Effect effect) {
    EffectKind kind = effect.kind().orElse(null);
    if (kind == null || state.dead) {
      return;
    }
    Term when = effect.guard() == null ? Term.TRUE : values.truth(state, effect.guard());
    String name = call.callee().name();
    switch (kind) {
      case COPY -> copy(effect, when);
      case FILL -> {
        int bits = SpecValues.widthOf(argument(effect, 0).type()) * Byte.SIZE;
        Content element = Contents.filled(Terms.resize(argument(effect, 1).term(), bits, false));
        write(
            effect,
            when,
            new Memory.Snapshot(element, run.memory.ownIn(argument(effect, 1).term())),
            Logic.number(0));
      }
      case FREE -> {
        if (!when.isConstant() && contract.behaviors().stream().anyMatch(Behaviors::allocates)) {
          run.record.emptyResizes.add(when);
        }
        Argument freed = clauses.argumentOf(effect.arguments().getFirst());
        run.accesses.free(
            state,
            when,
            argument(effect, 0).term(),
            freed == null ? () -> "what " + name + " frees" : freed.name());
      }
      case ESCAPE, HOLD, WRAP, THREAD -> {
        SpecExpr kept = effect.arguments().getLast();
        List<Term> objects =
            kept instanceof SpecExpr.Rest ? call.values() : List.of(values.old(state, kept).term());
        objects.forEach(value -> run.memory.escape(state.heap, run.memory.ownIn(value)));
      }
      case YIELD -> run.memory.forgetShared(state.heap, name + "()");
      case EXIT, ABORT -> {
        State.Decision decision = new State.Decision(state.guard, List.of(), run.frame());
        State stopped = run.fork(state, when);
        if (stopped != null && kind == EffectKind.ABORT) {
          stopped.decision = when.isConstant() ? stopped.decision : decision;
          String function = run.frame().name;
          run.checks.fail(stopped, Fault.ARGUMENT_CHECK, () -> function + " calls " + name);
        }
      }
      case SHARE_CONTENTS,
          BELONGS_TO,
          CLOSED_BY_FAILURE,
          CHECK_CONTEXT,
          FORGET,
          ASSERTION,
          FORMAT,
          PRINT_INTO,
          SCAN,
          PARSE -> {}
    }
  }

  private void copy(Contract.Effect effect, Term when) {
    for (Pointers.Target from : run.pointers.targets(state, argument(effect, 1).term())) {
      if (from.object() != null) {
        write(
            effect,
            Logic.and(when, from.when()),
            run.memory.snapshot(before, from.object()),
            from.offset());
      }
    }
  }

  private void write(Contract.Effect effect, Term when, Memory.Snapshot from, Term start) {
    for (Pointers.Target to : run.pointers.targets(state, argument(effect, 0).term())) {
      if (to.object() != null) {
        var _ =
            put(Logic.and(when, to.when()), to.object(), to.offset(), bytesOf(effect), from, start);
      }
    }
  }
}
