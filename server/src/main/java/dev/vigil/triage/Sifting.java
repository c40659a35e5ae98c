package dev.vigil.triage;

import dev.vigil.report.Review;
import dev.vigil.report.Review.Judgement;
import dev.vigil.triage.mark.Mark;
import dev.vigil.triage.mark.Marks;
import dev.vigil.triage.trace.Filter;
import dev.vigil.triage.trace.FindingTrace;
import dev.vigil.triage.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts files of traces through the marks and a filter, one at a time. */
public final class Sifting {
  /**
   * What is remembered of a trace.
   *
   * @param summary see {@link NamedTrace#summary}
   */
  public record Entry(String name, String summary, List<Judgement> judgements) {
    public boolean isDismissed() {
      return new Review(List.of(), judgements, false).isDismissed();
    }
  }

  public record Skipped(Path file, String reason) {}

  private final TraceFiles files;
  private final Marks marks;
  private final Filter<Entry> filter;
  private final List<Skipped> skipped = new ArrayList<>();

  public Sifting(TraceFiles files, Marks marks, Filter<Entry> filter) {
    this.files = files;
    this.marks = marks;
    this.filter = filter;
  }

  public void add(Path file) {
    try {
      files.read(file).forEach(this::add);
    } catch (IOException e) {
      skipped.add(new Skipped(file, String.valueOf(e.getMessage())));
    }
  }

  private void add(NamedTrace named) {
    List<Mark> covering = marks.covering(named.trace());
    Entry entry =
        new Entry(named.name(), named.summary(), covering.stream().map(Mark::judgement).toList());
    String scope = covering.stream().map(Mark::file).toList().toString();
    if (named.finding() != null) {
      FindingTrace.add(filter, entry, scope, named.finding());
    } else if (!covering.isEmpty()) {
      // The user has said that these are one bug, whatever the filter would make of them.
      filter.add(entry, scope, new Trace(List.of(), Map.of()));
    } else {
      // The witnesses that Vigil writes name their faults, so that two never merge.
      filter.add(
          entry, named.trace().attributes().getOrDefault(FindingTrace.FAULT, ""), named.trace());
    }
  }

  public List<Filter.Group<Entry>> groups() {
    return filter.groups();
  }

  public List<Skipped> skipped() {
    return skipped;
  }
}
