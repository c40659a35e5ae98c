package dev.vigil.report;

import static dev.vigil.report.Display.harmless;
import static dev.vigil.report.Report.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.vigil.report.FileResult.Rated;
import dev.vigil.source.FileKind;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.SavedTexts;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a report as a compiler would, with source excerpts and the path to each finding. */
public final class TextReport {
  private static final int PROBLEMS_PER_FILE = 4;
  private static final int PROBLEM_LINES = 16;
  private static final int SIGHTINGS = 5;
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String GREEN = "1;32";
  private static final String MAGENTA = "1;35";
  private static final String CYAN = "1;36";

  private final Path workingDirectory;
  private final boolean colour;
  private final Writer out;
  private final SavedTexts texts = new SavedTexts();

  private TextReport(Path workingDirectory, boolean colour, Writer out) {
    this.workingDirectory = workingDirectory;
    this.colour = colour;
    this.out = out;
  }

  /**
   * Writes it all.
   *
   * @param listsAll whether to give each verdict, assertion and invariant, or only their numbers
   */
  public static void write(
      Report report, Path workingDirectory, boolean colour, boolean listsAll, Writer out)
      throws IOException {
    TextReport text = new TextReport(workingDirectory, colour, out);
    text.problems(report.problems());
    text.conclusions(Statement.of(report.conclusions(), listsAll));
    for (Rated finding : report.findings()) {
      text.finding(finding);
    }
    for (FileResult skipped : report.skipped()) {
      text.heading(
          Display.path(skipped.file(), workingDirectory), "skipped", RED, skipped.reason());
    }
    for (Problem error : report.errors()) {
      text.heading(text.place(error.location()), "error", RED, error.message());
      text.excerpt(error.location());
    }
    for (String tally : Statement.tallies(report.conclusions())) {
      out.write(tally + "\n");
    }
    out.write(summary(report) + "\n");
  }

  public static String summary(Report report) {
    StringBuilder line = new StringBuilder();
    line.append(count(report.findings().size(), "finding")).append(" in ");
    line.append(count(report.functions(), "function")).append(" of ");
    line.append(count(report.files(), "file"));
    long known = report.hidden().stream().filter(rated -> rated.review().known()).count();
    if (known > 0) {
      line.append("; ").append(known).append(" more in the baseline");
    }
    if (report.hidden().size() > known) {
      line.append("; ").append(report.hidden().size() - known).append(" dismissed");
    }
    if (!report.problems().isEmpty()) {
      line.append("; ").append(count(report.problems().size(), "problem")).append(" may hide more");
    }
    if (!report.skipped().isEmpty()) {
      line.append("; ").append(count(report.skipped().size(), "file")).append(" skipped");
    }
    if (!report.errors().isEmpty()) {
      line.append("; ").append(count(report.errors().size(), "configuration error"));
    }
    return line.toString();
  }

  /**
   * One missing header can cause thousands, so each message is given once, and only a screenful: a
   * few a file, or its first if many files have some. Those of build files explain the rest.
   */
  private void problems(List<Problem> problems) throws IOException {
    Map<String, Integer> shown = new HashMap<>();
    long files = problems.stream().map(problem -> problem.location().file()).distinct().count();
    int perFile = files * PROBLEMS_PER_FILE > PROBLEM_LINES ? 1 : PROBLEMS_PER_FILE;
    int lines = 0;
    int hidden = 0;
    for (List<Problem> alike :
        problems.stream()
            .sorted(Comparator.comparing(TextReport::isInSource))
            .collect(groupingBy(Problem::message, LinkedHashMap::new, toList()))
            .values()) {
      Problem first = alike.getFirst();
      // One at the very start is about the whole file, such as where its flags came from.
      boolean isGeneral = first.location().line() == 1 && first.location().column() == 1;
      if ((!isGeneral && shown.merge(first.location().file(), 1, Integer::sum) > perFile)
          || ++lines > PROBLEM_LINES) {
        hidden += alike.size();
      } else {
        String more =
            alike.size() > 1 ? " (and in " + count(alike.size() - 1L, "more place") + ")" : "";
        heading(place(first.location()), "problem", CYAN, first.message() + more);
      }
    }
    if (hidden > 0) {
      out.write(count(hidden, "more problem") + " not shown; --format json lists all\n");
    }
    if (!problems.isEmpty()) {
      out.write('\n');
    }
  }

