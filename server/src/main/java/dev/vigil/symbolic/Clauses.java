package dev.vigil.symbolic;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Type;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.spec.Contract;
import dev.vigil.spec.Notation;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.SpecPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks the clauses of a contract, or takes them for granted. */
final class Clauses {
  private static final int MAX_CHECKED_BYTES = 512;

  final SpecValues values;
  private final Run run;
  private final String function;
  private final List<Argument> arguments;

  Clauses(Run run, String function, List<Argument> arguments, Heap before) {
    this.run = run;
    this.function = function;
    this.arguments = arguments;
    this.values = new SpecValues(run, arguments, before);
  }

  void demand(State state, Term when, SpecExpr clause, Fault fault, Contract contract) {
    split(state, when, clause, (here, part) -> demandPart(state, here, part, fault, contract));
  }

  void promise(State state, Term when, SpecExpr clause) {
    split(state, when, clause, (here, part) -> promisePart(state, here, part));
  }

  /** Takes a clause apart as far as needed to get at what it says of memory. */
  private void split(State state, Term when, SpecExpr clause, BiConsumer<Term, SpecExpr> action) {
    for (SpecExpr part : clause.conjuncts()) {
      if (state.dead || when.equals(Term.FALSE)) {
        return;
      }
      switch (part) {
        case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
            split(state, also(state, when, premise), conclusion, action);
        case SpecExpr.Conditional(SpecExpr condition, SpecExpr ifTrue, SpecExpr ifFalse)
            when isAboutMemory(part) -> {
          split(state, also(state, when, condition), ifTrue, action);
          split(state, also(state, when, new SpecExpr.Not(condition)), ifFalse, action);
        }
        case SpecExpr.Binary(BinaryOp op, SpecExpr left, SpecExpr right)
            when op == BinaryOp.OR && isAboutMemory(part) -> {
          boolean leftDecides = isAboutMemory(right);
          split(
              state,
              also(state, when, new SpecExpr.Not(leftDecides ? left : right)),
              leftDecides ? right : left,
              action);
        }
        default -> action.accept(when, part);
      }
    }
  }

  private Term also(State state, Term when, SpecExpr condition) {
    return run.decide(state, Logic.and(when, values.truth(state, condition)));
  }

  private static boolean isAboutMemory(SpecExpr expr) {
    return expr.contains(
        part ->
            part instanceof SpecExpr.Builtin(SpecExpr.Kind kind, _)
                && kind != SpecExpr.Kind.STRLEN
                && kind != SpecExpr.Kind.LENGTH);
  }

  private void demandPart(State state, Term when, SpecExpr part, Fault fault, Contract contract) {
    if (part instanceof SpecExpr.Forall(String name, _, SpecExpr body)) {
      values.bind(name, run.unknowns.vague(Long.SIZE));
      demand(state, when, body, fault, contract);
    } else if (part instanceof SpecExpr.Builtin builtin
        && isAboutMemory(part)
        && !run.environment.isManaged()) {
      demandMemory(state, when, builtin);
    } else if (!(part instanceof SpecExpr.Informal) && !(part instanceof SpecExpr.Fresh)) {
      List<Term> suspects = new ArrayList<>();
      boolean isAboutNull = faultOf(state, part, Fault.PRECONDITION) == Fault.NULL;
      // A promise is made for all that its function accepts, so no argument excuses breaking it.
      if (fault != Fault.POSTCONDITION || isAboutNull) {
        addSuspects(state, part, suspects);
      }
      run.checks.require(
          state,
          faultOf(state, part, fault),
          when,
          values.truth(state, part),
          suspects,
          () -> broken(part, fault, contract));
    }
  }

  /** Passing null where it is not allowed is a null dereference, wherever that is then made. */
  private Fault faultOf(State state, SpecExpr part, Fault fault) {
    boolean isNullCheck =
        fault == Fault.PRECONDITION
            && part
                instanceof SpecExpr.Binary(BinaryOp op, SpecExpr left, SpecExpr.Literal(long value))
            && op == BinaryOp.NOT_EQUAL
            && value == 0
            && values.of(state, left).type() instanceof Type.Pointer;
    return isNullCheck ? Fault.NULL : fault;
  }

  private String broken(SpecExpr part, Fault fault, Contract contract) {
    if (fault == Fault.ASSERTION) {
      return "the assertion fails";
    }
    Notation notation = run.environment.isManaged() ? Notation.JML : Notation.ACSL;
    String text = new SpecPrinter(notation, contract.parameters(), values::isPointer).print(part);
    return fault == Fault.POSTCONDITION
        ? function + " does not ensure " + text
        : "the call breaks " + function + "'s precondition " + text;
  }

  private void addSuspects(State state, SpecExpr expr, List<Term> suspects) {
    switch (expr) {
      case SpecExpr.Binary _, SpecExpr.Not _, SpecExpr.Implies _ ->
          expr.operands().forEach(operand -> addSuspects(state, operand, suspects));
      default -> suspects.add(values.of(state, expr).term());
    }
  }

