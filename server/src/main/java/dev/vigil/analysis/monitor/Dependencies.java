package dev.vigil.analysis.monitor;

import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.spec.Contract;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.Specs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a body refers to, and what the specs say of that.
 *
 * @param globals the symbols of the scalar globals that it reads
 * @param threadRoutines the symbols of the functions that it starts as threads
 */
record Dependencies(
    Map<Inputs.Site, Callable> callees, Set<String> globals, Set<String> threadRoutines) {
  record Callable(Signature signature, Specs.@Nullable Match spec, List<Contract> additions) {}

  static Dependencies of(Body body, Specs specs, List<Monitor> monitors) {
    Dependencies found =
        new Dependencies(new LinkedHashMap<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    boolean callsIndirectly = false;
    for (Instruction instruction : body.instructions()) {
      if (instruction instanceof Instruction.Call call) {
        int count = call.arguments().size();
        switch (call.callee()) {
          case Callee.Direct direct ->
              found.noteThreads(call, found.add(direct.signature(), false, count, specs, monitors));
          case Callee.Virtual virtual ->
              found.add(virtual.signature(), true, count, specs, monitors);
          case Callee.Indirect _ -> callsIndirectly = true;
        }
      } else if (instruction instanceof Instruction.Load load
          && load.place().steps().isEmpty()
          && load.place().base() instanceof Place.Global global
          && !load.isVolatile()) {
        found.globals.add(global.symbol());
      }
    }
    for (Instruction instruction : body.instructions()) {
      if (instruction instanceof Instruction.Call || callsIndirectly) {
        Operands.forEach(
            instruction,
            expr -> {
              if (expr instanceof Expr.FunctionAddress address) {
                found.add(
                    address.function(),
                    false,
                    address.function().parameters().size(),
                    specs,
                    monitors);
              }
            });
      }
    }
    return found;
  }

  private Callable add(
      Signature signature, boolean virtual, int count, Specs specs, List<Monitor> monitors) {
    return callees.computeIfAbsent(
        Inputs.Site.of(signature, virtual, count),
        _ -> {
          List<Contract> additions = new ArrayList<>();
          monitors.forEach(
              monitor ->
                  monitor
                      .specs
                      .find(signature, count)
                      .ifPresent(match -> additions.add(match.contract())));
          return new Callable(signature, specs.find(signature, count).orElse(null), additions);
        });
  }

  private void noteThreads(Instruction.Call call, Callable callee) {
    if (callee.spec() == null) {
      return;
    }
    for (Contract.Effect effect : callee.spec().contract().behaviors().getFirst().effects()) {
      if (effect.is(EffectKind.THREAD)
          && effect.arguments().getFirst() instanceof SpecExpr.Parameter(int position)) {
        Operands.forEach(
            call.arguments().get(position),
            expr -> {
              if (expr instanceof Expr.FunctionAddress address) {
                threadRoutines.add(address.function().symbol());
              }
            });
      }
    }
  }
}
