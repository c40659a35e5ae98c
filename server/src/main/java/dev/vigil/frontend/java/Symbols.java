package dev.vigil.frontend.java;

import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.eclipse.jdt.internal.compiler.lookup.ArrayBinding;
import org.eclipse.jdt.internal.compiler.lookup.FieldBinding;
import org.eclipse.jdt.internal.compiler.lookup.LocalTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.LookupEnvironment;
import org.eclipse.jdt.internal.compiler.lookup.MethodBinding;
import org.eclipse.jdt.internal.compiler.lookup.ReferenceBinding;
import org.eclipse.jdt.internal.compiler.lookup.SourceTypeBinding;
import org.eclipse.jdt.internal.compiler.lookup.TagBits;
import org.eclipse.jdt.internal.compiler.lookup.TypeBinding;
import org.jspecify.annotations.Nullable;

/**
 * The IR's names, types and signatures for bindings. A method is {@code pkg.Outer.Inner.m(int)},
 * and a class or lambda in it is that followed by {@code $} and a number.
 */
final class Symbols {
  static final String UNRESOLVED = "?";
  private static final String OBJECT = "java.lang.Object";

  /** The type of a value whose type did not resolve. */
  static final Type.Pointer UNKNOWN = reference(new Type.Instance(UNRESOLVED, Set.of(UNRESOLVED)));

  private record CallKey(String symbol, String receiver, List<Type.Instance> exceptions) {}

  final LookupEnvironment environment;
  private final SourceIndex index;
  private final IdentityHashMap<TypeBinding, String> names = new IdentityHashMap<>();
  private final IdentityHashMap<TypeBinding, Type.Pointer> references = new IdentityHashMap<>();
  private final IdentityHashMap<MethodBinding, String> methods = new IdentityHashMap<>();
  private final Map<CallKey, Signature> signatures = new HashMap<>();
  private final Map<String, ReferenceBinding> wellKnown = new HashMap<>();
  private IntFunction<String> localNames = offset -> UNRESOLVED;

  Symbols(LookupEnvironment environment, SourceIndex index) {
    this.environment = environment;
    this.index = index;
  }

  static Type.Pointer reference(Type target) {
    return new Type.Pointer(target, 64);
  }

  static Type.Pointer arrayOf(Type element) {
    return reference(new Type.Array(element, -1));
  }

  /** The class that a reference points to, which for an array is unknown. */
  static Type.Instance classOf(Type reference) {
    return reference instanceof Type.Pointer(Type.Instance instance, _)
        ? instance
        : (Type.Instance) UNKNOWN.target();
  }

  static boolean isUnknown(Type type) {
    return type instanceof Type.Pointer(Type.Instance instance, _)
        && instance.name().equals(UNRESOLVED);
  }

  /** Whether it, or something that it extends, did not resolve. */
  static boolean isIncomplete(Type.Instance type) {
    return type.supertypes().contains(UNRESOLVED);
  }

  /** Names the local classes met from now on, by their offsets. */
  void nameLocalClassesWith(IntFunction<String> namer) {
    localNames = namer;
  }

  ReferenceBinding jdk(String name) {
    return wellKnown.computeIfAbsent(
        name, _ -> environment.getResolvedType(Jdt.compound(name), null));
  }

  Type jdkType(String name) {
    return type(jdk(name));
  }

  Type type(@Nullable TypeBinding binding) {
    if (binding == null || binding.isPolyType()) {
      return UNKNOWN;
    }
    if (binding instanceof ArrayBinding array) {
      return arrayOf(type(array.elementsType()));
    }
    if (binding.isBaseType()) {
      Primitive primitive = Primitive.withId(binding.id);
      return primitive != null
          ? primitive.type
          : binding.equals(TypeBinding.VOID) ? Type.VOID : jdkType(OBJECT);
    }
    if (!binding.isValidBinding()) {
      return UNKNOWN;
    }
    TypeBinding erased = erase(binding);
    if (!(erased instanceof ReferenceBinding declared) || !declared.isValidBinding()) {
      return erased.isArrayType() ? type(erased) : UNKNOWN;
    }
    Type.Pointer known = references.get(declared);
    if (known == null) {
      known = reference(subclass(name(declared), declared));
      references.put(declared, known);
    }
    return known;
  }

