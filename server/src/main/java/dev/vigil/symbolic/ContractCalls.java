package dev.vigil.symbolic;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.spec.Contract;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.FormatContracts;
import dev.vigil.spec.Soundness;
import dev.vigil.spec.Spec;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** Calls a function by its spec: checks what it requires, and takes each way that it can go. */
final class ContractCalls {
  private final Run run;

  ContractCalls(Run run) {
    this.run = run;
  }

  /** For a callee whose body is then run. */
  void checkRequirements(State state, Calls.Call call, Contract contract) {
    Clauses clauses = new Clauses(run, call.callee().name(), call.arguments(), state.heap);
    for (Contract.Behavior behavior : contract.behaviors()) {
      Term applies = clauses.values.all(state, behavior.assumes());
      for (SpecExpr clause : behavior.requires()) {
        Type.Instance thrown =
            contract.rejection(clause).filter(run.frame()::swallows).orElse(null);
        if (thrown == null) {
          clauses.demand(state, applies, clause, Fault.PRECONDITION, contract);
        } else if (!state.dead) {
          Term broken = Logic.and(applies, Logic.not(clauses.values.truth(state, clause)));
          run.executor.raise(
              run.fork(state, broken),
              run.objects.create(Storage.Kind.MANAGED, thrown, "", null).base);
        }
      }
    }
  }

  /** A transparent union, such as glibc's for socket addresses, is passed as its pointer. */
  private Argument unwrapped(State state, Argument argument) {
    List<Program.Member> members =
        argument.type() instanceof Type.Aggregate
            ? run.environment.members(argument.type())
            : List.of();
    long size = Type.sizeOf(argument.type());
    if (members.size() < 2
        || !members.stream()
            .allMatch(
                member ->
                    member.type() instanceof Type.Pointer && Type.sizeOf(member.type()) == size)) {
      return argument;
    }
    Content bytes = run.memory.open(argument.value()).content();
    Term pointer =
        run.contents.read(bytes, Logic.number(0), (int) size, Contents.extentOf(0, size));
    return new Argument(
        run.pointers.narrow(state, pointer), members.getFirst().type(), argument.name(), List.of());
  }

  void apply(State state, Calls.Call given, Specs.Match match) {
    Calls.Call call =
        new Calls.Call(
            given.callee(),
            given.arguments().stream().map(argument -> unwrapped(state, argument)).toList(),
            given.result(),
            given.site());
    Contract contract =
        FormatContracts.forCall(
            match.contract(),
            call.arguments().size(),
            at -> literal(call.values().get(at)),
            at -> run.pointers.isSized(state, call.values().get(at)));
    if (FormatContracts.subject(contract, EffectKind.PARSE) == 0
        && run.environment.isManaged()
        && !run.root.symbol().contains(".main(")
        && isCallersText(call.values().getFirst())) {
      contract = contract.withSoundness(contract.preSoundness(), Soundness.OVERAPPROX);
    }
    String name = call.callee().name();
    if (contract.effects().anyMatch(effect -> effect.kind().orElse(null) == EffectKind.ASSERTION)) {
      assertion(state, call, contract);
    } else {
      checkRequirements(state, call, contract);
    }
    boolean isChecked = !state.dead && new FormatChecks(run, state, call, contract).check();
    noteSoundness(call, match, isChecked ? Soundness.PRECISE : match.contract().preSoundness());
    noteCallbacks(call);
    run.casts.noteStores(call);
    if (state.dead) {
      return;
    }
    Clauses clauses = new Clauses(run, name, call.arguments(), state.heap);
    List<Term> enabled =
        contract.behaviors().stream()
            .map(behavior -> run.decide(state, clauses.values.all(state, behavior.assumes())))
            .toList();
    if (contract.alternatives()) {
      run.checks.require(
          state,
          Fault.PRECONDITION,
          Term.TRUE,
          enabled.stream().reduce(Term.FALSE, Logic::or),
          call.values(),
          () -> "the call meets the precondition of none of " + name + "'s specs");
    }
    List<State> done = new ArrayList<>();
    for (int i = 0; i < enabled.size() && !state.dead; i++) {
      Contract.Behavior behavior = contract.behaviors().get(i);
      State taken = run.fork(state, chosen(call, contract, enabled, i));
      if (taken != null) {
        new Behaviors(run, call, contract, behavior, taken).take();
        done.add(taken);
      }
    }
    if (!state.dead && !contract.alternatives()) {
      // Where no behaviour applies, the contract promises nothing.
      State rest = state.moved();
      new Behaviors(run, call, contract, Contract.Behavior.of(List.of(), List.of()), rest).take();
      done.add(rest);
    }
    State.Decision decision = state.decision;
    done.removeIf(taken -> taken.dead);
    state.become(run.joins.all(done, null));
    state.decision = decision;
  }

  /** The number in a Java string that the caller gives, or in a part of it, is an input too. */
  private boolean isCallersText(Term text) {
    return run.unknowns.in(text).stream()
        .anyMatch(
            part -> {
              List<Term> arguments = run.unknowns.argumentsOf(part);
              if (arguments == null || arguments.isEmpty()) {
                return part.op() == Op.INPUT
                    || (part.op() == Op.CELL && isCallersText(part.left().base()));
              }
              Unknown receiver = run.unknowns.describe(arguments.getFirst());
              return (receiver == null || Spec.isA(receiver.type(), "java.lang.String"))
                  && isCallersText(arguments.getFirst());
            });
  }

