package dev.vigil.symbolic;

import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Operands;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.ir.label.Labels;
import dev.vigil.smt.Bits;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes objects, and finds the one that an address is in. */
final class Storages {
  private static final int MAX_INITIALIZER = 4000;

  private static final Set<String> STANDARD_STREAMS =
      Set.of(
          "stdin",
          "stdout",
          "stderr",
          "java.lang.System.in",
          "java.lang.System.out",
          "java.lang.System.err");

  private final Run run;
  private int pointerBits = Long.SIZE;

  Storages(Run run) {
    this.run = run;
  }

  /** Only pointer types tell the target's width, and places have none. */
  void notePointer(Type type) {
    if (type instanceof Type.Pointer(_, int bits)) {
      pointerBits = bits;
    }
  }

  Storage create(Storage.Kind kind, Type type, String name, @Nullable Term size) {
    Term base = Term.numbered(Op.LOCAL, run.unknowns.next(), pointerBits);
    Storage object = new Storage(base, kind, type, name);
    object.size = size;
    Content blank =
        Contents.filled(
            kind == Storage.Kind.MANAGED ? Term.constant(0, Byte.SIZE) : Bits.undefined(Byte.SIZE));
    // Nothing is known of the members that exist only in contracts until one of those says it.
    Content start =
        type instanceof Type.Instance
            ? new Content.Patched(
                blank, Statics.GHOSTS, new Content.Foreign(base, Epoch.ENTRY, null, false))
            : blank;
    object.initial = () -> start;
    if (kind == Storage.Kind.STACK) {
      object.owner = run.frame();
      run.frame().objects.add(object);
    }
    run.record.objects.put(base, object);
    return object;
  }

  Storage local(Variable variable) {
    Frame frame = run.frame();
    Storage local = frame.locals.get(variable);
    if (local == null) {
      local = create(Storage.Kind.STACK, variable.type(), variable.name(), sizeOf(variable.type()));
      local.variable = variable;
      frame.locals.put(variable, local);
    }
    return local;
  }

  Term addressOf(Statics.Item item) {
    return run.environment.statics.addressOf(item, pointerBits);
  }

  Storage of(Term base) {
    Storage object = run.record.objects.get(base);
    if (object == null) {
      object = describe(base);
      run.record.objects.put(base, object);
    }
    return object;
  }

  /** What a constant pointer holds, if it is plain that this is an object. */
  @Nullable Term constantIn(Place.Global global) {
    if (STANDARD_STREAMS.contains(global.symbol())) {
      return addressOf(new Statics.Referent(global, Type.VOID, null));
    }
    if (!run.environment.isManaged()
        || !run.environment.declared(global).readOnly()
        || run.classes.follows(global)) {
      return null;
    }
    return run.environment
        .once(global, () -> Optional.ofNullable(findConstant(global)))
        .orElse(null);
  }

  private @Nullable Term findConstant(Place.Global global) {
    List<Instruction> code = new ArrayList<>();
    run.environment.initializer(global).ifPresent(body -> addInstructions(body, code));
    for (Instruction instruction : List.copyOf(code)) {
      if (instruction instanceof Instruction.Call(_, Callee.Direct(Signature callee), _, _)) {
        run.environment.function(callee.symbol()).ifPresent(f -> addInstructions(f.body(), code));
      }
    }
    List<Expr> stored =
        code.stream()
            .flatMap(
                step ->
                    step instanceof Instruction.Store store && store.place().base().equals(global)
                        ? Stream.of(Labels.uncast(store.value()))
                        : Stream.empty())
            .toList();
    if (stored.size() != 1) {
      return null;
    }
    if (stored.getFirst() instanceof Expr.Constant(long value, Type.Int type)
        && type.equals(run.environment.declared(global).type())) {
      return Term.constant(value, type.bits());
    }
    List<Instruction> makers =
        code.stream().filter(step -> Operands.written(step).contains(stored.getFirst())).toList();
    if (makers.size() != 1 || !(makers.getFirst() instanceof Instruction.Allocate made)) {
      return null;
    }
    Type type = made.count() == null ? made.type() : new Type.Array(made.type(), -1);
    Term length = made.count() instanceof Expr.Constant(long count, _) ? Logic.number(count) : null;
    return addressOf(new Statics.Referent(global, type, length));
  }

