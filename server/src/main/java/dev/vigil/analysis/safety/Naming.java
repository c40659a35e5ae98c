package dev.vigil.analysis.safety;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Printer;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.smt.Terms;
import dev.vigil.spec.SpecExpr;
import dev.vigil.symbolic.Environment;
import dev.vigil.symbolic.Execution;
import dev.vigil.symbolic.Linear;
import dev.vigil.symbolic.Logic;
import dev.vigil.symbolic.Lvalue;
import dev.vigil.symbolic.Statics;
import dev.vigil.symbolic.Storage;
import dev.vigil.symbolic.Unknown;
import dev.vigil.symbolic.Unknowns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Names the unknowns of a run, and the memory that they point to, as a contract would. */
final class Naming {
  static final Type.Int CHAR = new Type.Int(Byte.SIZE, true);
  private static final int MAX_NESTING = 12;
  private static final int MAX_SIZE = 100;
  private static final String CAPTURED = "val$";

  /** A lambda's receiver, which has no name. */
  private static final SpecExpr CLOSURE = new SpecExpr.Bound("");

  record Name(SpecExpr expression, Type type) {}

  private record Known(Name name, boolean isInformal, boolean saysNothing) {}

  final Expressions expressions;
  private final Execution execution;
  private final Unknowns unknowns;
  private final Environment environment;
  private final Map<Term, Known> names = new HashMap<>();
  private boolean isInformal;

  Naming(Execution execution, Environment environment) {
    this.execution = execution;
    this.unknowns = execution.unknowns;
    this.environment = environment;
    this.expressions = new Expressions(this, execution, environment.isManaged());
  }

  /** Whether, since it was last asked, something got a name that no contract could use. */
  boolean takeInformality() {
    boolean was = isInformal;
    isInformal = false;
    return was;
  }

  /** Null unless a caller could set it. */
  @Nullable Name formal(Term unknown) {
    var _ = takeInformality();
    Name name =
        Premises.isOnEntry(unknowns, unknown) && environment.statics.testedBy(unknown) == null
            ? of(unknown)
            : null;
    return takeInformality() ? null : name;
  }

  Name informal(String text, Type type) {
    isInformal = true;
    return new Name(new SpecExpr.Bound(text), type);
  }

  Name of(Term unknown) {
    return remembered(unknown, () -> nameOf(unknown));
  }

  /** Names each term once, and raises the flags again that doing so raised. */
  Name remembered(Term term, Supplier<Name> namer) {
    Known known = names.get(term);
    if (known == null) {
      boolean wasInformal = takeInformality();
      boolean hadGivenUp = expressions.takeGivingUp();
      Name name = term.size() > MAX_SIZE ? tooLong(term) : namer.get();
      known = new Known(name, isInformal, expressions.takeGivingUp());
      names.put(term, known);
      isInformal |= wasInformal;
      if (hadGivenUp) {
        expressions.giveUp();
      }
    }
    isInformal |= known.isInformal();
    if (known.saysNothing()) {
      expressions.giveUp();
    }
    return known.name();
  }

  private Name tooLong(Term term) {
    expressions.giveUp();
    return informal("a value", new Type.Int(term.bits(), true));
  }

  private Name nameOf(Term unknown) {
    Type plain = new Type.Int(unknown.bits(), unknown.bits() > 1);
    return switch (unknown.op()) {
      case CELL -> cell(unknown.left(), 0, unknown.bits());
      case GLOBAL, LOCAL -> object(unknown);
      case APPLY -> result(unknown);
      default -> {
        Unknown known = unknowns.describe(unknown);
        yield known == null
            ? informal("a value", plain)
            : known.expression() == null
                ? informal(known.label().get(), known.type())
                : new Name(known.expression(), known.type());
      }
    };
  }

  /** Some bits of a cell, if they are a bit-field or a truth value. */
  @Nullable Name part(Term cell, int low, int bits) {
    Lvalue lvalue = unknowns.lvalueAt(cell.left());
    if (bits == 1 && low == 0 && lvalue != null && lvalue.place().type().equals(Type.BOOL)) {
      return byPlace(lvalue);
    }
    return byType(cell.left(), low, bits);
  }

