package dev.vigil.cli;

import static dev.vigil.report.Report.count;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.FormatMethod;
import dev.vigil.report.Display;
import dev.vigil.report.JsonOutput;
import dev.vigil.report.Review.Judgement;
import dev.vigil.source.Problem;
import dev.vigil.triage.Sifting;
import dev.vigil.triage.Sifting.Entry;
import dev.vigil.triage.TraceFiles;
import dev.vigil.triage.mark.MarkStore;
import dev.vigil.triage.trace.Comparison;
import dev.vigil.triage.trace.Conversion;
import dev.vigil.triage.trace.Converter;
import dev.vigil.triage.trace.Filter;
import dev.vigil.triage.trace.Filter.Group;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "filter",
    description = "Prints the unique traces in a folder of witnesses or of Vigil's results.",
    sortOptions = false,
    footer = "%nExit status: 0, even if some files are broken; 2 if it could not run.")
final class FilterCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON
  }

  @Option(
      names = {"-d", "--directory"},
      required = true,
      paramLabel = "DIR",
      description = "Holds GraphML or YAML witnesses, and JSON or SARIF reports. It is only read.")
  Path directory = Path.of("");

  @Mixin MethodOptions method = new MethodOptions();

  @Option(names = "--no-marks", description = "Apply no marks.")
  boolean ignoresMarks;

  @Option(names = "--format", paramLabel = "text|json", description = "By default text.")
  Format format = Format.TEXT;

  @Option(names = "--debug", description = "Say on stderr which trace each duplicate repeats.")
  boolean debug;

  private final Console console;

  FilterCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    Path folder = Path.of(console.absolute(directory));
    List<Path> files = TraceFiles.in(folder);
    MarkStore.Found marks =
        new MarkStore().in(ignoresMarks ? List.of() : List.of(folder, console.directory()));
    Sifting sifting = new Sifting(new TraceFiles(console.directory()), marks.marks(), filter());
    try (Progress progress = new Progress(files.size(), console)) {
      for (Path file : files) {
        sifting.add(file);
        progress.step();
      }
    }
    if (sifting.groups().isEmpty() && sifting.skipped().isEmpty()) {
      console.complain("found no trace in " + folder);
    }
    for (Group<Entry> group : debug ? sifting.groups() : List.<Group<Entry>>of()) {
      group
          .duplicates()
          .forEach(each -> console.complain(name(each) + " repeats " + name(group.kept())));
    }
    Writer out = new BufferedWriter(new OutputStreamWriter(console.out(), UTF_8));
    if (format == Format.JSON) {
      JsonOutput.write(out, json -> json(sifting, marks.errors(), json));
    } else {
      text(sifting, marks.errors(), out);
    }
    out.flush();
    return VigilCommand.CLEAN;
  }

  private Filter<Entry> filter() {
    return new Filter<>(
        Converter.of(
            requireNonNullElse(method.conversion, Conversion.MODEL_FUNCTIONS),
            requireNonNullElse(method.modelFunctions, List.of())),
        requireNonNullElse(method.comparison, Comparison.EQUAL),
        requireNonNullElse(method.similarity, Comparison.IDENTICAL));
  }

  private void text(Sifting sifting, List<Problem> errors, Writer out) throws IOException {
    for (Problem error : errors) {
      line(
          out,
          "%s:%d: error: %s",
          path(error.location().file()),
          error.location().line(),
          error.message());
    }
    for (Sifting.Skipped skipped : sifting.skipped()) {
      line(out, "Skipped '%s': %s", path(skipped.file().toString()), skipped.reason());
    }
    int traces = 0;
    for (Group<Entry> group : sifting.groups()) {
      Entry kept = group.kept();
      traces += group.duplicates().size() + 1;
      line(
          out,
          "%s witness '%s' (%s)%s",
          kept.isDismissed() ? "Dismissed" : "Unique",
          name(kept),
          count(group.duplicates().size() + 1L, "trace"),
          kept.summary().isEmpty() ? "" : ": " + kept.summary());
      for (Judgement judgement : kept.judgements()) {
        line(out, "  %s (%s)", judgement.summary(), path(judgement.source().file()));
      }
    }
    line(
        out,
        "%s -> %d unique%s",
        count(traces, "trace"),
        groups(sifting, false).size(),
        sifting.skipped().isEmpty()
            ? ""
            : "; " + count(sifting.skipped().size(), "file") + " skipped");
  }

  @FormatMethod
  private static void line(Writer out, String format, Object... arguments) throws IOException {
    out.write(Display.harmless(format.formatted(arguments)) + "\n");
  }

  private void json(Sifting sifting, List<Problem> errors, JsonOutput json) {
    json.list("groups", groups(sifting, false), group -> group(group, json));
    json.list("dismissed", groups(sifting, true), group -> group(group, json));
    json.list(
        "skipped",
        sifting.skipped(),
        each -> json.put("file", path(each.file().toString())).put("reason", each.reason()));
    json.list(
        "errors",
        errors,
        error ->
            json.put("file", path(error.location().file()))
                .put("line", error.location().line())
                .put("message", error.message()));
  }

  private void group(Group<Entry> group, JsonOutput json) {
    json.put("kept", name(group.kept())).put("count", group.duplicates().size() + 1);
    json.strings("duplicates", group.duplicates().stream().map(this::name).toList());
    if (!group.kept().judgements().isEmpty()) {
      json.list(
          "judgements",
          group.kept().judgements(),
          each ->
              json.put("verdict", each.kind().label())
                  .put("reason", each.reason())
                  .put("file", path(each.source().file())));
    }
  }

  private static List<Group<Entry>> groups(Sifting sifting, boolean dismissed) {
    return sifting.groups().stream()
        .filter(group -> group.kept().isDismissed() == dismissed)
        .toList();
  }

  private String name(Entry entry) {
    return path(entry.name());
  }

  private String path(String file) {
    return Display.path(file, console.directory());
  }
}
