package dev.vigil.workspace;

import dev.vigil.analysis.Results;
import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.report.Analysis;
import dev.vigil.report.Assertion;
import dev.vigil.report.Conclusions;
import dev.vigil.report.Exploration;
import dev.vigil.report.Finding;
import dev.vigil.report.Invariant;
import dev.vigil.report.PointerShape;
import dev.vigil.report.Property;
import dev.vigil.report.Verdict;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.workspace.cache.DiskCache;
import dev.vigil.workspace.link.Layout;
import dev.vigil.workspace.link.Reach;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What safety and invariants said of each function of one C file in the last run. It holds while
 * the function and all that it reaches are the same, and nothing has changed outside of bodies. The
 * monitors and shapes look across a whole file, and are always run. For one thread.
 */
final class SavedFunctions {
  private static final Pattern OWN_LINE = Pattern.compile("(?<=\\(line )\\d+(?=\\)$)");
  private static final Pattern ANY_LINE = Pattern.compile("line \\d");

  /**
   * @param ends the {@link Layout#ends} of each file at the time
   */
  private record Entry(String context, Map<String, List<Integer>> ends, Map<String, Part> parts) {}

  private record Part(List<Finding> findings, Conclusions conclusions) {
    static Part empty() {
      return new Part(
          new ArrayList<>(),
          new Conclusions(
              new ArrayList<>(),
              new ArrayList<>(),
              new ArrayList<>(),
              List.of(),
              List.of(),
              List.of()));
    }
  }

  private final DiskCache cache;
  private final String key;
  private final Map<String, Layout> layouts;
  private final Reach reach;
  private final Entry now;
  private final Entry before;

  /**
   * @param context a digest of the flags, headers and frames of the file and of those it links with
   */
  SavedFunctions(
      DiskCache cache, String key, String context, Map<String, Layout> layouts, Program program) {
    this.cache = cache;
    this.key = key;
    this.layouts = layouts;
    this.reach = new Reach(program, layouts);
    this.now = new Entry(context, new HashMap<>(), new HashMap<>());
    layouts.forEach((file, layout) -> now.ends().put(file, layout.ends()));
    this.before =
        cache.get(key, Entry.class).filter(entry -> entry.context().equals(context)).orElse(now);
  }

  /** Gives what is known of some functions, and has {@code rest} find out about the others. */
  void run(
      Analysis analysis,
      List<Function> functions,
      Results results,
      BiConsumer<List<Function>, Results> rest) {
    List<Function> left = new ArrayList<>();
    for (Function function : functions) {
      String name = name(analysis, function);
      Part part = Optional.ofNullable(before.parts().get(name)).flatMap(this::moved).orElse(null);
      if (part == null) {
        left.add(function);
        continue;
      }
      now.parts().put(name, part);
      part.findings().forEach(results::add);
      part.conclusions().verdicts().forEach(results::add);
      part.conclusions().assertions().forEach(results::add);
      part.conclusions().invariants().forEach(results::add);
    }
    Recorder recorder = new Recorder(analysis, results);
    rest.accept(left, recorder);
    recorder.finishFunction();
  }

  void save() {
    cache.put(key, now);
  }

  private String name(Analysis analysis, Function function) {
    return analysis + " " + reach.of(function);
  }

  /** Empty if its words name a line that may have moved. */
  private Optional<Part> moved(Part part) {
    if (before.ends().equals(now.ends())) {
      return Optional.of(part);
    }
    Conclusions old = part.conclusions().moved(this::moved);
    Conclusions conclusions =
        new Conclusions(
            old.verdicts().stream().map(this::withLineMoved).toList(),
            old.assertions(),
            old.invariants(),
            List.of(),
            List.of(),
            List.of());
    Part moved =
        new Part(part.findings().stream().map(it -> it.moved(this::moved)).toList(), conclusions);
    long expected =
        old.verdicts().stream().filter(it -> OWN_LINE.matcher(it.reason()).find()).count();
    return Optional.of(moved)
        .filter(_ -> ANY_LINE.matcher(part.toString()).results().count() == expected);
  }

  private Verdict withLineMoved(Verdict verdict) {
    String file = verdict.location().file();
    return new Verdict(
        verdict.location(),
        verdict.function(),
        verdict.kind(),
        verdict.preconditions(),
        verdict.assumptions(),
        OWN_LINE
            .matcher(verdict.reason())
            .replaceFirst(line -> String.valueOf(moved(file, Integer.parseInt(line.group())))),
        verdict.offers());
  }

  private Location moved(Location at) {
    String file = at.file();
    return new Location(
        file, moved(file, at.line()), at.column(), moved(file, at.endLine()), at.endColumn());
  }

  private int moved(String file, int line) {
    Layout layout = layouts.get(file);
    return layout == null ? line : layout.moved(line, before.ends().getOrDefault(file, List.of()));
  }

  /**
   * Passes results on, and keeps those of each function unless one is of a kind that is not kept.
   */
  private final class Recorder implements Results {
    private final Analysis analysis;
    private final Results results;
    private @Nullable Function subject;
    private Part part = Part.empty();

    Recorder(Analysis analysis, Results results) {
      this.analysis = analysis;
      this.results = results;
    }

    void finishFunction() {
      if (subject != null) {
        now.parts().put(name(analysis, subject), part);
      }
      subject = null;
      part = Part.empty();
    }

    @Override
    public void turnTo(Function function) {
      finishFunction();
      subject = function;
    }

    @Override
    public void add(Finding finding) {
      part.findings().add(finding);
      results.add(finding);
    }

    @Override
    public void add(Verdict verdict) {
      part.conclusions().verdicts().add(verdict);
      results.add(verdict);
    }

    @Override
    public void add(Assertion assertion) {
      part.conclusions().assertions().add(assertion);
      results.add(assertion);
    }

    @Override
    public void add(Invariant invariant) {
      part.conclusions().invariants().add(invariant);
      results.add(invariant);
    }

    @Override
    public void add(Property property) {
      subject = null;
      results.add(property);
    }

    @Override
    public void add(PointerShape shape) {
      subject = null;
      results.add(shape);
    }

    @Override
    public void add(Exploration exploration) {
      subject = null;
      results.add(exploration);
    }

    @Override
    public void problem(Problem problem) {
      subject = null;
      results.problem(problem);
    }

    @Override
    public void error(Problem error) {
      subject = null;
      results.error(error);
    }
  }
}