  /** An address, as a pointer to the wanted type; {@code VOID} takes it as it comes. */
  SpecExpr pointer(Term address, Type wanted) {
    Term base = baseOf(address);
    Name start =
        base.op().isUninterpreted()
            ? of(base)
            : new Name(expressions.number(base, false), Type.LONG);
    Type target = start.type() instanceof Type.Pointer(Type some, _) ? some : Type.VOID;
    Linear offset = Linear.mathematical(Terms.resize(Logic.minus(address, base), Long.SIZE, true));
    boolean fits =
        start.type() instanceof Type.Pointer
            && (wanted.equals(Type.VOID) || environment.isManaged() || isSame(target, wanted));
    long size = Math.max(1, Type.sizeOf(fits ? target : wanted));
    Type pointer = new Type.Pointer(wanted.equals(Type.VOID) ? CHAR : wanted, base.bits());
    boolean isInside =
        wanted.equals(Type.VOID) && target instanceof Type.Aggregate && offset.constant() != 0;
    if (offset.coefficients().isEmpty()
        && (isInside
            || (!fits
                && Type.sizeOf(wanted) > 0
                && (Type.sizeOf(wanted) > 1 || offset.constant() != 0)))) {
      Name member =
          within(
              dereference(start.expression()),
              target,
              offset.constant() * Byte.SIZE,
              found -> isInside || isSame(found, wanted),
              0,
              0);
      if (member != null) {
        return new SpecExpr.AddressOf(member.expression());
      }
    }
    boolean isBytes =
        target.equals(Type.VOID) && !(offset.coefficients().isEmpty() && offset.constant() == 0);
    if (offset.stride() % size == 0
        && offset.constant() % size == 0
        && !(fits && isBytes)
        && (fits
            || offset.constant() == 0
            || !(wanted instanceof Type.Aggregate)
            || !offset.coefficients().isEmpty())) {
      return moved(
          fits ? start.expression() : new SpecExpr.Cast(pointer, start.expression()),
          offset.dividedBy(size));
    }
    SpecExpr bytes =
        moved(new SpecExpr.Cast(new Type.Pointer(CHAR, base.bits()), start.expression()), offset);
    return Type.sizeOf(wanted) == 1 || wanted.equals(Type.VOID)
        ? bytes
        : new SpecExpr.Cast(pointer, bytes);
  }

  /** What the declared type of an input says it points to. */
  Type targetOf(Term base) {
    boolean was = isInformal;
    Type type = base.op().isUninterpreted() ? of(base).type() : Type.VOID;
    isInformal = was;
    return type instanceof Type.Pointer(Type target, _) ? target : Type.VOID;
  }

  private SpecExpr moved(SpecExpr pointer, Linear elements) {
    Term distance = elements.toTerm(Long.SIZE);
    return distance.equals(Logic.number(0))
        ? pointer
        : new SpecExpr.Binary(BinaryOp.ADD, pointer, expressions.exact(distance));
  }

  private static Term baseOf(Term address) {
    return address.op() == Op.SUBTRACT || address.op() == Op.ADD ? baseOf(address.left()) : address;
  }

  private static boolean isSame(Type left, Type right) {
    return left.equals(right)
        || (left instanceof Type.Int
            && right instanceof Type.Int
            && Type.sizeOf(left) == Type.sizeOf(right));
  }

  private Name object(Term base) {
    return switch (environment.statics.itemAt(base)) {
      case Statics.Variable(Place.Global global) -> {
        Name variable = global(global);
        yield variable.type() instanceof Type.Array(Type element, _)
            ? new Name(variable.expression(), new Type.Pointer(element, base.bits()))
            : new Name(
                new SpecExpr.AddressOf(variable.expression()),
                new Type.Pointer(variable.type(), base.bits()));
      }
      case Statics.Referent(Place.Global holder, _, _) -> global(holder);
      case Statics.Code(Signature function) ->
          informal(function.name(), new Type.Pointer(Type.CODE, base.bits()));
      case Statics.Text(String text, Type.Pointer type) -> informal('"' + text + '"', type);
      case null -> {
        Storage storage = execution.objects.get(base);
        Type type = storage == null ? Type.VOID : storage.type();
        if (storage == null || storage.name().isEmpty()) {
          yield informal("the new object", new Type.Pointer(type, base.bits()));
        }
        SpecExpr variable = informal(storage.name(), type).expression();
        yield type instanceof Type.Array(Type element, _)
            ? new Name(variable, new Type.Pointer(element, base.bits()))
            : new Name(new SpecExpr.AddressOf(variable), new Type.Pointer(type, base.bits()));
      }
    };
  }

