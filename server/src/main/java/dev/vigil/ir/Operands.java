package dev.vigil.ir;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks what instructions read and write, so that no pass has to list every kind of node. */
public final class Operands {
  private Operands() {}

  public static void forEach(Body body, Consumer<Expr> visitor) {
    for (Block block : body.blocks()) {
      for (Instruction instruction : block.instructions()) {
        forEach(instruction, visitor);
      }
      forEach(block.terminator(), visitor);
    }
  }

  /** Visits every expression that the instruction evaluates, with all that is nested in it. */
  public static void forEach(Instruction instruction, Consumer<Expr> visitor) {
    switch (instruction) {
      case Instruction.Assign assign -> forEach(assign.value(), visitor);
      case Instruction.Load load -> forEach(load.place(), visitor);
      case Instruction.Store store -> {
        forEach(store.place(), visitor);
        forEach(store.value(), visitor);
      }
      case Instruction.Call call -> {
        if (call.callee() instanceof Callee.Indirect indirect) {
          forEach(indirect.pointer(), visitor);
        }
        call.arguments().forEach(argument -> forEach(argument, visitor));
      }
      case Instruction.Allocate allocate -> forEach(allocate.count(), visitor);
      case Instruction.Assume assume -> forEach(assume.condition(), visitor);
      case Instruction.Check check -> forEach(check.condition(), visitor);
      case Instruction.Havoc havoc -> havoc.inputs().forEach(input -> forEach(input, visitor));
      case Instruction.Declare _,
          Instruction.Expire _,
          Instruction.Catch _,
          Instruction.Opaque _,
          Instruction.Unsequenced _ -> {}
    }
  }

  public static void forEach(Terminator terminator, Consumer<Expr> visitor) {
    switch (terminator) {
      case Terminator.Branch branch -> forEach(branch.condition(), visitor);
      case Terminator.Return exit -> forEach(exit.value(), visitor);
      case Terminator.Throw thrown -> forEach(thrown.exception(), visitor);
      case Terminator.Jump _, Terminator.Unreachable _ -> {}
    }
  }

  public static void forEach(@Nullable Expr expr, Consumer<Expr> visitor) {
    if (expr == null) {
      return;
    }
    visitor.accept(expr);
    switch (expr) {
      case Variable _, Expr.Constant _ -> {}
      case Expr.Cast cast -> forEach(cast.operand(), visitor);
      case Expr.Binary binary -> {
        forEach(binary.left(), visitor);
        forEach(binary.right(), visitor);
      }
      case Expr.AddressOf address -> forEach(address.place(), visitor);
      case Expr.Unary unary -> forEach(unary.operand(), visitor);
      case Expr.Select select -> {
        forEach(select.condition(), visitor);
        forEach(select.ifTrue(), visitor);
        forEach(select.ifFalse(), visitor);
      }
      case Expr.InstanceOf test -> forEach(test.operand(), visitor);
      case Expr.Length length -> forEach(length.array(), visitor);
      case Expr.FloatConstant _, Expr.Zero _, Expr.Text _, Expr.FunctionAddress _ -> {}
    }
  }

  private static void forEach(Place place, Consumer<Expr> visitor) {
    if (place.base() instanceof Place.Deref deref) {
      forEach(deref.pointer(), visitor);
    }
    for (Place.Step step : place.steps()) {
      if (step instanceof Place.Index index) {
        forEach(index.index(), visitor);
      }
    }
  }

  /** The variables to which the instruction gives a new value. */
  public static List<Variable> written(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Assign assign -> List.of(assign.target());
      case Instruction.Load load -> List.of(load.target());
      case Instruction.Call call -> listOf(call.target());
      case Instruction.Allocate allocate -> List.of(allocate.target());
      case Instruction.Declare declare -> List.of(declare.variable());
      case Instruction.Catch caught -> List.of(caught.target());
      case Instruction.Havoc havoc -> havoc.outputs();
      case Instruction.Opaque opaque -> listOf(opaque.target());
      case Instruction.Store _,
          Instruction.Assume _,
          Instruction.Check _,
          Instruction.Expire _,
          Instruction.Unsequenced _ ->
          List.of();
    };
  }

  private static List<Variable> listOf(@Nullable Variable variable) {
    return variable == null ? List.of() : List.of(variable);
  }
}