  static TypeBinding erase(TypeBinding binding) {
    TypeBinding erased = binding.erasure();
    return erased.isIntersectionType18() ? erase(erased.getIntersectingTypes()[0]) : erased;
  }

  /** A class that is all that {@code base} is. */
  Type.Instance subclass(String name, ReferenceBinding base) {
    Set<String> all = new LinkedHashSet<>(List.of(name));
    for (ReferenceBinding supertype : supertypes(base)) {
      if (!supertype.isValidBinding()
          || (supertype.erasure().tagBits & TagBits.HierarchyHasProblems) != 0) {
        all.add(UNRESOLVED);
      }
      if (supertype.isValidBinding() && !supertype.isIntersectionType18()) {
        all.add(name((ReferenceBinding) supertype.erasure()));
      }
    }
    return new Type.Instance(name, Collections.unmodifiableSet(all));
  }

  /** A type and all its supertypes with their type arguments, each before its own supertypes. */
  static List<ReferenceBinding> supertypes(ReferenceBinding type) {
    SequencedSet<ReferenceBinding> postOrder = new LinkedHashSet<>();
    addSupertypes(type, Collections.newSetFromMap(new IdentityHashMap<>()), postOrder);
    return List.copyOf(postOrder.reversed());
  }

  private static void addSupertypes(
      @Nullable ReferenceBinding type, Set<TypeBinding> seen, Set<ReferenceBinding> postOrder) {
    if (type == null || !seen.add(type.isIntersectionType18() ? type : type.erasure())) {
      return;
    }
    if (type.isValidBinding()) {
      for (ReferenceBinding other : Jdt.list(type.superInterfaces()).reversed()) {
        addSupertypes(other, seen, postOrder);
      }
      addSupertypes(type.superclass(), seen, postOrder);
    }
    postOrder.add(type);
  }

  String name(ReferenceBinding erased) {
    String name = names.get(erased);
    if (name == null) {
      name = makeName(erased);
      names.put(erased, name);
    }
    return name;
  }

  private String makeName(ReferenceBinding type) {
    if (type instanceof LocalTypeBinding local && !local.isMemberType()) {
      return localNames.apply(local.sourceStart);
    }
    if (type.isValidBinding() && type.enclosingType() != null) {
      return name((ReferenceBinding) type.enclosingType().erasure())
          + "."
          + new String(type.sourceName());
    }
    String name = Jdt.dotted(type.compoundName);
    return type instanceof SourceTypeBinding
        ? index.uniqueName(name, Path.of(new String(type.getFileName())))
        : name;
  }

  /** {@code Outer.Inner}, as findings name a class. */
  static String shortName(ReferenceBinding type) {
    String own = new String(type.sourceName());
    return type.enclosingType() == null ? own : shortName(type.enclosingType()) + "." + own;
  }

  String symbol(MethodBinding binding) {
    MethodBinding method = binding.original();
    String symbol = methods.get(method);
    if (symbol == null) {
      String prefix = ownerName(method.declaringClass) + "." + new String(method.selector);
      StringJoiner joined = new StringJoiner(",", prefix + "(", ")");
      for (TypeBinding parameter : method.parameters) {
        joined.add(describe(parameter));
      }
      symbol = joined.toString();
      methods.put(method, symbol);
    }
    return symbol;
  }

  private String ownerName(ReferenceBinding owner) {
    return name((ReferenceBinding) erase(owner));
  }

  private String describe(TypeBinding type) {
    TypeBinding erased = erase(type);
    if (erased instanceof ArrayBinding array) {
      return describe(array.elementsType()) + "[]";
    }
    return erased instanceof ReferenceBinding declared && declared.isValidBinding()
        ? name(declared)
        : new String(erased.sourceName());
  }

