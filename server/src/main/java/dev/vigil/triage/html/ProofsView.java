package dev.vigil.triage.html;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.vigil.report.Conclusions;
import dev.vigil.report.Display;
import dev.vigil.report.FileResult;
import dev.vigil.report.Verdict;
import dev.vigil.source.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Shows what was proved, and how much of the code that is. */
record ProofsView(Html html, Path workingDirectory) {
  /** A row for each file, with the share of its functions that have each verdict. */
  void coverage(List<FileResult> results) {
    html.table(
        List.of("File", "Functions", "Verdicts", "Findings", "Problems"),
        results.stream().sorted(comparing(FileResult::file)).toList(),
        result -> {
          html.cells(Display.path(result.file(), workingDirectory));
          if (result.outcome() != FileResult.Outcome.ANALYSED) {
            String outcome = result.outcome() == FileResult.Outcome.SKIPPED ? "skipped: " : "";
            html.element("td", outcome + result.reason(), "colspan", "4", "class", "unseen");
            return;
          }
          html.cells(Integer.toString(result.functions().size()));
          html.element(
              "td", () -> shares(result.conclusions().verdicts(), result.functions().size()));
          html.cells(
              Long.toString(
                  result.findings().stream().filter(each -> each.review().isShown()).count()),
              Integer.toString(result.problems().size()));
        });
  }

  /** A bar whose whole length is all the functions, and the numbers in words. */
  void shares(List<Verdict> verdicts, int functions) {
    Map<Verdict.Kind, Long> counts =
        verdicts.stream().collect(groupingBy(Verdict::kind, TreeMap::new, counting()));
    int whole = Math.max(functions, verdicts.size());
    html.element(
        "span",
        () ->
            counts.forEach(
                (kind, count) ->
                    html.element(
                        "span",
                        "",
                        "class",
                        kind.label(),
                        "style",
                        "width:" + 100.0 * count / whole + "%")),
        "class",
        "bar");
    counts.forEach((kind, count) -> html.badge(kind.label(), count + " " + kind.label()));
    if (whole > verdicts.size()) {
      html.badge("none", (whole - verdicts.size()) + " with no verdict");
    }
  }

  void conclusions(Conclusions all) {
    html.table(
        List.of("Place", "Verdict", "Function", "Grounds"),
        all.verdicts(),
        verdict -> {
          start(verdict.location(), verdict.kind().label(), verdict.function());
          grounds(verdict.reason(), verdict.preconditions(), verdict.assumptions());
        });
    html.table(
        List.of("Place", "Assertion", "Function", "Grounds"),
        all.assertions(),
        assertion -> {
          start(assertion.location(), assertion.status().label(), assertion.function());
          grounds(assertion.reason(), List.of(), assertion.assumptions());
        });
    html.table(
        List.of("Place", "Loop", "Invariant", "Grounds"),
        all.invariants(),
        invariant -> {
          start(invariant.location(), "proved", invariant.text());
          grounds("", List.of(), invariant.assumptions());
        });
    html.table(
        List.of("Place", "Property", "Formula", "Grounds"),
        all.properties(),
        property -> {
          start(property.location(), property.status().label(), property.formula());
          grounds(
              property.function() + ": " + property.summary(), List.of(), property.assumptions());
        });
  }

  private void start(Location location, String verdict, String subject) {
    html.cells(Display.path(location.file(), workingDirectory) + ":" + location.line());
    html.element("td", () -> html.badge(verdict, verdict));
    html.element("td", () -> html.element("code", subject));
  }

  private void grounds(String reason, List<String> preconditions, List<String> assumptions) {
    html.element(
        "td",
        () -> {
          html.element("div", reason);
          preconditions.forEach(text -> html.element("div", "requires " + text));
          assumptions.forEach(text -> html.element("div", "assuming: " + text, "class", "place"));
        });
  }
}
