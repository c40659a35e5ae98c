package dev.vigil.symbolic;

import dev.vigil.ir.Arithmetic;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.spec.Spec;
import dev.vigil.spec.SpecExpr;
import dev.vigil.spec.Typing;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the expressions of a contract their values at one call. Integers are 64 bits wide. */
final class SpecValues {
  private static final Type.Int SIZE = new Type.Int(Long.SIZE, false);

  /**
   * @param fromSize whether it was computed from an unsigned 64-bit value, so that what looks
   *     negative is huge
   */
  record Typed(Term term, Type type, boolean fromSize) {
    static Typed of(Term term, Type type) {
      if (type instanceof Type.Int && term.bits() > 1) {
        boolean isSize = type.equals(SIZE);
        return new Typed(
            Terms.resize(term, Long.SIZE, Type.isSigned(type)), isSize ? SIZE : Type.LONG, isSize);
      }
      return new Typed(term, type, false);
    }

    Term number() {
      return Terms.resize(term, Long.SIZE, false);
    }
  }

  /**
   * Elements in a row.
   *
   * @param bytes zero if there are none
   */
  record Stretch(Term pointer, Term bytes, Type element) {}

  private final Run run;
  private final List<Argument> arguments;
  private final Heap before;
  private final Map<String, Term> bound = new HashMap<>();
  private final Set<SpecExpr> pointers = new HashSet<>();
  private @Nullable Typed result;
  private boolean isOld;

  /**
   * @param before memory as it was when the call started
   */
  SpecValues(Run run, List<Argument> arguments, Heap before) {
    this.run = run;
    this.arguments = arguments;
    this.before = before;
  }

  void setResult(@Nullable Term value, Type type) {
    result = value == null ? null : Typed.of(value, type);
  }

  void bind(String name, Term value) {
    bound.put(name, value);
  }

  /** Whether it was found to be a pointer. */
  boolean isPointer(SpecExpr expr) {
    return pointers.contains(expr);
  }

  Term truth(State state, SpecExpr expr) {
    return Logic.isNonZero(of(state, expr).term());
  }

  Term all(State state, List<SpecExpr> conditions) {
    return Logic.all(conditions.stream().map(condition -> truth(state, condition)).toList());
  }

  /** The width of the elements of a string. */
  static int widthOf(Type pointer) {
    return (int) Math.min(Long.BYTES, strideOf(pointer));
  }

  Typed of(State state, SpecExpr expr) {
    run.spend(1);
    return switch (expr) {
      case SpecExpr.Literal(long value) -> Typed.of(Logic.number(value), Type.LONG);
      case SpecExpr.Parameter(int position) when position < arguments.size() ->
          Typed.of(arguments.get(position).value(), arguments.get(position).type());
      case SpecExpr.Result _ when result != null -> result;
      case SpecExpr.Bound(String name) when bound.containsKey(name) ->
          Typed.of(Objects.requireNonNull(bound.get(name)), Type.LONG);
      case SpecExpr.Global _, SpecExpr.Deref _, SpecExpr.Field _, SpecExpr.Index _ ->
          read(state, expr);
      case SpecExpr.GlobalAddress(String name) -> globalAddress(name);
      case SpecExpr.AddressOf(SpecExpr lvalue) -> addressOf(state, lvalue);
      case SpecExpr.Member _ -> addressOf(state, new SpecExpr.Deref(expr));
      case SpecExpr.Old(SpecExpr value) -> old(state, value);
      case SpecExpr.Declared(SpecExpr value, String name) ->
          truth(declared(of(state, value), name));
      case SpecExpr.Fresh(SpecExpr value) ->
          truth(Terms.truth(of(state, value).term().op() == Op.LOCAL));
      case SpecExpr.Not(SpecExpr operand) -> truth(Logic.not(truth(state, operand)));
      case SpecExpr.Implies(SpecExpr premise, SpecExpr conclusion) ->
          truth(Logic.implies(truth(state, premise), truth(state, conclusion)));
      case SpecExpr.Conditional(SpecExpr condition, SpecExpr ifTrue, SpecExpr ifFalse) -> {
        Typed yes = of(state, ifTrue);
        Typed no = of(state, ifFalse);
        Term chosen = Logic.select(truth(state, condition), yes.number(), no.number());
        Typed model = ifTrue instanceof SpecExpr.Literal ? no : yes;
        yield model.type() instanceof Type.Pointer pointer
            ? Typed.of(Terms.resize(chosen, pointer.bits(), false), pointer)
            : Typed.of(
                chosen, yes.type().equals(SIZE) || no.type().equals(SIZE) ? SIZE : Type.LONG);
      }
      case SpecExpr.Cast(Type type, SpecExpr operand) ->
          Typed.of(Terms.resize(of(state, operand).term(), Run.bitsOf(type), false), type);
      case SpecExpr.Binary binary -> {
        Typed left = of(state, binary.left());
        if (left.type() instanceof Type.Pointer) {
          pointers.add(binary.left());
        }
        yield binary(binary.op(), left, of(state, binary.right()));
      }
      case SpecExpr.Range _ ->
          Typed.of(
              stretch(state, expr).pointer(), Typing.pointerTo(stretch(state, expr).element()));
      case SpecExpr.Builtin builtin -> builtin(state, builtin);
      default -> Typed.of(run.unknowns.vague(Long.SIZE), Type.LONG);
    };
  }