  /** A method as it is called on a value of the given static type. */
  Signature signature(MethodBinding method, @Nullable TypeBinding receiver) {
    Type owner = type(method.declaringClass);
    Type seen = type(receiver);
    Type self = !method.isConstructor() && classOf(seen).isA(classOf(owner)) ? seen : owner;
    List<Type.Instance> exceptions =
        Arrays.stream(method.thrownExceptions)
            .map(thrown -> classOf(type(thrown)))
            .filter(thrown -> !isIncomplete(thrown))
            .toList();
    CallKey key = new CallKey(symbol(method), classOf(self).name(), exceptions);
    Signature known = signatures.get(key);
    if (known != null) {
      return known;
    }
    List<Type> parameters = new ArrayList<>();
    if (!method.isStatic()) {
      parameters.add(self);
    }
    for (TypeBinding parameter : method.original().parameters) {
      parameters.add(type(parameter));
    }
    String selector = method.isConstructor() ? "new" : new String(method.selector);
    Signature signature =
        new Signature(
            key.symbol(),
            method.isConstructor() ? "new " + constructedName(method.declaringClass) : selector,
            specNames(classOf(self), selector),
            List.copyOf(parameters),
            exceptions);
    // An edit can change what a local class's name stands for.
    if (!key.receiver().contains("(")) {
      signatures.put(key, signature);
    }
    return signature;
  }

  private static String constructedName(ReferenceBinding type) {
    ReferenceBinding named =
        !type.isAnonymousType()
            ? type
            : type.superInterfaces().length > 0 ? type.superInterfaces()[0] : type.superclass();
    return new String(named.sourceName());
  }

  static List<String> specNames(Type.Instance receiver, String selector) {
    return receiver.supertypes().stream()
        .filter(name -> !name.equals(UNRESOLVED))
        .map(name -> SourceIndex.withoutRank(name) + "." + selector)
        .toList();
  }

  /** The function that runs a class's static, or else instance, initialisers. */
  Signature initializer(ReferenceBinding type, boolean isStatic) {
    String name = isStatic ? "<clinit>" : "<fields>";
    return new Signature(
        name(type) + "." + name + "()",
        "the initialisers of " + constructedName(type),
        List.of(),
        isStatic ? List.of() : List.of(type(type)),
        List.of());
  }

  /** An operation of the language that has no method of its own. */
  static Signature intrinsic(String owner, String name, List<Type> parameters) {
    String qualified = owner + "." + name;
    return new Signature(qualified, name, List.of(qualified), parameters, List.of());
  }

  Place.Field field(FieldBinding field) {
    return field(ownerName(field.declaringClass), new String(field.name));
  }

  static Place.Field field(String owner, String name) {
    return new Place.Field(owner, name, -1, 0);
  }

  Place global(FieldBinding field) {
    String name = new String(field.name);
    Linkage linkage = field.isPrivate() ? Linkage.INTERNAL : Linkage.EXTERNAL;
    return new Place(
        new Place.Global(ownerName(field.declaringClass) + "." + name, name, linkage),
        List.of(),
        type(field.type));
  }

  /** The place that holds the {@code Class} object of a type. */
  Place classLiteral(TypeBinding type) {
    String name = new String(erase(type).sourceName()) + ".class";
    return new Place(
        new Place.Global(describe(type) + ".class", name, Linkage.EXTERNAL),
        List.of(),
        jdkType("java.lang.Class"));
  }

  /** The most specific method of that name that takes such arguments. */
  @Nullable MethodBinding method(@Nullable TypeBinding owner, String name, TypeBinding... taking) {
    if (!(owner instanceof ReferenceBinding type) || !type.isValidBinding()) {
      return null;
    }
    List<ReferenceBinding> bounds = new ArrayList<>(supertypes(type));
    if (erase(type) instanceof ReferenceBinding erased && !erased.equals(type)) {
      bounds.addAll(supertypes(erased));
    }
    for (ReferenceBinding supertype : bounds) {
      if (supertype.isValidBinding() && !supertype.isTypeVariable()) {
        for (MethodBinding method : supertype.getMethods(name.toCharArray())) {
          if (Arrays.equals(method.parameters, taking) && !method.isBridge()) {
            return method;
          }
        }
      }
    }
    return null;
  }
}
