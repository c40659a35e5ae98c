package dev.vigil.spec;

import dev.vigil.ir.Type;
import dev.vigil.source.Location;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a function does, as its callers see it. A call takes any one of the behaviours. Contracts
 * that differ only in their location are equal.
 *
 * @param assigns all that it may write: a pointer for its whole object, a {@link SpecExpr.Range} or
 *     the address of an lvalue; null if that is all it can reach
 * @param mayThrow false if the exceptions that it declares do not happen
 * @param signals the unchecked exception by which it rejects a call that breaks a precondition,
 *     then its superclasses; empty if there is no such promise
 * @param alternatives whether a call is at fault if what no behaviour assumes holds
 * @param parameters the names under which it knows them
 */
public record Contract(
    @Nullable List<SpecExpr> assigns,
    boolean mayThrow,
    List<String> signals,
    List<Behavior> behaviors,
    boolean alternatives,
    Soundness preSoundness,
    Soundness postSoundness,
    List<String> parameters,
    Location location) {
  private static final List<String> UNCHECKED =
      List.of(
          "java.lang.RuntimeException",
          "java.lang.Exception",
          "java.lang.Throwable",
          "java.lang.Object");

  /**
   * One way that a call can go. Clauses that are common to all stand in each.
   *
   * @param assumes when it may
   * @param requires what the caller must then ensure
   * @param assigns what it writes, if that is less than the contract allows
   * @param effects in order
   */
  public record Behavior(
      List<SpecExpr> assumes,
      List<SpecExpr> requires,
      List<SpecExpr> ensures,
      @Nullable List<SpecExpr> assigns,
      List<Effect> effects) {
    public static Behavior of(List<SpecExpr> requires, List<SpecExpr> ensures) {
      return new Behavior(List.of(), requires, ensures, null, List.of());
    }

    Behavior map(UnaryOperator<SpecExpr> f) {
      return new Behavior(
          each(assumes, f),
          each(requires, f),
          each(ensures, f),
          assigns == null ? null : each(assigns, f),
          effects.stream().map(effect -> effect.map(f)).toList());
    }
  }

  /** Something that monitors can listen to; it happens only if the guard holds. */
  public record Effect(String name, List<SpecExpr> arguments, @Nullable SpecExpr guard) {
    /** Empty for one that only monitors know. */
    public Optional<EffectKind> kind() {
      return EffectKind.named(name).filter(kind -> kind.arity == arguments.size());
    }

    public boolean is(EffectKind wanted) {
      return kind().equals(Optional.of(wanted));
    }

    Effect map(UnaryOperator<SpecExpr> f) {
      return new Effect(name, each(arguments, f), guard == null ? null : f.apply(guard));
    }
  }

  /** One that was inferred or proposed, with one behaviour and no word on what it writes. */
  public static Contract of(
      List<String> parameters, List<SpecExpr> requires, List<SpecExpr> ensures, Location location) {
    return new Contract(
        null,
        true,
        List.of(),
        List.of(Behavior.of(requires, ensures)),
        false,
        Soundness.PRECISE,
        Soundness.OVERAPPROX,
        parameters,
        location);
  }

  /** What a call that takes this behaviour may write; null if that is all it can reach. */
  public @Nullable List<SpecExpr> assignsOf(Behavior behavior) {
    return behavior.assigns() != null ? behavior.assigns() : assigns;
  }

  /** What the function throws if this precondition is broken, where that is known. */
  public Optional<Type.Instance> rejection(SpecExpr precondition) {
    if (signals.isEmpty()) {
      return Optional.empty();
    }
    boolean isNullCheck =
        precondition instanceof SpecExpr.Binary(_, SpecExpr.Parameter parameter, _)
            && precondition.equals(Marks.notNull(parameter))
            && !signals.contains("java.lang.ArithmeticException");
    List<String> names = isNullCheck ? List.of("java.lang.NullPointerException") : signals;
    return Optional.of(
        new Type.Instance(names.getFirst(), Set.copyOf(Clauses.concat(names, UNCHECKED))));
  }

  public Stream<Effect> effects() {
    return behaviors.stream().flatMap(behavior -> behavior.effects().stream());
  }

  public boolean isAdmittedBy(Soundness level) {
    return level.admits(preSoundness) && level.admits(postSoundness);
  }

  public Contract withSoundness(Soundness pre, Soundness post) {
    return new Contract(
        assigns, mayThrow, signals, behaviors, alternatives, pre, post, parameters, location);
  }

  public Contract with(@Nullable List<SpecExpr> written, List<Behavior> ways) {
    return new Contract(
        written,
        mayThrow,
        signals,
        ways,
        alternatives,
        preSoundness,
        postSoundness,
        parameters,
        location);
  }

  /** The same with each whole expression replaced. */
  Contract map(UnaryOperator<SpecExpr> f) {
    return with(
        assigns == null ? null : each(assigns, f),
        behaviors.stream().map(behavior -> behavior.map(f)).toList());
  }

  private static List<SpecExpr> each(List<SpecExpr> expressions, UnaryOperator<SpecExpr> f) {
    return expressions.stream().map(f).toList();
  }

  @Override
  public boolean equals(Object other) {
    return other == this
        || (other instanceof Contract that
            && Objects.equals(assigns, that.assigns)
            && mayThrow == that.mayThrow
            && signals.equals(that.signals)
            && behaviors.equals(that.behaviors)
            && alternatives == that.alternatives
            && preSoundness == that.preSoundness
            && postSoundness == that.postSoundness
            && parameters.equals(that.parameters));
  }

  @Override
  public int hashCode() {
    return Objects.hash(assigns, behaviors);
  }
}
