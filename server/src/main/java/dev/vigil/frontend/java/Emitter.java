package dev.vigil.frontend.java;

import dev.vigil.frontend.Anchors;
import dev.vigil.ir.BodyBuilder;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Origin;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Span;
import dev.vigil.ir.Terminator;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.source.SourceText;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jdt.internal.compiler.ast.ASTNode;
import org.jspecify.annotations.Nullable;

/** Writes the instructions of one function. Knows Java's run-time tests, but no syntax. */
final class Emitter {
  static final Expr TRUE = new Expr.Constant(1, Type.BOOL);
  static final Expr FALSE = new Expr.Constant(0, Type.BOOL);

  /** The result of a call of a void method. */
  static final Expr NOTHING = new Expr.Constant(0, Type.VOID);

  final BodyBuilder body = new BodyBuilder();
  final Origin origin;
  final Span nameSpan;
  final Anchors anchors;
  private final Symbols symbols;
  private final SourceText text;
  private final int start;
  private final BitSet neverNull = new BitSet();
  private @Nullable Expr tested;

  /** The offsets are those of the function's name, the end inclusive as everywhere in JDT. */
  Emitter(Symbols symbols, SourceFile file, int start, int end) {
    this.symbols = symbols;
    this.text = file.text;
    this.start = start;
    origin = new Origin(file.path.toString(), text.lineAt(start));
    nameSpan = between(start, end);
    anchors =
        new Anchors(
            file.annotations().stream().filter(comment -> comment.start() > start).toList(),
            body.variables(),
            at -> between(at, at),
            body::emit);
  }

  Span span(ASTNode node) {
    return span(node.sourceStart, node.sourceEnd);
  }

  /** Code that the compiler supplied has no position, and takes that of the name. */
  Span span(int from, int to) {
    return from < start ? nameSpan : between(from, to);
  }

  private Span between(int from, int to) {
    int end = Math.max(from, to) + 1;
    return new Span(
        text.lineAt(from) - origin.line(),
        text.columnAt(from),
        text.lineAt(end) - origin.line(),
        text.columnAt(end));
  }

  static Expr integer(int value) {
    return new Expr.Constant(value, Type.INT);
  }

  static Expr binary(Expr.BinaryOp op, Expr left, Expr right) {
    return new Expr.Binary(op, left, right, Expr.Overflow.WRAPS);
  }

  static Expr isNotNull(Expr reference) {
    return binary(Expr.BinaryOp.NOT_EQUAL, reference, new Expr.Constant(0, reference.type()));
  }

  static Place field(Expr object, Place.Field field, Type type) {
    return new Place(new Place.Deref(object), List.of(field), type);
  }

  static Place element(Expr array, Expr index, Type type) {
    return new Place(new Place.Deref(array), List.of(new Place.Index(index, -1)), type);
  }

  void emit(Instruction instruction) {
    body.emit(instruction);
  }

  void assign(Variable target, Expr value, Span span) {
    emit(new Instruction.Assign(target, value, span));
  }

  void store(Place place, Expr value, Span span) {
    emit(new Instruction.Store(place, value, span));
  }

  Variable load(Place place, Span span) {
    Variable value = body.temporary(place.type());
    emit(new Instruction.Load(value, place, false, span));
    return value;
  }

  /** The value as it is now, whatever is assigned later. */
  Expr pin(Expr value, Span span) {
    if (value instanceof Expr.Constant
        || (value instanceof Variable variable && variable.isTemporary())
        || isNeverNull(value)) {
      return value;
    }
    Variable copy = body.temporary(value.type());
    assign(copy, value, span);
    return copy;
  }

  /** For a variable that is assigned once. */
  Variable markNeverNull(Variable variable) {
    neverNull.set(variable.index());
    return variable;
  }

  void knowingNotNull(Expr reference, Runnable lower) {
    tested = reference;
    lower.run();
    tested = null;
  }

