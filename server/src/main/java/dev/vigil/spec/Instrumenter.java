package dev.vigil.spec;

import dev.vigil.ir.Anchor;
import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.spec.Contract.Behavior;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Turns the comments inside one function into code. A condition on numbers is computed; one that
 * needs more becomes the contract of a call that is made up for it.
 */
final class Instrumenter {
  private enum Role {
    ASSERT,
    ASSUME,
    INVARIANT
  }

  private final Program program;
  private final Function function;
  private final Map<String, Contract> madeUp;
  private final Consumer<Problem> notes;
  private final List<Variable> variables;
  private final Set<Variable> inMemory;

  private Instrumenter(
      Program program, Function function, Map<String, Contract> madeUp, Consumer<Problem> notes) {
    this.program = program;
    this.function = function;
    this.madeUp = madeUp;
    this.notes = notes;
    this.variables = new ArrayList<>(function.body().variables());
    this.inMemory = function.body().variablesInMemory();
  }

  /**
   * @param madeUp takes the contracts of the calls that are made up, by symbol
   */
  static Function instrument(
      Program program, Function function, Map<String, Contract> madeUp, Consumer<Problem> notes) {
    Body body = function.body();
    List<Instruction> prologue =
        NullableParameters.prologue(body, program.marks(function.symbol()), function.nameSpan());
    if (prologue.isEmpty()
        && body.instructions().stream()
            .noneMatch(it -> it instanceof Instruction.Havoc && Anchor.in(it).isPresent())) {
      return function;
    }
    Instrumenter instrumenter = new Instrumenter(program, function, madeUp, notes);
    List<Block> blocks = new ArrayList<>();
    for (Block block : body.blocks()) {
      blocks.add(instrumenter.block(block, blocks.isEmpty() ? prologue : List.of()));
    }
    return function.with(
        function.origin(),
        new Body(
            body.parameterCount(),
            List.copyOf(instrumenter.variables),
            body.result(),
            List.copyOf(blocks)));
  }

  private Block block(Block block, List<Instruction> prologue) {
    List<Instruction> code = new ArrayList<>(prologue);
    for (Instruction instruction : block.instructions()) {
      Anchor.in(instruction).ifPresentOrElse(it -> comment(it, code), () -> code.add(instruction));
    }
    return new Block(List.copyOf(code), block.terminator(), block.handler());
  }

  private void comment(Anchor anchor, List<Instruction> code) {
    List<Variable> scope = anchor.scope().stream().map(variables::get).toList();
    Typing typing = new Typing(program, scope.stream().map(Variable::type).toList(), Type.VOID);
    Names names =
        new Names(
            Notation.of(program),
            scope.stream().map(Variable::name).toList(),
            typing,
            function.symbol());
    Location start = function.origin().locate(anchor.span());
    Tokens tokens = new Tokens(anchor.text(), start.line(), start.column());
    Clauses clauses = new Clauses(tokens, names, new Binder(typing, names)::bind);
    while (!tokens.peek().isEmpty()) {
      Tokens.Position position = tokens.position();
      Location first = tokens.location(start.file());
      Optional<Role> role =
          role(tokens).filter(it -> (it == Role.INVARIANT) == anchor.atLoopHead());
      try {
        if (role.isPresent()) {
          SpecExpr condition = clauses.ended(clauses.condition());
          Span span = span(first, tokens.location(start.file()));
          clause(role.get(), condition, scope, names, span, code);
        }
      } catch (Tokens.SyntaxError error) {
        leaveOut(error.locationIn(start.file()), error);
      } catch (Binder.Misfit misfit) {
        leaveOut(first, misfit);
      }
      tokens.backTo(position);
      CommentParser.skipClause(tokens);
    }
  }

