package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.Location;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Builtin;
import dev.vigil.spec.SpecExpr.Cast;
import dev.vigil.spec.SpecExpr.Kind;
import dev.vigil.spec.SpecExpr.Literal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Translates one spec in UC-Crux's JSON into a contract with one behaviour. */
final class UcCruxReader {
  /** By the end of their names, after {@code I} and any {@code u} or {@code s}. */
  static final Map<String, BinaryOp> COMPARISONS =
      Map.of(
          "eq", BinaryOp.EQUAL,
          "ne", BinaryOp.NOT_EQUAL,
          "lt", BinaryOp.LESS,
          "le", BinaryOp.LESS_EQUAL,
          "gt", BinaryOp.GREATER,
          "ge", BinaryOp.GREATER_EQUAL);

  private record Subject(SpecExpr expr, Type type) {}

  private final Program program;
  private final Declaration function;
  private final UcCruxTypes types;
  private final List<String> names;
  private final List<SpecExpr> assumes = new ArrayList<>();
  private final List<SpecExpr> requires = new ArrayList<>();
  private final List<SpecExpr> ensures = new ArrayList<>();
  private final List<SpecExpr> assigns = new ArrayList<>();
  private boolean inPost;

  UcCruxReader(Program program, Declaration function) {
    this.program = program;
    this.function = function;
    this.types = new UcCruxTypes(program);
    this.names = ContractPrinter.namesOf(function);
  }

  Contract read(UcCruxNode spec, Location location) {
    UcCruxNode given = spec.get("Pre").get("ArgPreconds");
    List<UcCruxNode> shapes = given.list();
    if (shapes.size() < names.size()) {
      throw given.mistake(
          "it has " + names.size() + " parameters, but there are " + shapes.size() + " shapes");
    }
    for (Variable parameter : function.parameters()) {
      shape(shapes.get(parameter.index()), argument(parameter));
    }
    inPost = true;
    if (spec.has("Post")) {
      post(spec.get("Post"));
    }
    List<SpecExpr> written = List.copyOf(assigns);
    return new Contract(
        written,
        true,
        List.of(),
        List.of(
            new Contract.Behavior(
                List.copyOf(assumes),
                List.copyOf(requires),
                List.copyOf(ensures),
                written,
                List.of())),
        true,
        soundness(spec.get("PreSound")),
        soundness(spec.get("PostSound")),
        names,
        location);
  }

  private static Subject argument(Variable parameter) {
    return new Subject(new SpecExpr.Parameter(parameter.index()), parameter.type());
  }

  private static Soundness soundness(UcCruxNode word) {
    return Soundness.named(word.text())
        .orElseThrow(() -> word.mistake("expected Precise, Overapprox, Underapprox or Indefinite"));
  }

  private void post(UcCruxNode post) {
    for (UcCruxNode entry : post.get("ArgClobbers").list()) {
      List<UcCruxNode> pair = entry.tuple(2);
      int index = pair.getFirst().count();
      if (index >= names.size()) {
        throw pair.getFirst().mistake("it has no argument " + index + ", counting from 0");
      }
      switch (pair.getLast().tag()) {
        case "DoClobberArg" ->
            clobber(pair.getLast().contents(), argument(function.parameters().get(index)));
        case "DontClobberArg" -> {}
        default -> throw pair.getLast().mistake("expected DoClobberArg or DontClobberArg");
      }
    }
    UcCruxNode globals = post.get("GlobalClobbers");
    for (String name : globals.memberNames()) {
      Place global =
          program
              .globalNamed(name)
              .orElseThrow(() -> globals.get(name).mistake("there is no global '" + name + "'"));
      globalClobber(globals.get(name), new Subject(new SpecExpr.Global(name), global.type()));
    }
    result(post);
  }

  private void result(UcCruxNode post) {
    boolean isVoid = function.result() instanceof Type.Nothing;
    if (isVoid == post.has("ReturnValue")) {
      throw isVoid
          ? post.get("ReturnValue").mistake("it returns nothing")
          : post.mistake("it returns a value, but \"ReturnValue\" is missing");
    }
    if (!isVoid) {
      types.check(post.get("ReturnValue").get("Type"), function.result(), "its result");
      shape(
          post.get("ReturnValue").get("Value"),
          new Subject(new SpecExpr.Result(), function.result()));
    }
  }

