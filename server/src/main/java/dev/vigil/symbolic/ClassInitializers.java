package dev.vigil.symbolic;

import static dev.vigil.ir.flow.ClassInitialization.hidden;
import static dev.vigil.ir.flow.ClassInitialization.initializerOf;
import static dev.vigil.ir.flow.ClassInitialization.ownerOf;

import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.flow.ClassInitialization;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The initialisers of a managed program's classes. In {@code main}, each runs when its class is
 * first used. Elsewhere it may have run already, so what it assigns in other classes is forgotten.
 */
final class ClassInitializers {
  private record EffectOf(String owner, Set<String> started) {}

  private final Run run;

  /** The classes that count as initialised on every path from here. */
  private final Set<String> started = new HashSet<>();

  private final Map<String, ClassInitialization.Effect> effects = new HashMap<>();
  private boolean isMain;

  ClassInitializers(Run run) {
    this.run = run;
  }

  private ClassInitialization program() {
    return new ClassInitialization(
        symbol -> run.environment.function(symbol).map(Function::body),
        global ->
            Optional.of(run.environment.declared(global))
                .filter(Environment.Declared::isDefined)
                .map(Environment.Declared::type));
  }

  void enterProgram(State state) {
    List<Variable> parameters = run.root.body().parameters();
    isMain =
        run.root.symbol().contains(".main(")
            && parameters.size() == 1
            && parameters.getFirst().type() instanceof Type.Pointer(Type.Array _, _);
    String owner = ownerOf(run.root.symbol());
    if (isMain) {
      initialize(state, owner);
    } else if (run.root.symbol().equals(initializerOf(owner))) {
      // Its superclasses go first, and may assign its fields.
      String parent = program().superclassOf(owner).orElse("");
      program().effectOf(parent, Set.of(owner)).assigned().forEach(f -> forget(state, f, parent));
    }
    started.addAll(program().lineageOf(owner));
  }

  /** Whether the run follows a static field from its start as zero. */
  boolean follows(Place.Global field) {
    if (!run.environment.isManaged() || field.symbol().endsWith(".class")) {
      return false;
    }
    String owner = ownerOf(field.symbol());
    return isMain
        ? program().superclassOf(owner).isPresent()
        : run.root.symbol().equals(initializerOf(owner));
  }

  void before(State state, Instruction instruction) {
    String owner =
        run.environment.isManaged() ? ClassInitialization.classUsedBy(instruction) : null;
    if (owner == null || started.contains(owner)) {
      return;
    }
    if (isMain) {
      initialize(state, owner);
    } else if (!ownerOf(run.frame().symbol).equals(owner)) {
      ClassInitialization.Effect effect = effects.computeIfAbsent(owner, this::effectOf);
      if (effect.runsCode()) {
        run.record.assumptions.add("the classes that it uses are initialised");
      }
      effect.assigned().forEach(field -> forget(state, field, owner));
    }
  }

  private ClassInitialization.Effect effectOf(String owner) {
    return run.environment.once(
        new EffectOf(owner, started), () -> program().effectOf(owner, started));
  }

  private void forget(State state, Place field, String cause) {
    Storage object = run.objects.of(run.locations.addressOf(state, field));
    Epoch epoch = run.unknowns.epoch(Unknown.Source.ENVIRONMENT, "the initialisers of " + cause);
    long size = Type.sizeOf(field.type());
    Term start = Logic.number(0);
    var _ =
        run.memory.overlay(
            state,
            Term.TRUE,
            new Memory.Write(object, start, Contents.extentOf(0, size), null, Type.VOID, false),
            Logic.number(size),
            new Memory.Snapshot(new Content.Foreign(object.base, epoch, null, false), Set.of()),
            start);
  }

  private void initialize(State state, String owner) {
    String superclass = program().superclassOf(owner).orElse(null);
    if (state.dead || superclass == null || !started.add(owner)) {
      return;
    }
    String symbol = initializerOf(owner);
    if (run.environment.function(symbol).isPresent()) {
      Place flag = new Place(hidden(owner, "<initialized>"), List.of(), Type.BOOL);
      State first = run.fork(state, isUntouched(state, flag));
      if (first != null) {
        run.places.store(first, flag, Term.TRUE);
        initialize(first, superclass);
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
      initialize(state, superclass);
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
}