  Typed old(State state, SpecExpr expr) {
    boolean outer = isOld;
    isOld = true;
    Typed value = of(state, expr);
    isOld = outer;
    return value;
  }

  Stretch oldStretch(State state, SpecExpr expr) {
    isOld = true;
    Stretch stretch = stretch(state, expr);
    isOld = false;
    return stretch;
  }

  /** A range, or the one element that a pointer points to. */
  Stretch stretch(State state, SpecExpr expr) {
    if (!(expr instanceof SpecExpr.Range(SpecExpr base, SpecExpr from, SpecExpr to))) {
      Typed pointer = of(state, expr);
      return new Stretch(
          pointer.term(), Logic.number(strideOf(pointer.type())), targetOf(pointer.type()));
    }
    Typed pointer = of(state, base);
    Term first = of(state, from).number();
    Typed last = of(state, to);
    Term count = Terms.add(Logic.minus(last.number(), first), 1);
    Term empty =
        last.fromSize() ? Term.FALSE : run.decide(state, Logic.less(true, count, Logic.number(0)));
    long stride = strideOf(pointer.type());
    return new Stretch(
        Memory.address(pointer.term(), Logic.times(first, stride)),
        Logic.times(Logic.select(empty, Logic.number(0), count), stride),
        targetOf(pointer.type()));
  }

  /** Null for what is no lvalue, or names nothing. */
  @Nullable Lvalue lvalue(State state, SpecExpr expr) {
    return switch (expr) {
      case SpecExpr.Global(String name) ->
          run.environment
              .globalNamed(name)
              .map(
                  place ->
                      new Lvalue(
                          place,
                          run.objects.addressOf(new Statics.Variable((Place.Global) place.base())),
                          List.of()))
              .orElse(null);
      case SpecExpr.Deref(SpecExpr.Member(SpecExpr object, String name)) ->
          extended(through(of(state, object)), List.of(Statics.ghost(name)), Type.LONG);
      case SpecExpr.Deref(SpecExpr pointer) -> through(of(state, pointer));
      case SpecExpr.Index(SpecExpr array, SpecExpr index) -> {
        Typed pointer = of(state, array);
        Lvalue first = through(pointer);
        Type element = targetOf(pointer.type());
        Place place =
            first
                .place()
                .then(
                    new Place.Index(new Expr.Constant(0, Type.LONG), strideOf(pointer.type())),
                    element);
        yield new Lvalue(place, first.pointer(), List.of(of(state, index).number()));
      }
      case SpecExpr.Field(SpecExpr object, String name) -> {
        Lvalue owner =
            run.environment.isManaged() ? through(of(state, object)) : lvalue(state, object);
        yield owner == null
            ? null
            : run.environment.members(owner.place().type()).stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .map(member -> extended(owner, member.steps(), member.type()))
                .orElse(null);
      }
      default -> null;
    };
  }

  private static Lvalue extended(Lvalue lvalue, List<Place.Step> steps, Type type) {
    Place place = lvalue.place();
    for (Place.Step step : steps) {
      place = place.then(step, type);
    }
    return new Lvalue(place, lvalue.pointer(), lvalue.indices());
  }

  private static Lvalue through(Typed pointer) {
    Type target = pointer.type() instanceof Type.Pointer(Type some, _) ? some : Type.VOID;
    Type type = target.equals(Type.VOID) ? new Type.Int(Byte.SIZE, true) : target;
    return new Lvalue(
        Place.at(new Expr.Constant(0, pointer.type()), type), pointer.term(), List.of());
  }

  private Typed read(State state, SpecExpr expr) {
    Lvalue lvalue = lvalue(state, expr);
    if (lvalue != null && lvalue.place().type() instanceof Type.Array(Type element, _)) {
      return Typed.of(addressOf(state, expr).term(), Typing.pointerTo(element));
    }
    return lvalue == null || !Type.isScalar(lvalue.place().type())
        ? Typed.of(run.unknowns.vague(Long.SIZE), Type.LONG)
        : Typed.of(run.places.peek(state, heap(state), lvalue), lvalue.place().type());
  }

  private Typed addressOf(State state, SpecExpr expr) {
    Lvalue lvalue = lvalue(state, expr);
    return lvalue == null
        ? Typed.of(run.unknowns.vague(Long.SIZE), Typing.pointerTo(Type.VOID))
        : Typed.of(
            Memory.address(lvalue.pointer(), run.locations.locate(lvalue).offset()),
            Typing.pointerTo(lvalue.place().type()));
  }

