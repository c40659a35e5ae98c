package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests of classes that the JVM makes where the source shows no cast. */
final class Casts {
  private static final String GENERICS =
      "no unchecked cast has left a generic value of another class";
  private static final Pattern PLAIN_METHODS =
      Pattern.compile(
          "java\\.lang\\.(String\\w*|Object|Integer|Long|Short|Byte|Character|Boolean|Double|Float|System)\\.");
  private static final Pattern STORING =
      Pattern.compile(
          "java\\.(lang\\.System\\.arraycopy|util\\.(Arrays\\.(fill|copyOf\\w*)|Collection\\.toArray))");
  private static final Set<String> FINAL_CLASSES =
      Stream.of(
              "String",
              "Integer",
              "Long",
              "Short",
              "Byte",
              "Character",
              "Boolean",
              "Double",
              "Float")
          .map(name -> "java.lang." + name)
          .collect(Collectors.toUnmodifiableSet());
  private static final Set<String> ARRAY_SUPERTYPES =
      Set.of("java.lang.Object", "java.lang.Cloneable", "java.io.Serializable");
  private static final Type.Instance STORE_FAILURE =
      new Type.Instance(
          "java.lang.ArrayStoreException",
          Set.of(
              "java.lang.ArrayStoreException",
              "java.lang.RuntimeException",
              "java.lang.Exception",
              "java.lang.Throwable",
              "java.lang.Object"));

  private final Run run;

  Casts(Run run) {
    this.run = run;
  }

  /** After an unchecked cast a value can be of another class, and a cast that javac hides fails. */
  void checkDeclaredClass(State state, Type declared, Term value) {
    if (!run.environment.isManaged()
        || !(declared instanceof Type.Pointer(Type wanted, _))
        || !value.op().isUninterpreted()) {
      return;
    }
    Type known = classOf(value);
    if (known == null
        || isAssignable(known, wanted)
        || run.decide(
                state,
                Logic.or(Logic.isZero(value), run.evaluator.instanceOf(state, value, wanted)))
            .equals(Term.TRUE)) {
      return;
    }
    if (Logic.isObject(value)
        || (known instanceof Type.Instance named && FINAL_CLASSES.contains(named.name()))) {
      run.checks.giveUp(
          state, Term.TRUE, () -> nameOf(known) + " may be cast to " + nameOf(wanted));
    } else {
      run.record.assumptions.add(GENERICS);
    }
  }

  private Type classOf(Argument argument) {
    Type known = classOf(argument.value());
    return known == null && argument.type() instanceof Type.Pointer(Type declared, _)
        ? declared
        : Objects.requireNonNullElse(known, Type.VOID);
  }

  /** The class that a reference is known to have at least; null if only its place tells. */
  private @Nullable Type classOf(Term reference) {
    if (Logic.isObject(reference)) {
      Type type = run.objects.of(reference).type;
      return type instanceof Type.Instance || type instanceof Type.Array ? type : null;
    }
    Unknown input = run.unknowns.describe(reference);
    return input != null
            && input.type() instanceof Type.Pointer(Type type, _)
            && !type.equals(Type.VOID)
        ? type
        : null;
  }

  private static boolean isAssignable(Type actual, Type wanted) {
    return switch (wanted) {
      case Type.Instance named ->
          actual instanceof Type.Instance some
              ? some.isA(named)
              : ARRAY_SUPERTYPES.contains(named.name());
      case Type.Array(Type.Pointer(Type element, _), _) ->
          actual instanceof Type.Array(Type.Pointer(Type own, _), _) && isAssignable(own, element);
      case Type.Array(Type element, _) ->
          actual instanceof Type.Array(Type own, _) && own.equals(element);
      default -> true;
    };
  }

  private static String nameOf(Type type) {
    return type instanceof Type.Instance named ? named.name() : "an array";
  }

  /**
   * A library's generic method gives whatever it was given, under the class that the call names.
   */
  void noteResult(Calls.Call call) {
    if (run.environment.isManaged()
        && call.result() instanceof Type.Pointer(Type.Instance named, _)
        && !named.name().equals("java.lang.Object")
        && call.callee().specNames().stream()
            .limit(1)
            .noneMatch(name -> PLAIN_METHODS.matcher(name).lookingAt())) {
      run.record.assumptions.add(GENERICS);
    }
  }

  /** Specs cannot speak of an array's class. */
  void noteStores(Calls.Call call) {
    if (!run.environment.isManaged()
        || call.callee().specNames().stream().noneMatch(STORING.asMatchPredicate())) {
      return;
    }
    List<Type> given =
        call.arguments().stream()
            .filter(argument -> argument.type() instanceof Type.Pointer)
            .map(this::classOf)
            .distinct()
            .toList();
    boolean isPlain =
        call.arguments().size() == 1
            || (given.size() == 1
                && given.getFirst() instanceof Type.Array(Type element, _)
                && !(element instanceof Type.Pointer));
    if (!isPlain) {
      run.record.assumptions.add("arrays accept what " + call.callee().name() + "() stores");
    }
  }

  /** A Java array that is seen as one of a supertype still takes only elements of its own. */
  void checkElement(State state, Pointers.Target target, Place place, Term value) {
    Storage array = target.object();
    if (array == null
        || !(place.type() instanceof Type.Pointer(Type.Instance seen, _))
        || place.steps().stream().noneMatch(Place.Index.class::isInstance)) {
      return;
    }
    if (array.kind != Storage.Kind.MANAGED) {
      if (!value.isConstant()) {
        run.record.assumptions.add("arrays that it did not make accept what it stores");
      }
    } else if (array.type instanceof Type.Array(Type.Pointer(Type.Instance actual, _), _)
        && !seen.isA(actual)) {
      Term fits = Logic.or(Logic.isZero(value), run.evaluator.instanceOf(state, value, actual));
      if (run.frame().swallows(STORE_FAILURE)) {
        run.executor.raise(
            run.fork(state, Logic.and(target.when(), Logic.not(fits))),
            run.objects.create(Storage.Kind.MANAGED, STORE_FAILURE, "", null).base);
        return;
      }
      run.checks.require(
          state,
          Fault.CAST,
          target.when(),
          fits,
          List.of(value),
          () -> "an array of " + actual.name() + " is given an element of another class");
    }
  }
}
