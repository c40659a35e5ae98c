package dev.vigil.report;

import dev.vigil.source.Location;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What the deep analyses say besides findings. */
public record Conclusions(
    List<Verdict> verdicts,
    List<Assertion> assertions,
    List<Invariant> invariants,
    List<Property> properties,
    List<PointerShape> shapes,
    List<Exploration> explorations) {
  public static final Conclusions NONE =
      new Conclusions(List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

  public static Conclusions joined(List<Conclusions> parts) {
    return new Conclusions(
        all(parts, Conclusions::verdicts),
        all(parts, Conclusions::assertions),
        all(parts, Conclusions::invariants),
        all(parts, Conclusions::properties),
        all(parts, Conclusions::shapes),
        all(parts, Conclusions::explorations));
  }

  /** Shapes stay, since they name no function. */
  public Conclusions about(Predicate<String> functions) {
    return new Conclusions(
        verdicts.stream().filter(it -> functions.test(it.function())).toList(),
        assertions.stream().filter(it -> functions.test(it.function())).toList(),
        invariants.stream().filter(it -> functions.test(it.function())).toList(),
        properties.stream().filter(it -> functions.test(it.function())).toList(),
        shapes,
        explorations.stream().filter(it -> functions.test(it.function())).toList());
  }

  /** For text that has only changed lines. What is made for one text alone is left out. */
  public Conclusions moved(UnaryOperator<Location> move) {
    return new Conclusions(
        verdicts.stream().map(it -> it.at(move.apply(it.location()))).toList(),
        assertions.stream().map(it -> it.at(move.apply(it.location()))).toList(),
        invariants.stream().map(it -> it.at(move.apply(it.location()))).toList(),
        properties.stream().map(it -> it.at(move.apply(it.location()))).toList(),
        List.of(),
        List.of());
  }

  private static <T> List<T> all(List<Conclusions> parts, Function<Conclusions, List<T>> member) {
    return parts.stream().flatMap(part -> member.apply(part).stream()).toList();
  }
}