  /** To LLVM a global is its address. The type says whether that or its value is meant. */
  private void globalClobber(UcCruxNode clobber, Subject global) {
    Type address = Typing.pointerTo(global.type());
    boolean meansAddress = types.matches(clobber.get("ValueType"), address);
    clobber(
        clobber,
        meansAddress ? new Subject(new SpecExpr.AddressOf(global.expr()), address) : global);
  }

  private void clobber(UcCruxNode clobber, Subject start) {
    UcCruxNode given = clobber.get("ValueType");
    Type type = types.resolve(given, start.type());
    if (!(type instanceof Type.Pointer && start.type() instanceof Type.Pointer)) {
      types.check(given, start.type(), text(start));
    }
    Subject viewed =
        type.equals(start.type()) ? start : new Subject(new Cast(type, start.expr()), type);
    UcCruxNode cursor = clobber.get("ValueCursor");
    Subject cell = element(follow(cursor, viewed), 0, cursor);
    assigns.add(new SpecExpr.AddressOf(cell.expr()));
    requires.add(new Builtin(Kind.VALID, new SpecExpr.AddressOf(cell.expr())));
    shape(clobber.get("Value"), cell);
  }

  private Subject follow(UcCruxNode cursor, Subject from) {
    String tag = cursor.tag();
    if (tag.equals("Here")) {
      return from;
    }
    List<UcCruxNode> parts = cursor.contents().tuple(tag.equals("Index") ? 3 : 2);
    int index = parts.getFirst().count();
    List<Subject> choices =
        switch (tag) {
          case "Dereference" -> List.of(element(from, index, cursor));
          case "Field" -> members(from).stream().skip(index).toList();
          case "Index" ->
              from.type() instanceof Type.Array(_, long length)
                      && index < length
                      && length == parts.get(1).count()
                  ? List.of(element(from, index, cursor))
                  : List.of();
          default -> throw cursor.mistake("expected Here, Dereference, Index or Field");
        };
    if (choices.isEmpty()) {
      throw cursor.mistake(describe(from) + ", which has no such part");
    }
    return follow(parts.getLast(), choices.getFirst());
  }

  private Subject element(Subject whole, int index, UcCruxNode at) {
    Type type = Typing.elementOf(whole.type());
    if (type == null || type instanceof Type.Code) {
      throw at.mistake(describe(whole) + ", and points to no data");
    }
    SpecExpr expr =
        index > 0 || whole.type() instanceof Type.Array
            ? new SpecExpr.Index(whole.expr(), new Literal(index))
            : whole.expr() instanceof SpecExpr.AddressOf(SpecExpr lvalue)
                ? lvalue
                : new SpecExpr.Deref(whole.expr());
    return new Subject(expr, type instanceof Type.Nothing ? Typing.BYTE : type);
  }

  private List<Subject> members(Subject struct) {
    return program.members(struct.type()).stream()
        .map(it -> new Subject(new SpecExpr.Field(struct.expr(), it.name()), it.type()))
        .toList();
  }

  private void shape(UcCruxNode shape, Subject subject) {
    String tag = shape.tag();
    Type type = subject.type();
    boolean fits =
        switch (tag) {
          case "Int" -> type instanceof Type.Int;
          case "Float" -> type instanceof Type.Floating;
          case "FuncPtr" -> type instanceof Type.Pointer(Type.Code _, _);
          case "OpaquePtr", "Ptr" ->
              type instanceof Type.Pointer(Type target, _) && !(target instanceof Type.Code);
          case "Array", "UnboundedArray" -> type instanceof Type.Array;
          case "Struct" -> type instanceof Type.Aggregate;
          default -> throw shape.mistake("'" + tag + "' is no shape");
        };
    if (!fits) {
      throw shape.mistake(describe(subject) + ", which the shape " + tag + " does not fit");
    }
    if (List.of("Int", "Float", "FuncPtr", "OpaquePtr").contains(tag)) {
      shape.contents().list().forEach(each -> constraint(each, subject, tag));
      return;
    }
    List<UcCruxNode> parts = shape.contents().tuple(2);
    if (tag.equals("Ptr")) {
      target(parts.getLast(), subject);
    } else {
      parts(parts.getLast(), subject);
    }
    parts.getFirst().list().forEach(each -> constraint(each, subject, tag));
  }

