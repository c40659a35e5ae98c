package dev.vigil.workspace.link;

import dev.vigil.ir.Block;
import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one body names. */
final class References {
  /**
   * One use of a function or global.
   *
   * @param arguments the types that a call passes; null for any other use
   * @param result the type that a call expects, if it expects any
   */
  record Use(
      String symbol, boolean isFunction, @Nullable List<Type> arguments, @Nullable Type result) {
    /** A function of the same name that is called in another way is some other function. */
    boolean fits(Function function) {
      List<Variable> parameters = function.body().parameters();
      return arguments == null
          || (arguments.size() >= parameters.size()
              && IntStream.range(0, parameters.size())
                  .allMatch(i -> isAlike(arguments.get(i), parameters.get(i).type()))
              && (result == null || isAlike(result, function.body().result())));
    }

    private static boolean isAlike(Type a, Type b) {
      return a.getClass() == b.getClass() && Type.sizeOf(a) == Type.sizeOf(b);
    }
  }

  final Set<Use> uses = new LinkedHashSet<>();

  /** Whether all of it could be lowered. */
  boolean isWhole = true;

  int instructions;

  References(Body body) {
    Consumer<Expr> expressions = this::visit;
    for (Block block : body.blocks()) {
      instructions += 1 + block.instructions().size();
      for (Instruction instruction : block.instructions()) {
        Operands.forEach(instruction, expressions);
        switch (instruction) {
          case Instruction.Load load -> visit(load.place());
          case Instruction.Store store -> visit(store.place());
          case Instruction.Call call -> visit(call);
          case Instruction.Opaque _ -> isWhole = false;
          default -> {}
        }
      }
      Operands.forEach(block.terminator(), expressions);
    }
  }

  private void visit(Instruction.Call call) {
    if (call.callee() instanceof Callee.Direct(Signature callee)) {
      Variable target = call.target();
      uses.add(
          new Use(
              callee.symbol(),
              true,
              call.arguments().stream().map(Expr::type).toList(),
              target == null ? null : target.type()));
    }
  }

  private void visit(Expr expr) {
    if (expr instanceof Expr.FunctionAddress address) {
      uses.add(new Use(address.function().symbol(), true, null, null));
    } else if (expr instanceof Expr.AddressOf address) {
      visit(address.place());
    }
  }

  private void visit(Place place) {
    if (place.base() instanceof Place.Global global) {
      uses.add(new Use(global.symbol(), false, null, null));
    }
  }
}