  private static void addInstructions(Body body, List<Instruction> code) {
    body.blocks().forEach(block -> code.addAll(block.instructions()));
  }

  private Storage describe(Term base) {
    return switch (run.environment.statics.itemAt(base)) {
      case Statics.Variable(Place.Global global) -> global(base, global);
      case Statics.Code(Signature function) -> {
        Storage code = new Storage(base, Storage.Kind.CODE, Type.CODE, function.name());
        code.function = function;
        yield code;
      }
      case Statics.Text(String text, Type.Pointer type) -> literal(base, text, type.target());
      case Statics.Referent(Place.Global holder, Type type, Term length) -> {
        Storage referent = new Storage(base, Storage.Kind.GLOBAL, type, holder.name());
        referent.size = length;
        yield referent;
      }
      case null ->
          new Storage(base, isInput(base) ? Storage.Kind.INPUT : Storage.Kind.WILD, Type.VOID, "");
    };
  }

  private boolean isInput(Term base) {
    return !run.unknowns.has(
        base, source -> source == Unknown.Source.ADDRESS || source.isApproximate());
  }

  private Storage literal(Term base, String text, Type element) {
    Storage literal = new Storage(base, Storage.Kind.GLOBAL, element, "");
    long width = Type.sizeOf(element);
    if (width > 0) {
      Content content = new Content.Literal(text, (int) width);
      literal.initial = () -> content;
      literal.readOnly = true;
    }
    literal.size = Logic.number(width > 0 ? (text.length() + 1L) * width : text.length());
    return literal;
  }

  private Storage global(Term base, Place.Global global) {
    Environment.Declared declared = run.environment.declared(global);
    Type type = declared.type() == null ? Type.VOID : declared.type();
    Storage object = new Storage(base, Storage.Kind.GLOBAL, type, global.name());
    // A declaration elsewhere may end in a flexible array, or be a linker's marker.
    object.size = declared.isDefined() || !(type instanceof Type.Aggregate) ? sizeOf(type) : null;
    if (run.classes.follows(global)) {
      Content zero = Contents.filled(Term.constant(0, Byte.SIZE));
      object.initial = () -> zero;
      return object;
    }
    object.readOnly = declared.readOnly();
    boolean startsFresh = declared.readOnly() || run.root.name().equals("main");
    if (startsFresh && declared.isDefined() && !run.environment.isManaged()) {
      object.initial = () -> initialize(object, global);
      if (!declared.readOnly()) {
        run.record.assumptions.add("no constructor writes globals before main");
      }
    }
    return object;
  }

  private Content initialize(Storage object, Place.Global global) {
    Body body = run.environment.initializer(global).orElseThrow();
    Content content = new Content.Foreign(object.base, Epoch.ENTRY, null, true);
    if (body.blocks().size() == 1
        && body.blocks().getFirst().instructions().size() <= MAX_INITIALIZER) {
      Content zero = Contents.filled(Term.constant(0, Byte.SIZE));
      object.initial = () -> zero;
      boolean readOnly = object.readOnly;
      object.readOnly = false;
      Heap heap = run.executor.runAside(object.name, body);
      object.readOnly = readOnly;
      content = heap == null ? content : heap.contentOf(object).frozen();
    }
    Content made = content;
    object.initial = () -> made;
    return made;
  }

  private static @Nullable Term sizeOf(Type type) {
    long size = Type.sizeOf(type);
    return size <= 0 ? null : Logic.number(size);
  }
}