  private void parts(UcCruxNode list, Subject whole) {
    List<UcCruxNode> shapes = list.list();
    List<Subject> members = members(whole);
    long wanted = whole.type() instanceof Type.Array(_, long length) ? length : members.size();
    if (wanted != shapes.size() && (wanted > 0 || whole.type() instanceof Type.Aggregate)) {
      throw list.mistake(describe(whole) + ", with " + wanted + " parts, not " + shapes.size());
    }
    for (int i = 0; i < shapes.size(); i++) {
      shape(shapes.get(i), members.isEmpty() ? element(whole, i, list) : members.get(i));
    }
  }

  private void target(UcCruxNode target, Subject pointer) {
    String tag = target.tag();
    if (tag.equals("Unallocated")) {
      return;
    }
    if (!tag.equals("Allocated") && !tag.equals("Initialized")) {
      throw target.mistake("expected Unallocated, Allocated or Initialized");
    }
    List<UcCruxNode> shapes = tag.equals("Allocated") ? List.of() : target.contents().list();
    long count = tag.equals("Allocated") ? target.contents().count() : shapes.size();
    SpecExpr block =
        count == 1
            ? pointer.expr()
            : new SpecExpr.Range(pointer.expr(), Literal.FALSE, new Literal(count - 1));
    if (!inPost) {
      assumes.add(Marks.notNull(pointer.expr()));
      requires.add(new Builtin(shapes.isEmpty() ? Kind.VALID : Kind.INITIALIZED, block));
    } else if (shapes.isEmpty()) {
      long size = Math.max(1, Type.sizeOf(element(pointer, 0, target).type()));
      ensures.add(new Builtin(Kind.ALLOCATED, pointer.expr(), new Literal(count * size)));
    } else {
      ensures.add(new Builtin(Kind.VALID, block));
      ensures.add(new Builtin(Kind.FREEABLE, pointer.expr()));
    }
    for (int i = 0; i < shapes.size(); i++) {
      shape(shapes.get(i), element(pointer, i, target));
    }
  }

  private void constraint(UcCruxNode constraint, Subject subject, String shape) {
    SpecExpr condition;
    if (constraint.tag().equals("Aligned") && shape.equals("Ptr")) {
      int exponent = constraint.contents().count();
      if (exponent >= Long.SIZE - 1) {
        throw constraint.mistake("no address is aligned to 2^" + exponent);
      }
      SpecExpr address = new Cast(Numbers.UNSIGNED_LONG, subject.expr());
      SpecExpr low = new Binary(BinaryOp.AND, address, new Literal((1L << exponent) - 1));
      condition = new Binary(BinaryOp.EQUAL, low, Literal.FALSE);
    } else if (constraint.tag().equals("BVCmp") && subject.type() instanceof Type.Int type) {
      condition = comparison(constraint.contents().tuple(3), subject, type);
    } else {
      throw constraint.mistake("'" + constraint.tag() + "' is no constraint on the shape " + shape);
    }
    (inPost ? ensures : assumes).add(condition);
  }

  private SpecExpr comparison(List<UcCruxNode> parts, Subject subject, Type.Int type) {
    String name = parts.getFirst().text();
    BinaryOp op =
        name.matches("I(eq|ne|[us][lg][te])")
            ? COMPARISONS.get(name.substring(name.length() - 2))
            : null;
    if (op == null) {
      throw parts.getFirst().mistake("'" + name + "' is no comparison");
    }
    int bits = parts.get(1).count();
    if (bits != type.bits() && bits != Math.max(type.bits(), Byte.SIZE)) {
      throw parts.get(1).mistake(text(subject) + " has " + type.bits() + " bits, not " + bits);
    }
    BigInteger value = parts.getLast().natural();
    if (value.bitLength() > Math.min(bits, Long.SIZE)) {
      throw parts.getLast().mistake(value + " does not fit in " + bits + " bits");
    }
    boolean signed = name.length() == "Ieq".length() ? type.signed() : name.startsWith("Is");
    if (signed && value.testBit(bits - 1)) {
      value = value.subtract(BigInteger.ONE.shiftLeft(bits));
    }
    SpecExpr left =
        signed == type.signed()
            ? subject.expr()
            : new Cast(new Type.Int(bits, signed), subject.expr());
    return new Binary(op, left, Numbers.of(value));
  }

  private String text(Subject subject) {
    return "'" + SpecPrinter.print(subject.expr(), Notation.ACSL, names) + "'";
  }

  private String describe(Subject subject) {
    return text(subject) + " has type '" + types.name(subject.type()) + "'";
  }
}
