package dev.vigil.symbolic;

import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.label.Labels;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.Specs;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the {@link Stores} of functions by reading each body once, without running it. */
final class StoreSearch {
  private static final int MAX_BODIES = 2000;

  /** What one body does itself. */
  private record Own(Set<Stores.Target> targets, Set<String> callees) {}

  private final Program program;
  private final Contracts contracts;
  private final Map<String, Own> known = new HashMap<>();

  StoreSearch(Program program, Contracts contracts) {
    this.program = program;
    this.contracts = contracts;
  }

  Stores of(String symbol) {
    Set<Stores.Target> targets = new HashSet<>();
    Set<String> reached = new HashSet<>(Set.of(symbol));
    Deque<String> open = new ArrayDeque<>(reached);
    for (int read = 0; read < MAX_BODIES && !open.isEmpty(); read++) {
      Own own = known.computeIfAbsent(open.remove(), this::read);
      targets.addAll(own.targets());
      own.callees().stream().filter(reached::add).forEach(open::add);
    }
    return new Stores(targets, reached, open.isEmpty());
  }

  private Own read(String symbol) {
    Own own = new Own(new HashSet<>(), new LinkedHashSet<>());
    program.function(symbol).ifPresent(function -> read(symbol, function.body(), own));
    return own;
  }

  private void read(String symbol, Body body, Own own) {
    Set<Expr> fresh = newObjectsIn(symbol, body);
    for (Instruction instruction : body.instructions()) {
      if (instruction instanceof Instruction.Store(Place place, _, _)
          && !(place.base() instanceof Place.Deref(Expr pointer) && fresh.contains(pointer))) {
        add(place, own.targets());
      } else if (instruction instanceof Instruction.Call call) {
        add(call, own);
      }
    }
    // What is done with an address is not followed, so taking one counts as using it.
    Operands.forEach(
        body,
        expr -> {
          if (expr instanceof Expr.AddressOf(Place place, _)
              && Type.isScalar(place.type())
              && !Stores.isElement(place)) {
            add(place, own.targets());
          } else if (expr instanceof Expr.FunctionAddress(Signature function, _)) {
            own.callees().add(function.symbol());
          }
        });
  }

  /** The variables that hold only objects of which no caller knew anything before the call. */
  private static Set<Expr> newObjectsIn(String symbol, Body body) {
    Set<Expr> fresh = new HashSet<>();
    Set<Expr> others = new HashSet<>(body.parameters());
    if (symbol.contains(".<init>(") && body.parameterCount() > 0) {
      fresh.add(body.parameters().getFirst());
      others.removeAll(fresh);
    }
    for (Instruction instruction : body.instructions()) {
      (instruction instanceof Instruction.Allocate ? fresh : others)
          .addAll(Operands.written(instruction));
    }
    fresh.removeAll(others);
    return fresh;
  }

  private void add(Instruction.Call call, Own own) {
    Signature callee =
        switch (call.callee()) {
          case Callee.Direct(Signature direct) -> direct;
          case Callee.Virtual(Signature method) -> {
            own.callees().addAll(program.targets(method));
            yield method;
          }
          case Callee.Indirect _ -> null;
        };
    if (callee == null) {
      return;
    }
    Specs.Match match = contracts.forCall(callee, call.arguments().size()).orElse(null);
    if (match == null || !match.replacesBody()) {
      own.callees().add(callee.symbol());
    }
    List<SpecExpr> assigned = match == null ? null : match.contract().assigns();
    if (assigned != null) {
      assigned.forEach(location -> addAssigned(location, call.arguments(), own.targets()));
    }
  }

  private void addAssigned(SpecExpr location, List<Expr> arguments, Set<Stores.Target> targets) {
    SpecExpr subject = location instanceof SpecExpr.AddressOf(SpecExpr inner) ? inner : location;
    if (subject instanceof SpecExpr.Member(_, String name)) {
      targets.add(Stores.Member.of(Statics.ghost(name)));
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (location.contains(new SpecExpr.Parameter(i)::equals)
          && Labels.uncast(arguments.get(i)).type() instanceof Type.Pointer(Type target, _)) {
        addAllOf(target, targets);
      }
    }
  }

  private void add(Place place, Set<Stores.Target> targets) {
    if (place.base() instanceof Place.Local) {
      return;
    }
    if (place.member().isPresent()) {
      targets.add(Stores.Member.of(place.member().get()));
    } else if (place.base() instanceof Place.Global global) {
      targets.add(new Stores.Global(global.symbol()));
    }
    if (Stores.isElement(place) || !Type.isScalar(place.type())) {
      addAllOf(place.type(), targets);
    }
  }

  private void addAllOf(Type type, Set<Stores.Target> targets) {
    if (type instanceof Type.Array(Type element, _)) {
      addAllOf(element, targets);
    } else if (Type.isScalar(type)) {
      targets.add(Stores.Element.of(type));
    } else if (type instanceof Type.Aggregate(String name, _)
        && targets.add(new Stores.Whole(name))) {
      program.members(type).stream()
          .map(Program.Member::type)
          .filter(member -> !Type.isScalar(member))
          .forEach(member -> addAllOf(member, targets));
    }
  }
}
