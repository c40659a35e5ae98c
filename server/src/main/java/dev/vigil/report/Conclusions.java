package dev.vigil.report;

import java.util.List;
import java.util.function.Function;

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

  private static <T> List<T> all(List<Conclusions> parts, Function<Conclusions, List<T>> member) {
    return parts.stream().flatMap(part -> member.apply(part).stream()).toList();
  }
}
