package dev.vigil.triage.html;

import dev.vigil.report.Display;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Finding;
import dev.vigil.report.Finding.Step;
import dev.vigil.report.Review;
import dev.vigil.source.Location;
import dev.vigil.source.SavedTexts;
import dev.vigil.source.SourceText;
import dev.vigil.triage.trace.FindingTrace;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Shows findings, each with its path beside the source lines that it passes. */
final class FindingView {
  private static final int CONTEXT_LINES = 3;
  private static final int LINE_LENGTH = 400;

  private final Html html;
  private final Path workingDirectory;
  private final SavedTexts texts = new SavedTexts();
  private int shown;

  FindingView(Html html, Path workingDirectory) {
    this.html = html;
    this.workingDirectory = workingDirectory;
  }

  void write(Rated rated, boolean open) {
    String anchor = "f" + ++shown;
    List<String> attributes = new ArrayList<>(List.of("class", "finding", "id", anchor));
    if (open) {
      attributes.addAll(List.of("open", ""));
    }
    html.element(
        "details",
        () -> {
          html.element("summary", () -> heading(rated));
          review(rated);
          html.element(
              "div", () -> path(FindingTrace.steps(rated.finding()), anchor), "class", "path");
        },
        attributes.toArray(String[]::new));
  }

  String place(Location location) {
    return Display.path(location.file(), workingDirectory) + ":" + location.line();
  }

  private void heading(Rated rated) {
    Finding finding = rated.finding();
    html.badge(rated.severity().label(), rated.severity().label());
    if (rated.review().count() > 1) {
      html.badge("count", "stands for " + rated.review().count());
    }
    html.element("b", finding.message());
    html.element(
        "span", " " + place(finding.location()) + " in " + finding.function(), "class", "place");
  }

  private void review(Rated rated) {
    for (Review.Judgement judgement : rated.review().judgements()) {
      html.element("p", judgement.summary() + " (" + place(judgement.source()) + ")");
    }
    for (Review.Sighting sighting : rated.review().duplicates()) {
      html.element("p", sighting.describe(rated.finding(), workingDirectory));
    }
    if (!rated.finding().inputs().isEmpty()) {
      html.element("p", "with " + String.join(", ", rated.finding().inputs()));
    }
  }

  private void path(List<Step> steps, String anchor) {
    Map<String, Map<Integer, List<Integer>>> numbers = new LinkedHashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      Location at = steps.get(i).location();
      numbers
          .computeIfAbsent(at.file(), _ -> new LinkedHashMap<>())
          .computeIfAbsent(at.line(), _ -> new ArrayList<>())
          .add(i + 1);
    }
    html.element(
        "ol",
        () -> {
          for (int i = 0; i < steps.size(); i++) {
            step(steps.get(i), anchor + "-" + (i + 1));
          }
        });
    html.element(
        "div",
        () ->
            numbers.forEach(
                (file, byLine) -> {
                  html.element("h4", Display.path(file, workingDirectory));
                  texts
                      .of(file)
                      .ifPresent(text -> html.element("table", () -> source(text, byLine, anchor)));
                }),
        "class",
        "source");
  }

  private void step(Step step, String anchor) {
    html.element(
        "li",
        () -> {
          html.element("a", step.message(), "href", "#" + anchor);
          Location at = step.location();
          html.element("div", new File(at.file()).getName() + ":" + at.line(), "class", "place");
        },
        "style",
        "margin-left:" + step.depth() + "em");
  }

  private void source(SourceText text, Map<Integer, List<Integer>> steps, String anchor) {
    NavigableSet<Integer> lines = new TreeSet<>();
    for (int line : steps.keySet()) {
      int last = Math.min(text.lineCount(), line + CONTEXT_LINES);
      for (int near = Math.max(1, line - CONTEXT_LINES); near <= last; near++) {
        lines.add(near);
      }
    }
    for (int line : lines) {
      List<Integer> here = steps.getOrDefault(line, List.of());
      boolean afterGap = line != lines.first() && !lines.contains(line - 1);
      String code = text.line(line);
      html.element(
          "tr",
          () -> {
            html.element("td", () -> here.forEach(number -> marker(number, anchor)));
            html.cells(
                Integer.toString(line),
                code.length() > LINE_LENGTH ? code.substring(0, LINE_LENGTH) + "…" : code);
          },
          "class",
          (here.isEmpty() ? "" : "step") + (afterGap ? " gap" : ""));
    }
  }

  private void marker(int number, String anchor) {
    html.element("span", Integer.toString(number), "class", "marker", "id", anchor + "-" + number);
  }
}
