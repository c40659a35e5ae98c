package dev.vigil.frontend.c;

import dev.vigil.ir.Body;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Declares the variables of a function and says where each lives. */
final class Locals {
  private final Lowering lowering;
  private final Set<Decl> inMemory;
  private final Map<Decl, Place> places = new HashMap<>();
  private final Map<Integer, Decl> registers = new HashMap<>();

  /** The lengths of variable-length arrays, by the address of their expression. */
  private final Map<Long, Expr> lengths = new HashMap<>();

  Locals(Lowering lowering, Set<Decl> inMemory) {
    this.lowering = lowering;
    this.inMemory = inMemory;
  }

  /** Where a variable of any storage class is. A local comes to be when it is first named. */
  Place variable(Decl decl) {
    Place place = places.get(decl);
    if (place == null) {
      Declarations declarations = lowering.tree.declarations();
      Type type = lowering.tree.types().of(decl.type()).ir();
      if (decl.kind() != Decl.Kind.PARAMETER && declarations.hasLinkage(decl)) {
        place = new Place(declarations.global(decl), List.of(), type);
      } else if (decl.kind() == Decl.Kind.PARAMETER || declarations.isAutomatic(decl)) {
        place = automatic(decl);
      } else {
        place = staticLocal(decl, type);
      }
      places.put(decl, place);
    }
    return place;
  }

  boolean isRegister(Place place) {
    return place.base() instanceof Place.Local(Variable variable)
        && place.steps().isEmpty()
        && registers.containsKey(variable.index());
  }

  /** Notes that the address of a place is needed, which a register does not have. */
  void expose(Place place) {
    if (place.base() instanceof Place.Local(Variable variable)) {
      lowering.lifetimes.expose(variable);
      Decl register = registers.get(variable.index());
      if (register != null) {
        inMemory.add(register);
      }
    }
  }

  void declare(Decl decl, Node statement) {
    if (!lowering.flow.isReachable() && !decl.hasAttributes()) {
      return;
    }
    Declarations declarations = lowering.tree.declarations();
    if (decl.kind() == Decl.Kind.TYPEDEF) {
      fixLengths(lowering.tree.types().named(decl));
    }
    if (decl.kind() != Decl.Kind.VARIABLE || !declarations.isAutomatic(decl)) {
      return;
    }
    Decl cleanup = null;
    for (Decl.Attribute attribute : declarations.attributes(decl)) {
      cleanup = attribute.isCleanup() ? attribute.cleanupFunction() : cleanup;
    }
    if (cleanup != null) {
      inMemory.add(decl);
    }
    if (lowering.flow.isReachable()) {
      start(decl, statement);
    }
    if (cleanup != null) {
      lowering.jumps.cleanUpWith(cleanup, decl);
    }
  }

  private void start(Decl decl, Node statement) {
    CType type = lowering.tree.types().of(decl.type());
    fixLengths(type);
    Place place = places.computeIfAbsent(decl, this::automatic);
    if (place.base() instanceof Place.Deref(Variable pointer)) {
      CType element = type;
      while (element.hasVariableSize()) {
        element = element.element();
      }
      lowering.flow.emit(
          new Instruction.Allocate(
              pointer,
              element.ir(),
              elementCount(type),
              Instruction.Storage.STACK,
              lowering.span(statement)));
      lowering.lifetimes.begin(pointer);
      lowering.lifetimes.expose(pointer);
      return;
    }
    if (place.base() instanceof Place.Local(Variable variable) && !isRegister(place)) {
      lowering.lifetimes.begin(variable);
    }
    Node initializer = lowering.tree.declarations().initializer(decl);
    if (initializer != null && !isSelfReference(initializer, decl)) {
      lowering.initializers.initialize(place, initializer, statement);
    } else if (place.base() instanceof Place.Local(Variable variable)) {
      Span span = lowering.text.token(decl.location());
      lowering.flow.emit(new Instruction.Declare(variable, span));
    }
  }

  /** {@code int x = x;} is how gcc is told not to warn that {@code x} is uninitialised. */
  private static boolean isSelfReference(Node initializer, Decl decl) {
    Node value = initializer.written();
    return value.syntax() == Syntax.REFERENCE && value.declaration().equals(decl);
  }

  private Place automatic(Decl decl) {
    CType type = lowering.tree.types().of(decl.type());
    if (type.hasVariableSize()) {
      Variable pointer = lowering.flow.variable(name(decl), lowering.places.pointerTo(type.ir()));
      return Place.at(pointer, type.ir());
    }
    Variable variable =
        Initializers.isReadOnly(decl) && (inMemory.contains(decl) || !Type.isScalar(type.ir()))
            ? lowering.flow.constant(name(decl), type.ir())
            : lowering.flow.variable(name(decl), type.ir());
    if (Type.isScalar(type.ir()) && !decl.type().isVolatile() && !inMemory.contains(decl)) {
      registers.put(variable.index(), decl);
    }
    return Place.of(variable);
  }

  private Place staticLocal(Decl decl, Type type) {
    FunctionFacts facts = lowering.facts;
    Place.Global global = facts.staticLocals.get(decl);
    if (global == null) {
      String name = name(decl);
      String symbol = name + "#" + facts.staticLocals.size() + "#" + facts.symbol;
      global = new Place.Global(symbol, name, Linkage.INTERNAL);
      facts.staticLocals.put(decl, global);
      // Not left until asked for: it can name labels, and must outlive this parse of the function.
      Body code = Initializers.ofStatic(lowering.tree, decl, global, lowering.text, facts);
      facts.statics.add(
          new GlobalDefinition(
              global,
              Initializers.storage(lowering.tree, decl),
              Initializers.isReadOnly(decl),
              () -> code));
    }
    return new Place(global, List.of(), type);
  }

  /** Macros number their variables by {@code __COUNTER__}, which depends on all the code above. */
  private String name(Decl decl) {
    String name = decl.name();
    boolean numbered =
        decl.location() < 0
            && name.chars().anyMatch(Character::isDigit)
            && !lowering.text.mentions(name);
    return numbered ? name.replaceAll("\\d", "") : name;
  }

  /** Evaluates the lengths in a type that is being declared, as later assignments leave them be. */
  void fixLengths(CType type) {
    for (CType part = type; part != null; part = part.inner()) {
      if (part.form() == CType.Form.VARIABLE_ARRAY) {
        length(part);
      }
    }
  }

  /** The size of a type in bytes, as a {@link Type#LONG}. */
  Expr size(CType type) {
    return type.hasVariableSize()
        ? Values.wrapping(BinaryOp.MULTIPLY, length(type), size(type.element()))
        : Values.constant(Type.sizeOf(type.ir()), Type.LONG);
  }

  private Expr elementCount(CType type) {
    return type.hasVariableSize()
        ? Values.wrapping(BinaryOp.MULTIPLY, length(type), elementCount(type.element()))
        : Values.constant(1, Type.LONG);
  }

  private Expr length(CType array) {
    long address = array.form() == CType.Form.VARIABLE_ARRAY ? array.clang().lengthExpression() : 0;
    if (address == 0) {
      return Values.constant(((Type.Array) array.ir()).length(), Type.LONG);
    }
    Expr length = lengths.get(address);
    if (length == null) {
      Node expression = Node.at(address);
      length =
          lowering.expressions.snapshot(
              lowering.expressions.valueAs(expression, Type.LONG), expression);
      lengths.put(address, length);
    }
    return length;
  }
}
