package dev.vigil.frontend.c;

import dev.vigil.frontend.c.Flow.Label;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every way of leaving a scope, with the cleanup functions that run on the way out. */
@SuppressWarnings("ReferenceEquality")
final class Jumps {
  /** A variable with a cleanup attribute, and those of the scopes around it. */
  record Scope(Decl function, Decl variable, @Nullable Scope outer) {}

  /** Where {@code break} or {@code continue} goes. */
  record Target(Label label, @Nullable Scope scope, Lifetimes.Extent extent) {}

  /** How things stood where a block began. */
  record Outside(@Nullable Scope scope, Lifetimes.Extent extent) {}

  /** A {@code goto} that waits for the end of the function, when all the labels are known. */
  private record Detour(Target start, Runnable leave) {}

  private final Lowering lowering;
  private final Map<Decl, Label> labels = new LinkedHashMap<>();
  private final Map<Decl, Target> placed = new HashMap<>();
  private final List<Detour> detours = new ArrayList<>();
  private @Nullable Scope scope;

  Jumps(Lowering lowering) {
    this.lowering = lowering;
  }

  Outside open() {
    return new Outside(scope, lowering.lifetimes.open());
  }

  Target target() {
    return here(new Label());
  }

  private Target here(Label label) {
    return new Target(label, scope, lowering.lifetimes.current());
  }

  void cleanUpWith(Decl function, Decl variable) {
    scope = new Scope(function, variable, scope);
  }

  /** Leaves the scopes inside {@code outer} by reaching the end of a block or statement. */
  void close(Outside outer, Node node) {
    Supplier<Span> end =
        () ->
            node.syntax() == Syntax.BLOCK
                ? lowering.text.token(node.closingBrace())
                : lowering.span(node);
    if (scope != outer.scope() && lowering.flow.isReachable()) {
      cleanUp(outer.scope(), end.get());
    }
    scope = outer.scope();
    lowering.lifetimes.leaveFor(outer.extent(), end);
    lowering.lifetimes.resume(outer.extent());
  }

  void jump(Target target, Node statement) {
    if (scope != target.scope()) {
      cleanUp(target.scope(), lowering.span(statement));
    }
    lowering.lifetimes.leaveFor(target.extent(), () -> lowering.span(statement));
    lowering.flow.jump(target.label());
  }

  void leaveFunction(@Nullable Expr value, Node statement) {
    Span span = lowering.span(statement);
    cleanUp(null, span);
    lowering.flow.end(new Terminator.Return(value, span));
  }

  void place(Decl name) {
    Label label = label(name);
    placed.put(name, here(label));
    lowering.flow.enter(label);
  }

  void goTo(Decl name, Node statement) {
    if (scope == null && !lowering.lifetimes.hasAnyInside(null)) {
      lowering.flow.jump(label(name));
    } else {
      detour(() -> jump(targetOf(name), statement));
    }
  }

  void goTo(Expr address, Node statement) {
    detour(() -> dispatch(address, statement));
  }

  Expr address(Decl name, Type type) {
    Map<Decl, Integer> addresses = lowering.facts.labelAddresses;
    return Values.constant(addresses.computeIfAbsent(name, _ -> addresses.size() + 1), type);
  }

  void finish() {
    Flow flow = lowering.flow;
    for (Detour detour : detours) {
      scope = detour.start().scope();
      lowering.lifetimes.resume(detour.start().extent());
      flow.join(detour.start().label());
      detour.leave().run();
    }
    labels.forEach(
        (name, label) -> {
          if (!placed.containsKey(name)) {
            flow.join(label);
            Span span = lowering.text.token(name.location());
            flow.emit(new Instruction.Opaque(null, "label " + name.name() + " is missing", span));
            flow.end(new Terminator.Unreachable());
          }
        });
  }

  private void dispatch(Expr address, Node statement) {
    lowering.facts.labelAddresses.forEach(
        (name, number) -> {
          Expr matches =
              Values.wrapping(
                  Expr.BinaryOp.EQUAL, address, Values.constant(number, address.type()));
          lowering.conditions.when(matches, statement, () -> jump(targetOf(name), statement));
        });
    lowering.flow.end(new Terminator.Unreachable());
  }

  private void detour(Runnable leave) {
    Label start = new Label();
    lowering.flow.jump(start);
    detours.add(new Detour(here(start), leave));
  }

  private Target targetOf(Decl name) {
    return Objects.requireNonNullElseGet(placed.get(name), () -> here(label(name)));
  }

  private Label label(Decl name) {
    return labels.computeIfAbsent(name, _ -> new Label());
  }

  private void cleanUp(@Nullable Scope until, Span span) {
    for (Scope left = scope; left != null && left != until; left = left.outer()) {
      lowering.calls.cleanUp(left.function(), lowering.locals.variable(left.variable()), span);
    }
  }
}