  boolean isNeverNull(Expr value) {
    return value instanceof Expr.Text
        || value.equals(tested)
        || (value instanceof Variable variable && neverNull.get(variable.index()));
  }

  void checkNotNull(Expr reference, Span span) {
    if (!isNeverNull(reference) && reference.type() instanceof Type.Pointer) {
      check(Instruction.CheckKind.NOT_NULL, isNotNull(reference), span);
    }
  }

  void check(Instruction.CheckKind kind, Expr condition, Span span) {
    String thrown =
        switch (kind) {
          case NOT_NULL -> "java.lang.NullPointerException";
          case IN_BOUNDS -> "java.lang.ArrayIndexOutOfBoundsException";
          case NONZERO_DIVISOR -> "java.lang.ArithmeticException";
          case CAST -> "java.lang.ClassCastException";
          case ARRAY_SIZE -> "java.lang.NegativeArraySizeException";
          case ASSERTION -> "java.lang.AssertionError";
        };
    emit(new Instruction.Check(kind, condition, Symbols.classOf(symbols.jdkType(thrown)), span));
  }

  Variable allocate(Type.Instance type, Span span) {
    return allocate(Symbols.reference(type), type, null, span);
  }

  Variable allocateArray(Type element, Expr length, Span span) {
    return allocate(Symbols.arrayOf(element), element, length, span);
  }

  private Variable allocate(Type reference, Type type, @Nullable Expr count, Span span) {
    Variable object = markNeverNull(body.temporary(reference));
    emit(new Instruction.Allocate(object, type, count, Instruction.Storage.MANAGED, span));
    return object;
  }

  Variable arrayOf(Type element, List<Expr> values, Span span) {
    Variable array = allocateArray(element, integer(values.size()), span);
    for (int i = 0; i < values.size(); i++) {
      store(element(array, integer(i), element), values.get(i), span);
    }
    return array;
  }

  Expr call(Callee callee, List<Expr> arguments, Type result, Span span) {
    Variable target = result.equals(Type.VOID) ? null : body.temporary(result);
    emit(new Instruction.Call(target, callee, List.copyOf(arguments), span));
    return target == null ? NOTHING : target;
  }

  Expr call(Signature function, List<Expr> arguments, Type result, Span span) {
    return call(new Callee.Direct(function), arguments, result, span);
  }

  /** A call of code that did not resolve, which may keep whatever it is given. */
  Expr unknownCall(String name, List<String> specNames, List<Expr> given, Type result, Span span) {
    List<Expr> arguments = given.stream().filter(value -> !value.equals(NOTHING)).toList();
    List<Type> parameters = arguments.stream().map(Expr::type).toList();
    String symbol = Signature.UNRESOLVED + name;
    return call(
        new Signature(symbol, name, specNames, parameters, List.of()), arguments, result, span);
  }

  Variable unknownValue(Type type, Span span) {
    Variable value = body.temporary(type.equals(Type.VOID) ? Symbols.UNKNOWN : type);
    emit(new Instruction.Havoc(List.of(value), List.of(), false, span));
    return value;
  }

  /** Goes on only if the condition holds, and otherwise to the given block. */
  void require(Expr condition, int otherwise, Span span) {
    int next = body.newBlock();
    body.end(new Terminator.Branch(condition, next, otherwise, span));
    body.enter(next);
  }

  /** Runs {@code step} for each index from 0 up to {@code count}. */
  void repeat(Expr count, Span span, Consumer<Variable> step) {
    Variable index = body.temporary(Type.INT);
    int head = body.newBlock();
    int done = body.newBlock();
    assign(index, integer(0), span);
    body.enter(head);
    require(binary(Expr.BinaryOp.LESS, index, count), done, span);
    step.accept(index);
    assign(index, binary(Expr.BinaryOp.ADD, index, integer(1)), span);
    body.jump(head);
    body.enter(done);
  }
}
