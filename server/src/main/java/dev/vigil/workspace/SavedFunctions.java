package dev.vigil.workspace;

import dev.vigil.analysis.Results;
import dev.vigil.ir.Function;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What safety and invariants said of each function of one file in the last run. It holds while the
 * code that they looked at is the same, and nothing has changed outside of bodies. A function with
 * a finding is not kept, as its trace names lines anywhere. The monitors and shapes look across a
 * whole file, and are always run. For one thread.
 */
final class SavedFunctions {
  private static final Pattern OWN_LINE = Pattern.compile("(?<=\\(line )\\d+(?=\\)$)");
  private static final Pattern ANY_LINE = Pattern.compile("line \\d");

  /**
   * @param digests of the code of each of the symbols
   */
  private record Entry(
      String context, List<String> symbols, List<String> digests, Map<String, Part> parts) {}

  /**
   * @param line where the function started
   * @param restsOn indices into the entry's symbols
   */
  private record Part(int line, List<Integer> restsOn, Conclusions conclusions) {}

  private final DiskCache cache;
  private final String key;
  private final UnaryOperator<String> digests;
  private final Entry now;
  private final Map<String, Integer> indices = new HashMap<>();
  private final Optional<Entry> before;

  /**
   * @param context a digest of all but the bodies
   * @param digests gives that of a symbol's code
   */
  SavedFunctions(DiskCache cache, String key, String context, UnaryOperator<String> digests) {
    this.cache = cache;
    this.key = key;
    this.digests = digests;
    this.now = new Entry(context, new ArrayList<>(), new ArrayList<>(), new HashMap<>());
    this.before = cache.get(key, Entry.class).filter(entry -> entry.context().equals(context));
  }

  /** Gives what is known of some functions, and has {@code rest} find out about the others. */
  void run(
      Analysis analysis,
      List<Function> functions,
      Results results,
      BiConsumer<List<Function>, Results> rest) {
    Recorder recorder = new Recorder(analysis, results);
    List<Function> left = new ArrayList<>();
    for (Function function : functions) {
      if (before.isEmpty() || !replay(before.get(), function, recorder)) {
        left.add(function);
      }
    }
    recorder.finishFunction();
    rest.accept(left, recorder);
    recorder.finishFunction();
  }

  void save() {
    cache.put(key, now);
  }

  private boolean replay(Entry entry, Function function, Recorder recorder) {
    Part part = entry.parts().get(recorder.nameOf(function));
    if (part == null) {
      return false;
    }
    List<Integer> used = part.restsOn();
    int shift = function.origin().line() - part.line();
    if ((shift != 0 && namesOtherLines(part.conclusions()))
        || !used.stream()
            .allMatch(
                i ->
                    now.digests()
                        .get(indexOf(entry.symbols().get(i)))
                        .equals(entry.digests().get(i)))) {
      return false;
    }
    recorder.turnTo(function);
    used.forEach(i -> recorder.restOn(entry.symbols().get(i)));
    Conclusions moved = part.conclusions().moved(at -> shifted(at, shift));
    moved.verdicts().forEach(verdict -> recorder.add(shifted(verdict, shift)));
    moved.assertions().forEach(recorder::add);
    moved.invariants().forEach(recorder::add);
    return true;
  }

  private int indexOf(String symbol) {
    return indices.computeIfAbsent(
        symbol,
        _ -> {
          now.digests().add(digests.apply(symbol));
          now.symbols().add(symbol);
          return now.symbols().size() - 1;
        });
  }

  private static boolean namesOtherLines(Conclusions said) {
    return ANY_LINE.matcher(said.toString()).results().count()
        != said.verdicts().stream().filter(it -> OWN_LINE.matcher(it.reason()).find()).count();
  }

  private static Verdict shifted(Verdict verdict, int shift) {
    return new Verdict(
        verdict.location(),
        verdict.function(),
        verdict.kind(),
        verdict.preconditions(),
        verdict.assumptions(),
        OWN_LINE
            .matcher(verdict.reason())
            .replaceFirst(line -> String.valueOf(Integer.parseInt(line.group()) + shift)),
        verdict.offers());
  }

  private static Location shifted(Location at, int shift) {
    return new Location(
        at.file(), at.line() + shift, at.column(), at.endLine() + shift, at.endColumn());
  }

  /**
   * Passes results on, and keeps those of each function unless one is of a kind that is not kept.
   */
  private final class Recorder implements Results {
    private final Analysis analysis;
    private final Results results;
    private final Set<Integer> used = new LinkedHashSet<>();
    private final List<Verdict> verdicts = new ArrayList<>();
    private final List<Assertion> assertions = new ArrayList<>();
    private final List<Invariant> invariants = new ArrayList<>();
    private @Nullable Function subject;

    Recorder(Analysis analysis, Results results) {
      this.analysis = analysis;
      this.results = results;
    }

    String nameOf(Function function) {
      return analysis + " " + function.symbol();
    }

    void finishFunction() {
      if (subject != null) {
        Conclusions said =
            new Conclusions(
                List.copyOf(verdicts),
                List.copyOf(assertions),
                List.copyOf(invariants),
                List.of(),
                List.of(),
                List.of());
        now.parts()
            .put(nameOf(subject), new Part(subject.origin().line(), List.copyOf(used), said));
      }
      subject = null;
      used.clear();
      List.of(verdicts, assertions, invariants).forEach(List::clear);
    }

    @Override
    public void turnTo(Function function) {
      finishFunction();
      subject = function;
      restOn(function.symbol());
    }

    @Override
    public void restOn(String symbol) {
      used.add(indexOf(symbol));
    }

    @Override
    public void add(Verdict verdict) {
      verdicts.add(verdict);
      results.add(verdict);
    }

    @Override
    public void add(Assertion assertion) {
      assertions.add(assertion);
      results.add(assertion);
    }

    @Override
    public void add(Invariant invariant) {
      invariants.add(invariant);
      results.add(invariant);
    }

    @Override
    public void add(Finding finding) {
      subject = null;
      results.add(finding);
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
