package dev.vigil.spec;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Declaration.Mark;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.Location;
import dev.vigil.spec.Contract.Behavior;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A function that says it takes null may not ask its callers for an object. So such a parameter is
 * passed through a call that changes nothing, but gives a null of the function's own making.
 */
final class NullableParameters {
  static final String IDENTITY = Contracts.MADE_UP + "nullable";

  private NullableParameters() {}

  static Contract contract(Location location) {
    SpecExpr given = new SpecExpr.Parameter(0);
    SpecExpr none = SpecExpr.Literal.FALSE;
    return Contract.of(List.of("value"), List.of(), List.of(), location)
        .with(
            List.of(),
            List.of(giving(new SpecExpr.Not(given), none), giving(Marks.notNull(given), given)))
        .withSoundness(Soundness.PRECISE, Soundness.PRECISE);
  }

  /** Only one that is merely followed counts: any other use may be how the body rules null out. */
  static List<Instruction> prologue(Body body, List<Mark> marks, Span span) {
    List<Variable> nullable =
        marks.stream()
            .filter(Marks::allowsNull)
            .filter(mark -> mark.position() >= 0 && mark.position() < body.parameterCount())
            .map(mark -> body.parameters().get(mark.position()))
            .filter(parameter -> parameter.type() instanceof Type.Pointer)
            .toList();
    if (nullable.isEmpty()) {
      return List.of();
    }
    Set<Expr> examined = examined(body);
    return nullable.stream()
        .filter(parameter -> !examined.contains(parameter))
        .<Instruction>map(
            it -> {
              Signature identity =
                  new Signature(IDENTITY, it.name(), List.of(), List.of(it.type()), List.of());
              return new Instruction.Call(it, new Callee.Direct(identity), List.of(it), span);
            })
        .toList();
  }

  private static Set<Expr> examined(Body body) {
    Set<Expr> examined = new HashSet<>(body.variablesInMemory());
    Consumer<Expr> inTests =
        expr -> {
          switch (expr) {
            case Expr.Binary binary -> examined.addAll(List.of(binary.left(), binary.right()));
            case Expr.InstanceOf test -> examined.add(test.operand());
            case Expr.Cast cast -> examined.add(cast.operand());
            default -> {}
          }
        };
    for (Block block : body.blocks()) {
      for (Instruction instruction : block.instructions()) {
        switch (instruction) {
          case Instruction.Assign assign -> examined.add(assign.value());
          case Instruction.Store store -> examined.add(store.value());
          case Instruction.Call call ->
              call.arguments().stream()
                  .skip(hasReceiver(call, block) ? 1 : 0)
                  .forEach(examined::add);
          default -> {}
        }
        if (!(instruction instanceof Instruction.Check)) {
          Operands.forEach(instruction, inTests);
        }
      }
      Operands.forEach(block.terminator(), inTests);
    }
    return examined;
  }

  private static boolean hasReceiver(Instruction.Call call, Block block) {
    return !call.arguments().isEmpty()
        && block.instructions().stream()
            .anyMatch(
                it ->
                    it instanceof Instruction.Check(_, Expr.Binary test, _, _)
                        && test.left().equals(call.arguments().getFirst()));
  }

  private static Behavior giving(SpecExpr when, SpecExpr value) {
    SpecExpr result = new SpecExpr.Binary(BinaryOp.EQUAL, new SpecExpr.Result(), value);
    return new Behavior(List.of(when), List.of(), List.of(result), null, List.of());
  }
}