  private Name global(Place.Global global) {
    String qualified =
        global
            .symbol()
            .substring(global.symbol().lastIndexOf('.', global.symbol().lastIndexOf('.') - 1) + 1);
    List<String> names = List.of(global.name(), qualified, global.symbol());
    for (String name : environment.isManaged() ? names : names.subList(0, 1)) {
      Place place = environment.globalNamed(name).orElse(null);
      if (place != null && place.base().equals(global)) {
        return new Name(new SpecExpr.Global(name), place.type());
      }
    }
    Storage storage =
        execution.objects.get(Term.named(Op.GLOBAL, global.symbol(), Long.SIZE, List.of()));
    return informal(global.name(), storage == null ? Type.VOID : storage.type());
  }

  private Name result(Term result) {
    Type tested = environment.statics.testedBy(result);
    Type length = new Type.Int(result.bits(), false);
    if (tested != null) {
      SpecExpr subject = pointer(result.left(), Type.VOID);
      isInformal |= !(tested instanceof Type.Instance);
      return new Name(
          new SpecExpr.Declared(
              subject, tested instanceof Type.Instance type ? type.name() : Printer.print(tested)),
          Type.BOOL);
    }
    if (result.name().equals(Unknowns.LENGTH)) {
      return new Name(
          new SpecExpr.Builtin(SpecExpr.Kind.LENGTH, pointer(result.left(), Type.VOID)), length);
    }
    if (result.name().equals(Unknowns.STRLEN) && result.left().op() == Op.CELL) {
      Type element = new Type.Int(result.left().bits(), true);
      return new Name(
          new SpecExpr.Builtin(SpecExpr.Kind.STRLEN, pointer(result.left().left(), element)),
          length);
    }
    expressions.giveUp();
    return informal("a value", length);
  }

  private Name cell(Term address, int low, int bits) {
    Lvalue lvalue = unknowns.lvalueAt(address);
    boolean isWhole =
        lvalue != null
            && lvalue.place().bitWidth() == 0
            && Type.isScalar(lvalue.place().type())
            && Math.min(Long.BYTES, Type.sizeOf(lvalue.place().type())) * Byte.SIZE == bits;
    if (lvalue != null
        && isWhole
        && (environment.isManaged() || lvalue.pointer().equals(baseOf(address)))) {
      return byPlace(lvalue);
    }
    Name typed = byType(address, low, bits);
    if (typed != null) {
      return typed;
    }
    Type type = new Type.Int(bits, true);
    isInformal |= environment.isManaged();
    return lvalue != null && isWhole
        ? byPlace(lvalue)
        : new Name(dereference(pointer(address, type)), type);
  }

  private Name byPlace(Lvalue lvalue) {
    Place place = lvalue.place();
    Type declared =
        place.base() instanceof Place.Deref(Expr pointer)
                && pointer.type() instanceof Type.Pointer(Type target, _)
            ? target
            : Type.VOID;
    Type wanted = place.steps().isEmpty() ? place.type() : declared;
    Term base = baseOf(lvalue.pointer());
    SpecExpr expr;
    if (place.base() instanceof Place.Global global) {
      expr = global(global).expression();
    } else if (base.op().isUninterpreted()
        && !(of(base).type() instanceof Type.Pointer)
        && !Type.isScalar(of(base).type())) {
      expr = of(base).expression();
    } else {
      SpecExpr pointer = pointer(lvalue.pointer(), wanted);
      boolean indexes =
          !place.steps().isEmpty()
              && place.steps().getFirst() instanceof Place.Index index
              && index.length() < 0;
      expr = environment.isManaged() || indexes ? pointer : dereference(pointer);
    }
    int next = 0;
    for (Place.Step step : place.steps()) {
      if (step instanceof Place.Field field && field.owner().isEmpty() && field.bitOffset() < 0) {
        expr =
            new SpecExpr.Deref(
                new SpecExpr.Member(
                    expr instanceof SpecExpr.Deref(SpecExpr owner) && !environment.isManaged()
                        ? owner
                        : expr,
                    field.name()));
        isInformal |= !environment.isManaged();
      } else if (step instanceof Place.Field field) {
        isInformal |= field.name().contains("$");
        expr = field(expr, field.name());
      } else {
        expr = new SpecExpr.Index(expr, expressions.exact(lvalue.indices().get(next++)));
      }
    }
    return new Name(expr, place.type());
  }

