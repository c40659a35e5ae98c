package dev.vigil.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A verdict, assertion, invariant or property, as the text report words it. */
record Statement(
    Location location, String label, boolean isGood, String subject, List<String> details) {
  /** Properties are always given, since the user asked for each by name. */
  static List<Statement> of(Conclusions conclusions, boolean listsAll) {
    List<Statement> statements = new ArrayList<>();
    if (listsAll) {
      conclusions.verdicts().forEach(verdict -> statements.add(of(verdict)));
      conclusions.assertions().forEach(assertion -> statements.add(of(assertion)));
      conclusions.invariants().forEach(invariant -> statements.add(of(invariant)));
    }
    conclusions.properties().forEach(property -> statements.add(of(property)));
    statements.sort(Comparator.comparing(Statement::location));
    return statements;
  }

  private static Statement of(Verdict verdict) {
    List<String> details = new ArrayList<>();
    verdict.preconditions().forEach(condition -> details.add("requires " + condition));
    details.addAll(assuming(verdict.assumptions()));
    return new Statement(
        verdict.location(),
        verdict.kind().label(),
        verdict.kind().claimsSafety(),
        withReason(verdict.function(), verdict.reason()),
        details);
  }

  private static Statement of(Assertion assertion) {
    return new Statement(
        assertion.location(),
        assertion.status().label(),
        assertion.status() == Assertion.Status.PROVED,
        withReason("assertion in " + assertion.function(), assertion.reason()),
        assuming(assertion.assumptions()));
  }

  private static Statement of(Invariant invariant) {
    return new Statement(
        invariant.location(),
        "invariant",
        true,
        invariant.text(),
        assuming(invariant.assumptions()));
  }

  private static Statement of(Property property) {
    List<String> details = new ArrayList<>();
    details.add(property.function() + ": " + property.summary());
    details.addAll(assuming(property.assumptions()));
    return new Statement(
        property.location(),
        property.status().label(),
        property.status() == Property.Status.SATISFIED,
        property.formula(),
        details);
  }

  private static String withReason(String subject, String reason) {
    return reason.isEmpty() ? subject : subject + ": " + reason;
  }

  private static List<String> assuming(List<String> assumptions) {
    return assumptions.stream().map(assumption -> "assuming: " + assumption).toList();
  }

  /** Lines such as "Functions: 3 safe, 1 bug". */
  static List<String> tallies(Conclusions conclusions) {
    return Stream.of(
            tally("Functions", conclusions.verdicts(), Verdict::kind, Verdict.Kind::label),
            tally(
                "Assertions", conclusions.assertions(), Assertion::status, Assertion.Status::label),
            tally("Properties", conclusions.properties(), Property::status, Property.Status::label))
        .flatMap(Optional::stream)
        .toList();
  }

  private static <T, K extends Enum<K>> Optional<String> tally(
      String title, List<T> results, Function<T, K> kind, Function<K, String> label) {
    if (results.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        results.stream().collect(groupingBy(kind, TreeMap::new, counting())).entrySet().stream()
            .map(group -> group.getValue() + " " + label.apply(group.getKey()))
            .collect(joining(", ", title + ": ", "")));
  }
}
