package dev.vigil.symbolic;

import dev.vigil.ir.Callee;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** In a managed program's {@code main}, runs each class's initialisers when it is first used. */
final class ClassInitializers {
  private final Run run;

  /** The classes that count as initialised on every path from here. */
  private final Set<String> started = new HashSet<>();

  private boolean isActive;

  ClassInitializers(Run run) {
    this.run = run;
  }

  void enterProgram(State state) {
    List<Variable> parameters = run.root.body().parameters();
    isActive =
        run.environment.isManaged()
            && run.root.symbol().contains(".main(")
            && parameters.size() == 1
            && parameters.getFirst().type() instanceof Type.Pointer(Type.Array _, _);
    if (isActive) {
      String owner = ownerOf(run.root.symbol());
      initialize(state, owner);
      started.add(owner);
    }
  }

  /** Whether the run follows a static field from its start as zero. */
  boolean follows(Place.Global field) {
    return isActive
        && !field.symbol().endsWith(".class")
        && run.environment.declared(hidden(ownerOf(field.symbol()), "<superclass>")).isDefined();
  }

  void before(State state, Instruction instruction) {
    if (!isActive) {
      return;
    }
    switch (instruction) {
      case Instruction.Load load -> beforeAccess(state, load.place());
      case Instruction.Store store -> beforeAccess(state, store.place());
      case Instruction.Call(_, Callee.Direct(Signature callee), _, _) ->
          initialize(state, ownerOf(callee.symbol()));
      case Instruction.Allocate(_, Type.Instance type, var count, _, _) when count == null ->
          initialize(state, type.name());
      default -> {}
    }
  }

  private void beforeAccess(State state, Place place) {
    if (place.base() instanceof Place.Global field && follows(field)) {
      initialize(state, ownerOf(field.symbol()));
    }
  }

  private void initialize(State state, String owner) {
    Environment.Declared superclass = run.environment.declared(hidden(owner, "<superclass>"));
    if (state.dead || !superclass.isDefined() || !started.add(owner)) {
      return;
    }
    String symbol = owner + ".<clinit>()";
    if (run.environment.function(symbol).isPresent()) {
      Place flag = new Place(hidden(owner, "<initialized>"), List.of(), Type.BOOL);
      State first = run.fork(state, isUntouched(state, flag));
      if (first != null) {
        run.places.store(first, flag, Term.TRUE);
        initializeSuperclass(first, superclass);
        String name = "the initialisers of " + owner;
        Signature callee = new Signature(symbol, name, List.of(), List.of(), List.of());
        run.calls.invoke(
            first, new Calls.Call(callee, List.of(), Type.VOID, run.frame().site()), symbol);
        first.carried = null;
        List<State> done = new ArrayList<>(List.of(first, state.moved()));
        done.removeIf(path -> path.dead);
        state.become(run.joins.all(done, null));
      }
    } else {
      initializeSuperclass(state, superclass);
    }
    started.remove(owner);
  }

  /** After a skipped callee the fields are inputs, whether or not it initialised them. */
  private Term isUntouched(State state, Place flag) {
    Term hasStarted =
        run.places.peek(state, state.heap, run.locations.locate(state, flag, false).lvalue());
    Rewriter skipped =
        new Rewriter(
            (unknown, _) ->
                unknown.op() == Term.Op.CELL
                        && unknown.left().equals(run.locations.addressOf(state, flag))
                        && run.unknowns.sourceOf(unknown).isInput()
                    ? Term.constant(1, unknown.bits())
                    : unknown);
    return Logic.isZero(skipped.apply(hasStarted));
  }

  private void initializeSuperclass(State state, Environment.Declared superclass) {
    if (superclass.type() instanceof Type.Pointer(Type.Instance type, _)) {
      initialize(state, type.name());
    }
  }

  private static Place.Global hidden(String owner, String name) {
    return new Place.Global(owner + "." + name, name, Linkage.INTERNAL);
  }

  private static String ownerOf(String symbol) {
    int end = symbol.indexOf('(');
    return symbol.substring(
        0, Math.max(0, symbol.lastIndexOf('.', end < 0 ? symbol.length() : end)));
  }
}