  /** What a lambda or a local class has captured goes by the name that the source uses. */
  private static SpecExpr field(SpecExpr object, String name) {
    if (name.startsWith(CAPTURED)) {
      return new SpecExpr.Bound(name.substring(CAPTURED.length()));
    }
    if (object.equals(CLOSURE)) {
      return new SpecExpr.Bound(name.startsWith("this$") ? "this" : name);
    }
    return name.isEmpty() ? object : new SpecExpr.Field(object, name);
  }

  private @Nullable Name byType(Term address, int low, int bits) {
    Term base = baseOf(address);
    Term offset = Logic.minus(address, base);
    if (!offset.isConstant() || !base.op().isUninterpreted() || environment.isManaged()) {
      return null;
    }
    Name start = of(base);
    boolean points = start.type() instanceof Type.Pointer;
    Type target = start.type() instanceof Type.Pointer(Type some, _) ? some : start.type();
    long position = offset.value() * Byte.SIZE + low;
    long size = Type.sizeOf(target) * Byte.SIZE;
    Predicate<Type> isLeaf =
        type ->
            Type.isScalar(type)
                && (Type.sizeOf(type) * Byte.SIZE == bits || (bits == 1 && type.equals(Type.BOOL)));
    if (size <= 0 || (!points && Type.isScalar(target))) {
      return null;
    }
    long index = points && !(target instanceof Type.Aggregate) ? Math.floorDiv(position, size) : 0;
    SpecExpr element =
        !points
            ? start.expression()
            : index == 0
                ? dereference(start.expression())
                : new SpecExpr.Index(start.expression(), new SpecExpr.Literal(index));
    return within(element, target, position - index * size, isLeaf, bits, 0);
  }

  /** The part of a value that starts at a bit and is of a wanted type, or a bit-field that wide. */
  private @Nullable Name within(
      SpecExpr whole, Type type, long bit, Predicate<Type> isWanted, int width, int depth) {
    if (bit == 0 && isWanted.test(type)) {
      return new Name(whole, type);
    }
    if (bit < 0 || bit >= Type.sizeOf(type) * Byte.SIZE || depth > MAX_NESTING) {
      return null;
    }
    if (type instanceof Type.Array(Type element, _)) {
      long size = Type.sizeOf(element) * Byte.SIZE;
      return within(
          new SpecExpr.Index(whole, new SpecExpr.Literal(bit / size)),
          element,
          bit % size,
          isWanted,
          width,
          depth + 1);
    }
    for (Program.Member member :
        type instanceof Type.Aggregate ? environment.members(type) : List.<Program.Member>of()) {
      long start =
          member.steps().stream()
              .mapToLong(step -> step instanceof Place.Field field ? field.bitOffset() : 0)
              .sum();
      int bitWidth = member.steps().getLast() instanceof Place.Field field ? field.bitWidth() : 0;
      SpecExpr part = new SpecExpr.Field(whole, member.name());
      Name found =
          bitWidth == 0
              ? within(part, member.type(), bit - start, isWanted, width, depth + 1)
              : bit == start && bitWidth == width
                  ? new Name(
                      part,
                      member.type() instanceof Type.Int(_, boolean signed)
                          ? new Type.Int(width, signed)
                          : member.type())
                  : null;
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static SpecExpr dereference(SpecExpr pointer) {
    return switch (pointer) {
      case SpecExpr.AddressOf(SpecExpr lvalue) -> lvalue;
      case SpecExpr.Binary(BinaryOp op, SpecExpr array, SpecExpr index) when op == BinaryOp.ADD ->
          new SpecExpr.Index(array, index);
      default -> new SpecExpr.Deref(pointer);
    };
  }
}