  /** One that exists only in contracts, such as errno, is as large as any scalar. */
  private Typed globalAddress(String name) {
    Place place = run.environment.globalNamed(name).orElse(null);
    Place.Global global =
        place == null
            ? new Place.Global(name, name, Linkage.EXTERNAL)
            : (Place.Global) place.base();
    Term address = run.objects.addressOf(new Statics.Variable(global));
    if (place == null) {
      run.objects.of(address).size = Logic.number(Long.BYTES);
    }
    return Typed.of(address, Typing.pointerTo(place == null ? Type.INT : place.type()));
  }

  /** A Java string counts as declared in the namespace that its text starts with. */
  private Term declared(Typed value, String name) {
    if (name.contains(".") || !Spec.isA(value.type(), "java.lang.String")) {
      return Terms.truth(Spec.isA(value.type(), name));
    }
    return run.environment.statics.itemAt(value.term()) instanceof Statics.Text(String text, _)
        ? Terms.truth(text.startsWith(name + "."))
        : run.unknowns.fresh(
            Unknown.Source.ENVIRONMENT, Type.BOOL, 1, () -> "the key starts with '" + name + ".'");
  }

  private Typed builtin(State state, SpecExpr.Builtin builtin) {
    Typed first = of(state, builtin.arguments().getFirst());
    return switch (builtin.kind()) {
      case STRLEN ->
          Typed.of(
              run.strings.length(state, heap(state), first.term(), widthOf(first.type())),
              Type.LONG);
      case LENGTH -> Typed.of(run.evaluator.length(state, first.term()), Type.LONG);
      case SEPARATED, INITIALIZED, LIST -> truth(Term.TRUE);
      case VALID, VALID_READ, VALID_STRING, FREEABLE, CALLABLE, ALLOCATED ->
          truth(Logic.isNonZero(first.term()));
    };
  }

  private static Typed binary(BinaryOp op, Typed left, Typed right) {
    boolean leftPoints = left.type() instanceof Type.Pointer;
    boolean rightPoints = right.type() instanceof Type.Pointer;
    if (left.term().bits() == 1
        && right.term().bits() == 1
        && (op == BinaryOp.AND || op == BinaryOp.OR || op.isComparison())) {
      return truth(Logic.binary(op, false, left.term(), right.term()));
    }
    if (op.isComparison()) {
      return truth(compare(op, left, right));
    }
    if (leftPoints && rightPoints) {
      Term bytes = Logic.minus(left.number(), right.number());
      long stride = strideOf(left.type());
      return Typed.of(
          stride == 1 ? bytes : Terms.apply(Op.SIGNED_DIVIDE, bytes, Logic.number(stride)),
          Type.LONG);
    }
    if (rightPoints && op == BinaryOp.ADD) {
      return binary(op, right, left);
    }
    if (leftPoints && (op == BinaryOp.ADD || op == BinaryOp.SUBTRACT)) {
      long stride = op == BinaryOp.ADD ? strideOf(left.type()) : -strideOf(left.type());
      return Typed.of(
          Memory.address(left.term(), Logic.times(right.number(), stride)), left.type());
    }
    boolean isSize = left.type().equals(SIZE) || right.type().equals(SIZE);
    Term value =
        op == BinaryOp.SUBTRACT
            ? Logic.minus(left.number(), right.number())
            : Terms.binary(op, !isSize, left.number(), right.number());
    return new Typed(
        value,
        isSize && op != BinaryOp.SUBTRACT ? SIZE : Type.LONG,
        left.fromSize() || right.fromSize());
  }

  private static Term compare(BinaryOp op, Typed left, Typed right) {
    if (left.type() instanceof Type.Pointer || right.type() instanceof Type.Pointer) {
      int bits = (left.type() instanceof Type.Pointer ? left : right).term().bits();
      return Logic.binary(
          op,
          false,
          Terms.resize(left.term(), bits, false),
          Terms.resize(right.term(), bits, false));
    }
    boolean leftIsSize = left.type().equals(SIZE);
    boolean rightIsSize = right.type().equals(SIZE);
    Term plain = Logic.binary(op, !leftIsSize && !rightIsSize, left.number(), right.number());
    if (leftIsSize == rightIsSize || op == BinaryOp.EQUAL || op == BinaryOp.NOT_EQUAL) {
      return plain;
    }
    Term negative =
        new Bounds(List.of())
            .simplify(Logic.less(true, (leftIsSize ? right : left).number(), Logic.number(0)));
    return Logic.select(negative, Terms.truth(Arithmetic.holds(op, leftIsSize ? 1 : -1)), plain);
  }

  private Heap heap(State state) {
    return isOld ? before : state.heap;
  }

  private static Typed truth(Term condition) {
    return Typed.of(condition, Type.BOOL);
  }

  /** What a C pointer points to, or what a managed array holds. */
  static Type targetOf(Type pointer) {
    return switch (pointer) {
      case Type.Pointer(Type.Array(Type element, long length), _) when length < 0 -> element;
      case Type.Pointer(Type target, _) -> target;
      default -> Type.VOID;
    };
  }

  static long strideOf(Type pointer) {
    return Math.max(1, Type.sizeOf(targetOf(pointer)));
  }
}
