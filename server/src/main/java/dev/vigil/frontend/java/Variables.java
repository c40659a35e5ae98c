package dev.vigil.frontend.java;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.jdt.internal.compiler.lookup.Binding;
import org.eclipse.jdt.internal.compiler.lookup.LocalVariableBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/**
 * The registers of a function's locals and of {@code this}. What it takes from around it is loaded
 * once, on entry: from a field of the closure, or along the chain of enclosing instances.
 */
final class Variables {
  final ReferenceBinding owner;
  private final MemberLowering member;
  private final Symbols symbols;
  private final Emitter code;
  private final Type.@Nullable Instance lambda;
  private final IdentityHashMap<Binding, Variable> registers = new IdentityHashMap<>();
  private final Map<String, Variable> byName = new TreeMap<>();
  private final List<Instruction> prologue = new ArrayList<>();
  private final List<Variable> parameters = new ArrayList<>();
  private @Nullable Variable self;

  Variables(
      MemberLowering member, Emitter code, ReferenceBinding owner, Type.@Nullable Instance lambda) {
    this.member = member;
    this.symbols = member.symbols;
    this.code = code;
    this.owner = owner;
    this.lambda = lambda;
  }

  Variable receiver() {
    Type type = lambda == null ? symbols.type(owner) : Symbols.reference(lambda);
    self = code.markNeverNull(parameter(lambda == null ? "this" : "", type, null));
    return self;
  }

  Variable parameter(String name, Type type, @Nullable LocalVariableBinding binding) {
    Variable parameter = register(binding, code.body.variable(name, type));
    parameters.add(parameter);
    return parameter;
  }

  /** The same register each time, as a {@code finally} block is lowered more than once. */
  Variable declare(LocalVariableBinding local) {
    Variable known = registers.get(local);
    return known != null
        ? known
        : register(local, code.body.variable(new String(local.name), typeOf(local)));
  }

  private Variable register(@Nullable Binding binding, Variable variable) {
    if (binding != null) {
      registers.put(binding, variable);
      byName.put(variable.name(), variable);
    }
    return variable;
  }

  List<Variable> named(Set<String> names) {
    return byName.values().stream().filter(variable -> names.contains(variable.name())).toList();
  }

  /** Whether this is an instance method's own code. */
  boolean hasReceiver() {
    return self != null && lambda == null;
  }

  /** The object whose method this is, or the lambda. */
  Expr self() {
    return self != null ? self : code.unknownValue(symbols.type(owner), code.nameSpan);
  }

  /** A local, or for a class its {@code this}. */
  Variable get(Binding wanted) {
    if (wanted.equals(owner) && lambda == null && self != null) {
      return self;
    }
    Variable known = registers.get(wanted);
    return known != null ? known : register(wanted, fetch(wanted));
  }

  /** The innermost {@code this} that has the members of a type. */
  Variable thisFor(@Nullable TypeBinding type) {
    for (ReferenceBinding around = owner; around != null; around = around.enclosingType()) {
      if (type == null || around.erasure().equals(type.erasure())) {
        return get(around.erasure());
      }
    }
    return instanceOf(type, owner);
  }

  /** The innermost {@code this} that extends a class, looking outwards from the given one. */
  Variable instanceOf(@Nullable TypeBinding type, @Nullable ReferenceBinding from) {
    Type.Instance wanted = Symbols.classOf(symbols.type(type));
    for (ReferenceBinding around = from; around != null; around = around.enclosingType()) {
      if (Symbols.classOf(symbols.type(around)).isA(wanted)) {
        return get(around.erasure());
      }
    }
    return code.unknownValue(symbols.type(type), code.nameSpan);
  }

  private Variable fetch(Binding wanted) {
    Variable object = self;
    if (object != null && lambda != null) {
      return loadCapture(object, lambda, wanted);
    }
    ReferenceBinding type = owner;
    while (object != null && !type.equals(wanted) && isInnerMember(type)) {
      object = code.markNeverNull(load("", outerInstance(object, type)));
      type = (ReferenceBinding) type.enclosingType().erasure();
    }
    if (object != null && type.equals(wanted)) {
      return object;
    }
    if (object != null && type.isLocalType()) {
      return loadCapture(object, Symbols.classOf(symbols.type(type)), wanted);
    }
    Variable unknown = code.body.temporary(typeOf(wanted));
    prologue.add(new Instruction.Havoc(List.of(unknown), List.of(), false, code.nameSpan));
    return unknown;
  }

  private Variable loadCapture(Variable closure, Type.Instance type, Binding captured) {
    member.capture(type, captured);
    Place place = capture(closure, type, captured);
    return captured instanceof LocalVariableBinding local
        ? load(new String(local.name), place)
        : code.markNeverNull(load("", place));
  }

  private Variable load(String name, Place place) {
    Variable value = code.body.variable(name, place.type());
    prologue.add(new Instruction.Load(value, place, false, code.nameSpan));
    return value;
  }

  static boolean isInnerMember(ReferenceBinding type) {
    return type.isValidBinding() && type.isMemberType() && !type.isStatic() && !type.isInterface();
  }

  Place outerInstance(Expr object, ReferenceBinding inner) {
    return Emitter.field(
        object,
        Symbols.field(Symbols.classOf(symbols.type(inner)).name(), "this$0"),
        symbols.type(inner.enclosingType()));
  }

  Place capture(Expr closure, Type.Instance type, Binding captured) {
    String name =
        captured instanceof LocalVariableBinding local
            ? "val$" + new String(local.name)
            : "this$" + ((ReferenceBinding) captured).depth();
    return Emitter.field(closure, Symbols.field(type.name(), name), typeOf(captured));
  }

  private Type typeOf(Binding binding) {
    Type type =
        symbols.type(
            binding instanceof LocalVariableBinding local ? local.type : (TypeBinding) binding);
    return type.equals(Type.VOID) ? Symbols.UNKNOWN : type;
  }

  List<Variable> parameters() {
    return parameters;
  }

  List<Instruction> prologue() {
    return prologue;
  }
}