  private static boolean isInSource(Problem problem) {
    return FileKind.of(Path.of(problem.location().file())).isSource();
  }

  private void conclusions(List<Statement> statements) throws IOException {
    for (Statement statement : statements) {
      String style = statement.isGood() ? GREEN : MAGENTA;
      heading(place(statement.location()), statement.label(), style, statement.subject());
      for (String line : statement.details()) {
        out.write("    " + harmless(line) + "\n");
      }
    }
    if (!statements.isEmpty()) {
      out.write('\n');
    }
  }

  private void finding(Rated rated) throws IOException {
    Finding finding = rated.finding();
    String style =
        switch (rated.severity()) {
          case ERROR -> RED;
          case WARNING -> MAGENTA;
          case INFO, HINT -> CYAN;
        };
    String message = finding.message() + " [" + finding.rule() + "]";
    heading(place(finding.location()), rated.severity().label(), style, message);
    excerpt(finding.location());
    review(rated);
    if (!finding.inputs().isEmpty()) {
      out.write("  with " + harmless(String.join(", ", finding.inputs())) + "\n");
    }
    if (finding.trace().size() > 1) {
      out.write("  path through " + harmless(finding.function()) + ":\n");
      int number = 0;
      for (Finding.Step step : finding.trace()) {
        String indent = "  ".repeat(step.depth() + 1);
        out.write(indent + styled(CYAN, ++number + ".") + " ");
        out.write(harmless(place(step.location()) + ": " + step.message()) + "\n");
        Optional<Excerpt> source = source(step.location());
        if (source.isPresent()) {
          out.write(indent + "     | " + source.get().text().strip() + "\n");
        }
      }
    }
    out.write('\n');
  }

  private void review(Rated rated) throws IOException {
    Review review = rated.review();
    for (Review.Judgement judgement : review.judgements()) {
      String mark = Display.path(judgement.source().file(), workingDirectory);
      out.write("  " + harmless(judgement.summary() + " (" + mark + ")") + "\n");
    }
    if (review.count() > 1) {
      out.write("  stands for " + review.count() + " findings:\n");
      for (Review.Sighting other : review.duplicates().stream().limit(SIGHTINGS).toList()) {
        out.write("    " + harmless(other.describe(rated.finding(), workingDirectory)) + "\n");
      }
      if (review.duplicates().size() > SIGHTINGS) {
        out.write("    and " + (review.duplicates().size() - SIGHTINGS) + " more\n");
      }
    }
  }

  private void heading(String place, String label, String style, String message)
      throws IOException {
    out.write(styled(BOLD, harmless(place) + ":") + " " + styled(style, label + ":") + " ");
    out.write(harmless(message) + "\n");
  }

  private void excerpt(Location location) throws IOException {
    Optional<Excerpt> source = source(location);
    if (source.isPresent()) {
      String number = Integer.toString(location.line());
      String margin = " ".repeat(Math.max(1, 5 - number.length()));
      out.write(margin + number + " | " + source.get().text() + "\n");
      out.write(margin + " ".repeat(number.length()) + " | ");
      out.write(styled(GREEN, source.get().marks()) + "\n");
    }
  }

  private Optional<Excerpt> source(Location location) {
    return texts.of(location.file()).map(text -> Excerpt.of(text.line(location.line()), location));
  }

  private String place(Location location) {
    return Display.path(location.file(), workingDirectory)
        + ":"
        + location.line()
        + ":"
        + location.column();
  }

  private String styled(String style, String text) {
    return colour ? "\033[" + style + "m" + text + "\033[0m" : text;
  }
}
