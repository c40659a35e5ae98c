package dev.vigil.frontend.java;

import dev.vigil.ir.Body;
import dev.vigil.ir.BodyBuilder;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;

/**
 * The storage of static fields. The initialiser of each runs those of its whole class, unless a
 * hidden flag says that they have started.
 */
final class StaticFields {
  private static final String STARTED = "<initialized>";

  /** A hidden field of each class with source. Its type is the class that is initialised first. */
  private static final String SUPERCLASS = "<superclass>";

  private static final Span NOWHERE = new Span(0, 1, 0, 1);

  private StaticFields() {}

  static Optional<GlobalDefinition> define(JavaClass owner, String name) {
    Place.Global flag =
        new Place.Global(owner.type().name() + "." + STARTED, STARTED, Linkage.INTERNAL);
    if (name.equals(STARTED)) {
      return Optional.of(new GlobalDefinition(flag, Type.BOOL, false, () -> body(_ -> {})));
    }
    if (name.equals(SUPERCLASS) && owner.binding instanceof SourceTypeBinding source) {
      Place.Global link =
          new Place.Global(owner.type().name() + "." + name, name, Linkage.INTERNAL);
      Type type = owner.symbols.type(source.superclass());
      return Optional.of(new GlobalDefinition(link, type, true, () -> body(_ -> {})));
    }
    if (name.equals("class")) {
      Place place = owner.symbols.classLiteral(owner.binding);
      return Optional.of(definition(place, true, body(code -> allocate(code, place))));
    }
    boolean hasInitializers =
        owner.binding instanceof SourceTypeBinding source
            && !Member.initializers(source.scope.referenceContext, true).isEmpty();
    Signature initializer = owner.symbols.initializer(owner.binding, true);
    Place started = new Place(flag, List.of(), Type.BOOL);
    Body once = body(hasInitializers ? code -> callOnce(code, started, initializer) : _ -> {});
    return Optional.ofNullable(owner.binding.getField(name.toCharArray(), true))
        .filter(FieldBinding::isStatic)
        .map(field -> definition(owner.symbols.global(field), field.isFinal(), once));
  }

  private static GlobalDefinition definition(Place place, boolean readOnly, Body initializer) {
    return new GlobalDefinition(
        (Place.Global) place.base(), place.type(), readOnly, () -> initializer);
  }

  private static Body body(Consumer<BodyBuilder> fill) {
    BodyBuilder code = new BodyBuilder();
    fill.accept(code);
    code.end(new Terminator.Return(null, NOWHERE));
    return code.build(0, Type.VOID);
  }

  private static void allocate(BodyBuilder code, Place place) {
    Variable object = code.temporary(place.type());
    code.emit(
        new Instruction.Allocate(
            object, Symbols.classOf(place.type()), null, Instruction.Storage.MANAGED, NOWHERE));
    code.emit(new Instruction.Store(place, object, NOWHERE));
  }

  private static void callOnce(BodyBuilder code, Place started, Signature initializer) {
    Variable hasStarted = code.temporary(Type.BOOL);
    int first = code.newBlock();
    int done = code.newBlock();
    code.emit(new Instruction.Load(hasStarted, started, false, NOWHERE));
    code.end(new Terminator.Branch(hasStarted, done, first, NOWHERE));
    code.enter(first);
    code.emit(new Instruction.Store(started, new Expr.Constant(1, Type.BOOL), NOWHERE));
    code.emit(new Instruction.Call(null, new Callee.Direct(initializer), List.of(), NOWHERE));
    code.enter(done);
  }
}
