package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Terms;
import dev.vigil.spec.Contract;
import dev.vigil.spec.EffectKind;
import dev.vigil.spec.Spec;
import dev.vigil.spec.SpecExpr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a Java collection and its views, such as a key set, from disagreeing about their size, and
 * a list from disagreeing with the array behind it.
 */
final class Views {
  private static final List<String> SHARED = List.of("size", "keptAt");

  private final Run run;
  private final Map<Term, Set<Term>> groups = new HashMap<>();
  private final Set<Term> overArrays = new HashSet<>();

  Views(Run run) {
    this.run = run;
  }

  /** Once a behaviour of a spec has been carried out. */
  void after(
      State state,
      Calls.Call call,
      Contract.Behavior behavior,
      @Nullable List<SpecExpr> assigns,
      @Nullable Term result) {
    if (!run.environment.isManaged() || call.arguments().isEmpty()) {
      return;
    }
    Term subject = call.values().getFirst();
    Type given = call.arguments().getFirst().type();
    if (result != null
        && isCollection(call.result())
        && behavior.effects().stream()
            .anyMatch(effect -> effect.kind().orElse(null) == EffectKind.ESCAPE)) {
      if (isCollection(given)) {
        Set<Term> group =
            groups.computeIfAbsent(subject, _ -> new LinkedHashSet<>(List.of(subject)));
        group.add(result);
        groups.put(result, group);
      }
      if (given instanceof Type.Pointer(Type.Array _, _) || overArrays.contains(subject)) {
        overArrays.add(result);
      }
    }
    if (assigns != null && !assigns.isEmpty() && overArrays.contains(subject)) {
      run.memory.forgetShared(state.heap, call.callee().name() + "()");
    }
    if (assigns != null
        && groups.containsKey(subject)
        && assigns.contains(new SpecExpr.Member(new SpecExpr.Parameter(0), "size"))) {
      Epoch epoch = run.unknowns.epoch(Unknown.Source.ENVIRONMENT, call.callee().name() + "()");
      groups.get(subject).stream()
          .filter(other -> !other.equals(subject))
          .forEach(other -> forget(state, other, epoch));
    }
  }

  private static boolean isCollection(Type type) {
    return Spec.isA(type, "java.util.Collection") || Spec.isA(type, "java.util.Map");
  }

  private void forget(State state, Term collection, Epoch epoch) {
    run.spend(4);
    for (Pointers.Target target : run.pointers.targets(state, collection)) {
      Storage object = target.object();
      for (String name : object == null ? List.<String>of() : SHARED) {
        Place.Field part = Statics.ghost(name);
        long offset = Statics.offsetOf(part);
        run.memory.write(
            state,
            target.when(),
            new Memory.Write(
                Objects.requireNonNull(object),
                Logic.number(offset),
                Contents.extentOf(offset, Long.BYTES),
                Type.LONG,
                part,
                true),
            Term.cell(Terms.add(object.base, offset), Long.SIZE, epoch.id()));
      }
    }
  }
}