  private static Optional<Role> role(Tokens tokens) {
    String word = tokens.next();
    if ((word.equals("check") || word.equals("admit")) && tokens.peek().equals("loop")) {
      word = tokens.next();
    }
    return Optional.ofNullable(
        switch (word) {
          case "assert", "check" -> Role.ASSERT;
          case "assume", "admit" -> Role.ASSUME;
          case "loop_invariant", "maintaining" -> Role.INVARIANT;
          case "loop" -> tokens.accept("invariant") ? Role.INVARIANT : null;
          default -> null;
        });
  }

  private void leaveOut(Location location, RuntimeException why) {
    notes.accept(new Problem(location, why.getMessage() + "; this clause is left out"));
  }

  private Span span(Location first, Location last) {
    int line = function.origin().line();
    return new Span(first.line() - line, first.column(), last.endLine() - line, last.endColumn());
  }

  private void clause(
      Role role,
      SpecExpr condition,
      List<Variable> scope,
      Names names,
      Span span,
      List<Instruction> code) {
    if (condition.contains(SpecExpr.Old.class::isInstance)) {
      throw new Binder.Misfit("Vigil does not read earlier values inside a body");
    }
    ConditionLowering lowering = new ConditionLowering(program, scope, inMemory, variables, span);
    Optional<Expr> truth = lowering.truth(condition);
    if (truth.isEmpty()) {
      code.add(callWithContract(role, condition, scope, names, span));
      return;
    }
    code.addAll(lowering.loads);
    String name = role == Role.ASSERT ? Contracts.ASSERT : Contracts.INVARIANT;
    code.add(
        role == Role.ASSUME
            ? new Instruction.Assume(truth.get(), span)
            : call(name, name, List.of(truth.get()), span));
  }

  private Instruction callWithContract(
      Role role, SpecExpr condition, List<Variable> scope, Names names, Span span) {
    List<Variable> used = new ArrayList<>();
    SpecExpr stated = onArguments(condition, scope, used);
    List<Expr> arguments =
        used.stream()
            .map(
                it ->
                    inMemory.contains(it)
                        ? new Expr.AddressOf(Place.of(it), Typing.pointerTo(it.type()))
                        : (Expr) it)
            .toList();
    String text = SpecPrinter.print(condition, names.notation(), names.parameters());
    String symbol = Contracts.MADE_UP + role + " " + stated;
    List<String> parameters = used.stream().map(Variable::name).toList();
    madeUp.put(
        symbol, contract(role != Role.ASSUME, stated, parameters, function.origin().locate(span)));
    return call(symbol, "the condition " + text, arguments, span);
  }

  /** That of a function which asserts, or else assumes, the condition and does nothing else. */
  static Contract contract(
      boolean asserts, SpecExpr condition, List<String> parameters, Location location) {
    Contract.Effect assertion = new Contract.Effect(EffectKind.ASSERTION.word(), List.of(), null);
    Behavior behavior =
        asserts
            ? new Behavior(List.of(), List.of(condition), List.of(), null, List.of(assertion))
            : Behavior.of(List.of(), List.of(condition));
    return Contract.of(parameters, List.of(), List.of(), location)
        .with(List.of(), List.of(behavior))
        .withSoundness(Soundness.PRECISE, Soundness.PRECISE);
  }

  private SpecExpr onArguments(SpecExpr expr, List<Variable> scope, List<Variable> used) {
    if (!(expr instanceof SpecExpr.Parameter(int position))) {
      return expr.map(operand -> onArguments(operand, scope, used));
    }
    Variable variable = scope.get(position);
    if (!used.contains(variable)) {
      used.add(variable);
    }
    SpecExpr argument = new SpecExpr.Parameter(used.indexOf(variable));
    return inMemory.contains(variable) ? new SpecExpr.Deref(argument) : argument;
  }

  private static Instruction call(String symbol, String name, List<Expr> arguments, Span span) {
    List<Type> types = arguments.stream().map(Expr::type).toList();
    Signature callee = new Signature(symbol, name, List.of(symbol), types, List.of());
    return new Instruction.Call(null, new Callee.Direct(callee), arguments, span);
  }
}
