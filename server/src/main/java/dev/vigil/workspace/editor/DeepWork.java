package dev.vigil.workspace.editor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.Texts;
import dev.vigil.workspace.FileAnalysis;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/**
 * The deep analyses of one text of an open document, cut into batches so that other work can come
 * between them. One thread at a time runs a batch; any may ask for the result so far.
 */
final class DeepWork {
  private static final int MIN_BATCH = 8;
  private static final int MAX_BATCHES = 24;

  /**
   * @param urgent whether the user is waiting for it, having edited or asked about it
   */
  record Batch(List<Function> functions, boolean urgent, Set<Detail> details) {}

  private final FileAnalysis analysis;
  private final FileResult monitors;
  private final Lease lease;
  private final Texts texts;
  private final Deque<Batch> batches = new ArrayDeque<>();
  private final Set<String> finished = new HashSet<>();
  private final Carried carried;
  private final boolean wouldFlicker;
  private @Nullable Program program;
  private int findingCount;
  private volatile boolean cancelled;

  /**
   * @param analysis one whose monitors have run
   * @param previous that of the document's last text
   * @param exploredLine a line of the function whose state space is wanted, or 0
   */
  DeepWork(
      FileAnalysis analysis,
      Lease lease,
      Texts texts,
      @Nullable DeepWork previous,
      int exploredLine) {
    this.analysis = analysis;
    this.monitors = analysis.result();
    this.lease = lease;
    this.texts = texts;
    this.findingCount = analysis.findingCount();
    Impact impact = new Impact(Set.of(), Set.of());
    Set<String> cold = new HashSet<>();
    if (previous == null) {
      carried = Carried.nothing(monitors.file());
      wouldFlicker = false;
    } else {
      TextChange change = TextChange.between(previous.analysis.source(), analysis.source());
      impact = Impact.of(previous.analysis.functions(), analysis.functions(), change);
      FileResult before = previous.deepPart();
      Set<String> kept = previous.known();
      cold.addAll(previous.monitors.functions());
      cold.removeAll(kept);
      kept.removeIf(impact::reaches);
      kept.retainAll(new HashSet<>(monitors.functions()));
      carried = new Carried(before, kept, change);
      int shown = before.findings().size() + before.problems().size() + before.errors().size();
      wouldFlicker = carried.diagnostics() < shown && ids(monitors).equals(ids(previous.monitors));
    }
    plan(impact, cold, exploredLine);
  }

  /**
   * Only what was analysed for the last text is urgent. The rest may be slow, or may make the front
   * end load its headers, which the next parse would have to wait for.
   *
   * @param cold the functions that the last text's analyses did not reach
   */
  private void plan(Impact impact, Set<String> cold, int exploredLine) {
    Map<String, List<Function>> left =
        analysis.functions().stream()
            .collect(groupingBy(Function::name, LinkedHashMap::new, toList()));
    int size = Math.max(MIN_BATCH, left.size() / MAX_BATCHES);
    Set<Detail> usual = analysis.details();
    if (exploredLine > 0) {
      Set<Detail> more = new HashSet<>(usual);
      more.add(Detail.EXPLORATIONS);
      Impact.at(analysis.functions(), exploredLine)
          .ifPresent(function -> take(left, function.name()::equals, 1, true, more));
    }
    for (Set<String> reached : List.of(impact.edited(), impact.callers())) {
      boolean urgent = reached.size() <= size && Collections.disjoint(reached, cold);
      take(left, reached::contains, size, urgent, usual);
    }
    take(left, name -> !carried.covers(name), size, false, usual);
    take(left, _ -> true, size, left.size() <= MIN_BATCH, usual);
  }

  /** Functions of one name stay together, since results say no more of where they belong. */
  private void take(
      Map<String, List<Function>> left,
      Predicate<String> wanted,
      int size,
      boolean urgent,
      Set<Detail> details) {
    List<String> names = left.keySet().stream().filter(wanted).toList();
    for (List<String> some : names.stream().gather(Gatherers.windowFixed(size)).toList()) {
      List<Function> functions = new ArrayList<>();
      some.forEach(name -> functions.addAll(Objects.requireNonNull(left.remove(name))));
      batches.add(new Batch(functions, urgent, details));
    }
  }

  /**
   * Whether showing the monitors' result at once would bring nothing new, but hide diagnostics that
   * may well be back in a moment.
   */
  boolean wouldFlicker() {
    return wouldFlicker;
  }

  FileResult monitors() {
    return monitors;
  }

  synchronized Optional<Batch> next() {
    return Optional.ofNullable(batches.peek());
  }

  /** Runs the {@link #next} batch. */
  void run(Cancellation outdated, Runnable changed) {
    Batch batch = next().orElseThrow();
    if (program == null) {
      program = lease.lend(analysis.program());
    }
    Cancellation cancellation = () -> cancelled || outdated.requested();
    analysis.deepen(
        batch.functions(),
        new FileAnalysis.Scope(program, texts, batch.details(), cancellation, changed));
    // What an analysis says after the text has changed under it is not worth carrying.
    cancellation.check();
    synchronized (this) {
      batches.remove();
      for (Function function : batch.functions()) {
        finished.add(function.name());
        carried.drop(function.name());
      }
    }
  }

  /** Tells a running batch to stop, without waiting for anything. */
  void overtake() {
    cancelled = true;
  }

  /** Whether there are more than when this was last asked. */
  synchronized boolean takeNewFindings() {
    int before = findingCount;
    findingCount = analysis.findingCount();
    return findingCount > before;
  }

  synchronized FileResult result() {
    FileResult fresh = analysis.result();
    return batches.isEmpty() ? fresh : carried.fillIn(monitors, fresh);
  }

  /** The names of the functions that are yet to get a verdict. */
  synchronized List<Location> waiting() {
    return batches.stream()
        .flatMap(batch -> batch.functions().stream())
        .filter(function -> !carried.covers(function.name()))
        .filter(analysis::awaitsVerdict)
        .map(Function::location)
        .toList();
  }

  private synchronized Set<String> known() {
    return monitors.functions().stream()
        .filter(name -> finished.contains(name) || carried.covers(name))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private FileResult deepPart() {
    FileResult all = result();
    Set<String> monitorIds = ids(monitors);
    return new FileResult(
        all.file(),
        all.outcome(),
        all.reason(),
        all.functions(),
        all.findings().stream()
            .filter(rated -> !monitorIds.contains(rated.finding().id()))
            .toList(),
        without(all.problems(), monitors.problems()),
        without(all.errors(), monitors.errors()),
        all.conclusions(),
        all.analyses());
  }

  private static List<Problem> without(List<Problem> all, List<Problem> some) {
    Set<Problem> unwanted = new HashSet<>(some);
    return all.stream().filter(problem -> !unwanted.contains(problem)).toList();
  }

  private static Set<String> ids(FileResult result) {
    return result.findings().stream().map(rated -> rated.finding().id()).collect(toSet());
  }
}