  private void demandMemory(State state, Term when, SpecExpr.Builtin builtin) {
    SpecExpr subject = builtin.arguments().getFirst();
    SpecValues.Stretch stretch = values.stretch(state, subject);
    Demand.Kind kind = kindOf(builtin.kind());
    if (kind == null) {
      return;
    }
    Argument argument = argumentOf(subject);
    Supplier<String> name =
        argument == null ? () -> "what " + function + " is given" : argument.name();
    Accesses.Use use = new Accesses.Use(kind, stretch.pointer(), stretch.element(), name);
    switch (kind) {
      case READ, WRITE -> {
        run.accesses.checkRange(state, when, stretch.bytes(), use);
        if (argument != null) {
          run.members.checkGiven(
              state, when, argument, stretch.pointer(), stretch.bytes(), function);
        }
      }
      case STRING -> {
        int width = (int) Math.min(Long.BYTES, Math.max(1, Type.sizeOf(stretch.element())));
        run.strings.check(state, when, use, width);
        if (argument != null
            && argument.members().stream().anyMatch(member -> member.object().isOwn())) {
          Term length = run.strings.length(state, state.heap, stretch.pointer(), width);
          run.members.checkGiven(
              state,
              when,
              argument,
              stretch.pointer(),
              Logic.times(Terms.add(length, 1), width),
              function);
        }
      }
      case FREE, CALL -> run.accesses.checkKind(state, when, use);
    }
    if (builtin.kind() == SpecExpr.Kind.INITIALIZED) {
      demandWritten(state, when, stretch, name);
    }
  }

  /** Looks at each byte of a short stretch, and at any one byte of a long one. */
  private void demandWritten(
      State state, Term when, SpecValues.Stretch stretch, Supplier<String> name) {
    for (Pointers.Target target : run.pointers.targets(state, stretch.pointer())) {
      Storage object = target.object();
      if (object == null || !object.isOwn() || state.dead) {
        continue;
      }
      Term bytes = stretch.bytes();
      Interval extent = run.memory.extentOf(state, object, target.offset(), bytes);
      boolean isShort =
          bytes.isConstant() && bytes.value() >= 0 && bytes.value() <= MAX_CHECKED_BYTES;
      List<Term> positions =
          isShort
              ? IntStream.range(0, (int) bytes.value()).mapToObj(Logic::number).toList()
              : List.of(
                  Logic.number(0),
                  run.unknowns.fresh(
                      Unknown.Source.PRODUCED, Type.LONG, Long.SIZE, () -> "an index"));
      Term undefined = Term.FALSE;
      for (Term position : positions) {
        Term value =
            run.memory.read(state.heap, object, Terms.add(target.offset(), position), 1, extent);
        undefined =
            Logic.or(
                undefined,
                Logic.and(Logic.less(false, position, bytes), run.contents.undefinedWhen(value)));
      }
      run.checks.require(
          state,
          Fault.UNINITIALIZED,
          Logic.and(when, target.when()),
          Logic.not(undefined),
          List.of(),
          () -> function + " reads a part of " + name.get() + " that was never written");
    }
  }

  private void promisePart(State state, Term when, SpecExpr part) {
    if (part instanceof SpecExpr.Builtin builtin
        && isAboutMemory(part)
        && !run.environment.isManaged()) {
      promiseMemory(state, when, builtin);
    } else if (!(part instanceof SpecExpr.Forall
        || part instanceof SpecExpr.Informal
        || part instanceof SpecExpr.Fresh)) {
      run.assume(state, Logic.implies(when, values.truth(state, part)));
    }
  }

  private void promiseMemory(State state, Term when, SpecExpr.Builtin builtin) {
    Demand.Kind kind = kindOf(builtin.kind());
    if (kind == null) {
      return;
    }
    SpecExpr subject = builtin.arguments().getFirst();
    if (kind == Demand.Kind.STRING) {
      SpecExpr end = new SpecExpr.Builtin(SpecExpr.Kind.STRLEN, subject);
      SpecExpr all = new SpecExpr.Range(subject, SpecExpr.Literal.FALSE, end);
      promiseMemory(state, when, new SpecExpr.Builtin(SpecExpr.Kind.VALID_READ, all));
    }
    SpecValues.Stretch stretch = values.stretch(state, subject);
    for (Pointers.Target target : run.pointers.targets(state, stretch.pointer())) {
      Storage object = target.object();
      if (object != null && object.size == null) {
        Term here = Logic.and(when, target.when());
        Demand demand =
            new Demand(kind, object.base, target.offset(), stretch.bytes(), stretch.element());
        boolean isNew = object.base.op() == Op.SYMBOL && here.equals(Term.TRUE);
        // Only the paths through the call that made a value can use it.
        run.record.grants.add(
            new Execution.Grant(
                isNew ? Term.TRUE : Logic.and(state.guard.path(), here), demand, function));
        run.assume(
            state,
            Logic.implies(
                Logic.and(here, Logic.isNonZero(stretch.bytes())), Logic.isNonZero(object.base)));
      }
    }
  }

  private static Demand.@Nullable Kind kindOf(SpecExpr.Kind kind) {
    return switch (kind) {
      case VALID -> Demand.Kind.WRITE;
      case VALID_READ, INITIALIZED -> Demand.Kind.READ;
      case VALID_STRING -> Demand.Kind.STRING;
      case FREEABLE -> Demand.Kind.FREE;
      case CALLABLE -> Demand.Kind.CALL;
      case STRLEN, LENGTH, SEPARATED, LIST, ALLOCATED -> null;
    };
  }

  /** The argument that a pointer or range starts from. */
  @Nullable Argument argumentOf(SpecExpr pointer) {
    return switch (pointer) {
      case SpecExpr.Parameter(int position) when position < arguments.size() ->
          arguments.get(position);
      case SpecExpr.Range _, SpecExpr.Cast _, SpecExpr.Binary _ ->
          argumentOf(pointer.operands().getFirst());
      default -> null;
    };
  }
}