  private void assertion(State state, Calls.Call call, Contract contract) {
    Clauses clauses = new Clauses(run, call.callee().name(), call.arguments(), state.heap);
    for (SpecExpr clause : contract.behaviors().getFirst().requires()) {
      if (clause.equals(SpecExpr.Literal.FALSE)) {
        String text = call.arguments().isEmpty() ? "" : textOf(call.values().getFirst());
        run.checks.fail(state, Fault.ASSERTION, () -> "the assertion " + text + "fails");
        state.dead = true;
      } else {
        clauses.demand(state, Term.TRUE, clause, Fault.ASSERTION, contract);
      }
    }
  }

  private String textOf(Term pointer) {
    return literal(pointer).map(text -> "'" + text + "' ").orElse("");
  }

  private Optional<String> literal(Term pointer) {
    return run.environment.statics.itemAt(pointer) instanceof Statics.Text(String text, _)
        ? Optional.of(text)
        : Optional.empty();
  }

  /** When a behaviour is taken, given that none before it was. */
  private Term chosen(Calls.Call call, Contract contract, List<Term> enabled, int index) {
    Term own = enabled.get(index);
    Bounds knowing = new Bounds(Logic.conjuncts(own));
    Term rival = Term.FALSE;
    for (Term later : enabled.subList(index + 1, enabled.size())) {
      rival = Logic.or(rival, knowing.simplify(later));
    }
    if (own.equals(Term.FALSE) || rival.equals(Term.FALSE)) {
      return own;
    }
    String name = call.callee().name();
    boolean allocates = Behaviors.allocates(contract.behaviors().get(index));
    boolean rivalAllocates =
        contract.behaviors().stream().skip(index + 1L).anyMatch(Behaviors::allocates);
    Term choice;
    if (allocates != rivalAllocates) {
      Term succeeds =
          run.unknowns.fresh(
              new Unknown(
                  Unknown.Source.ALLOCATION,
                  Type.BOOL,
                  () -> name + "() succeeds",
                  null,
                  call.site()),
              1);
      run.record.allocationTests.put(succeeds, new HashMap<>());
      choice = allocates ? succeeds : Logic.not(succeeds);
    } else {
      choice =
          run.unknowns.fresh(
              Behaviors.sourceOf(contract),
              Type.BOOL,
              1,
              () -> name + "() " + outcomeOf(contract, index));
      if (Behaviors.isSystemCall(contract) || call.result() instanceof Type.Pointer) {
        run.record.systemReplies.add(choice);
      }
      // To look up one name twice, as in the environment, is to get one answer.
      if (call.result() instanceof Type.Pointer
          && call.values().size() == 1
          && literal(call.values().getFirst()).isPresent()) {
        run.unknowns.noteArguments(choice, call.values());
      }
    }
    return Logic.and(own, Logic.or(choice, Logic.not(rival)));
  }

  private static String outcomeOf(Contract contract, int index) {
    SpecExpr zero =
        new SpecExpr.Binary(BinaryOp.EQUAL, new SpecExpr.Result(), SpecExpr.Literal.FALSE);
    if (contract.behaviors().get(index).ensures().contains(zero)) {
      return "returns zero";
    }
    return contract.behaviors().getLast().ensures().contains(zero)
        ? "does not return null"
        : "goes way " + (index + 1);
  }

  /** A spec says nothing of the program's own code that the function calls back. */
  private void noteCallbacks(Calls.Call call) {
    for (Argument argument : call.arguments()) {
      Storage object = argument.value().op() == Op.LOCAL ? run.objects.of(argument.value()) : null;
      boolean hasMethods =
          object != null
              && object.type instanceof Type.Instance type
              && !type.name().startsWith("java.")
              && mayAskOf(call.callee());
      if (hasMethods || argument.type() instanceof Type.Pointer(Type.Code _, _)) {
        run.record.assumptions.add(
            "what " + call.callee().name() + "() calls back is safe, and writes nothing");
      }
    }
  }

  /** Whether it may print, hash or compare what it is given. */
  private static boolean mayAskOf(Signature callee) {
    return callee.specNames().stream()
        .anyMatch(name -> name.matches("java\\.(util|io|lang\\.String).*"));
  }

  private void noteSoundness(Calls.Call call, Specs.Match match, Soundness pre) {
    Contract contract = match.contract();
    Soundness tag = pre.join(contract.postSoundness());
    String text =
        "the spec of " + call.callee().name() + " is right, though it is tagged " + tag.word();
    if (match.fallback()) {
      run.record.skipped.add(new Execution.SkippedCall(call.callee(), call.result(), call.site()));
    } else if (!Soundness.OVERAPPROX.admits(tag)) {
      run.record.assumptions.add(text);
    }
    if (!Soundness.UNDERAPPROX.admits(tag)) {
      run.record.doubtsAboutBugs.add(text);
    }
  }
}
