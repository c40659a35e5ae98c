package dev.vigil.triage.html;

import static dev.vigil.report.Report.count;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.vigil.report.Conclusions;
import dev.vigil.report.Exploration;
import dev.vigil.report.ExplorerPage;
import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Property;
import dev.vigil.report.Report;
import dev.vigil.report.TextReport;
import dev.vigil.source.Problem;
import dev.vigil.source.Resources;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes a report as one page that loads nothing. */
public final class HtmlReport {
  /** More findings than this start folded. */
  private static final int OPEN_FINDINGS = 20;

  private static final int EXPLORER_CHARACTERS = 16 << 20;
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
      <title>Vigil report</title>
      """;

  private final Html html;
  private final FindingView findings;
  private final ProofsView proofs;

  private HtmlReport(Html html, Path workingDirectory) {
    this.html = html;
    this.findings = new FindingView(html, workingDirectory);
    this.proofs = new ProofsView(html, workingDirectory);
  }

  /**
   * Writes the page.
   *
   * @param results those that the report was made of
   */
  public static void write(
      Report report, List<FileResult> results, Path workingDirectory, Writer out)
      throws IOException {
    out.write(HEAD + "<style>\n" + Resources.text("/report.css") + "</style>\n");
    PrintWriter page = new PrintWriter(out);
    new HtmlReport(new Html(page), workingDirectory).body(report, results);
    if (page.checkError()) {
      throw new IOException("the report could not be written");
    }
    out.write("</html>\n");
  }

  private void body(Report report, List<FileResult> results) {
    Map<String, Runnable> sections = new LinkedHashMap<>();
    if (!report.errors().isEmpty()) {
      sections.put("Errors", () -> problems(report.errors()));
    }
    sections.put("Findings", () -> groups(report.findings(), true));
    List<Rated> known = report.hidden().stream().filter(each -> each.review().known()).toList();
    if (!known.isEmpty()) {
      sections.put("Baseline", () -> groups(known, false));
    }
    List<Rated> dismissed =
        report.hidden().stream().filter(each -> !each.review().known()).toList();
    if (!dismissed.isEmpty()) {
      sections.put("Dismissed", () -> groups(dismissed, false));
    }
    if (!report.conclusions().equals(Conclusions.NONE)) {
      sections.put("Verdicts", () -> proofs.conclusions(report.conclusions()));
    }
    if (!report.conclusions().explorations().isEmpty()) {
      sections.put("Heaps", () -> heaps(report.conclusions()));
    }
    sections.put("Coverage", () -> proofs.coverage(results));
    if (!report.problems().isEmpty()) {
      sections.put("Problems", () -> problems(report.problems()));
    }

    html.element("h1", "Vigil report");
    html.element("p", TextReport.summary(report));
    html.element("p", () -> proofs.shares(report.conclusions().verdicts(), report.functions()));
    html.element(
        "nav",
        () -> sections.keySet().forEach(title -> html.element("a", title, "href", "#" + title)));
    sections.forEach(
        (title, content) ->
            html.element(
                "section",
                () -> {
                  html.element("h2", title, "id", title);
                  content.run();
                }));
  }

  private void groups(List<Rated> all, boolean open) {
    if (all.isEmpty()) {
      html.element("p", "None.");
    }
    all.stream()
        .collect(groupingBy(rated -> rated.finding().rule(), TreeMap::new, toList()))
        .forEach(
            (rule, group) -> {
              html.element("h3", rule + ": " + count(group.size(), "finding"));
              group.forEach(rated -> findings.write(rated, open && all.size() <= OPEN_FINDINGS));
            });
  }

  /** Those with a counterexample come first, and the rest while the page stays fit to open. */
  private void heaps(Conclusions conclusions) {
    Set<String> violated =
        conclusions.properties().stream()
            .filter(property -> property.status() == Property.Status.VIOLATED)
            .map(Property::function)
            .collect(toSet());
    List<Exploration> all = new ArrayList<>(conclusions.explorations());
    all.sort(comparing(each -> !violated.contains(each.function())));
    List<Exploration> shown = new ArrayList<>();
    long size = 0;
    for (Exploration exploration : all) {
      if (shown.isEmpty() || size + exploration.json().length() <= EXPLORER_CHARACTERS) {
        shown.add(exploration);
        size += exploration.json().length();
      }
    }
    html.frame("Heaps", ExplorerPage.html(shown));
    if (shown.size() < all.size()) {
      html.element(
          "p",
          "For the page's size, this leaves out "
              + count(all.size() - shown.size(), "function")
              + ". Choose with --entry-points.");
    }
  }

  private void problems(List<Problem> problems) {
    html.table(
        List.of("Place", "Message"),
        problems,
        problem -> html.cells(findings.place(problem.location()), problem.message()));
  }
}
