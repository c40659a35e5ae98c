package dev.vigil.workspace;

import dev.vigil.analysis.Results;
import dev.vigil.report.Analysis;
import dev.vigil.report.Assertion;
import dev.vigil.report.Conclusions;
import dev.vigil.report.Exploration;
import dev.vigil.report.FileResult;
import dev.vigil.report.Finding;
import dev.vigil.report.Invariant;
import dev.vigil.report.PointerShape;
import dev.vigil.report.Property;
import dev.vigil.report.Severity;
import dev.vigil.report.Verdict;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What the analyses have said of one text so far, with what two of them share said once. The order
 * in which they ran does not show. One thread may read while another adds.
 */
final class Gathered {
  /** The analyses name the misuse of freed memory in different ways. */
  private static final Set<String> MISUSE_OF_MEMORY =
      Set.of("use-after-free", "double-free", "invalid-free", "invalid-access");

  /** One analysis places a leak at the return, another where the last pointer is lost. */
  private static final String LEAK = "memory-leak";

  private final Map<Analysis, Set<Finding>> findings = new EnumMap<>(Analysis.class);
  private final Map<Analysis, Set<Assertion>> assertions = new EnumMap<>(Analysis.class);

  /** By name at each place, since one use of a macro may define several functions. */
  private final Map<Location, Map<String, Verdict>> verdicts = new TreeMap<>();

  private final Map<Location, Verdict> fixed = new HashMap<>();
  private final Map<Location, Verdict> contradicted = new HashMap<>();
  private final Set<Invariant> invariants = new LinkedHashSet<>();
  private final Set<Property> properties = new LinkedHashSet<>();
  private final Set<PointerShape> shapes = new LinkedHashSet<>();
  private final Set<Exploration> explorations = new LinkedHashSet<>();
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final Set<Problem> errors = new LinkedHashSet<>();

  /** Stands whatever an analysis says. */
  synchronized void fix(Verdict verdict) {
    keep(verdict);
    fixed.put(verdict.location(), verdict);
  }

  /** Stands, once the function has a verdict, unless that one is of a bug. */
  synchronized void contradict(Verdict verdict) {
    contradicted.merge(
        verdict.location(), verdict, (old, later) -> isBug(old) || !isBug(later) ? old : later);
  }

  private static boolean isBug(Verdict verdict) {
    return verdict.kind() == Verdict.Kind.BUG;
  }

  synchronized boolean hasVerdict(Location name) {
    return verdicts.containsKey(name);
  }

  synchronized int findingCount() {
    return findings.values().stream().mapToInt(Set::size).sum();
  }

  private void accept(Verdict verdict) {
    Location name = verdict.location();
    keep(
        fixed.getOrDefault(
            name, isBug(verdict) ? verdict : contradicted.getOrDefault(name, verdict)));
  }

  private void keep(Verdict verdict) {
    verdicts
        .computeIfAbsent(verdict.location(), _ -> new TreeMap<>())
        .put(verdict.function(), verdict);
  }

  /**
   * @param changed is told after each result
   */
  Results from(Analysis analysis, Runnable changed) {
    return new Results() {
      @Override
      public void add(Finding finding) {
        change(() -> findings.computeIfAbsent(analysis, _ -> new LinkedHashSet<>()).add(finding));
      }

      @Override
      public void add(Verdict verdict) {
        change(() -> accept(verdict));
      }

      @Override
      public void add(Assertion assertion) {
        change(
            () -> assertions.computeIfAbsent(analysis, _ -> new LinkedHashSet<>()).add(assertion));
      }

      @Override
      public void add(Invariant invariant) {
        change(() -> invariants.add(invariant));
      }

      @Override
      public void add(Property property) {
        change(() -> properties.add(property));
      }

      @Override
      public void add(PointerShape shape) {
        change(() -> shapes.add(shape));
      }

      @Override
      public void add(Exploration exploration) {
        change(() -> explorations.add(exploration));
      }

      @Override
      public void problem(Problem problem) {
        change(() -> problems.add(problem));
      }

      @Override
      public void error(Problem error) {
        change(() -> errors.add(error));
      }

      private void change(Runnable change) {
        synchronized (Gathered.this) {
          change.run();
        }
        changed.run();
      }
    };
  }

  /** All of it at one moment, with each finding rated as the settings say. */
  synchronized FileResult result(
      String file, List<String> functions, Set<Analysis> analyses, Settings settings) {
    return new FileResult(
        file,
        FileResult.Outcome.ANALYSED,
        "",
        functions,
        findings().stream().flatMap(finding -> rated(finding, settings).stream()).toList(),
        List.copyOf(problems),
        List.copyOf(errors),
        conclusions(),
        analyses);
  }

  /** Empty if its rule is off. */
  private static Optional<FileResult.Rated> rated(Finding finding, Settings settings) {
    return settings
        .severity(finding.rule())
        .map(
            severity ->
                finding.doubtful() && severity == Severity.ERROR ? Severity.WARNING : severity)
        .map(severity -> new FileResult.Rated(finding, severity));
  }

  synchronized List<Finding> findings() {
    Map<String, List<Finding>> byFunction = new HashMap<>();
    for (Set<Finding> ofOneAnalysis : findings.values()) {
      List<Finding> fresh = new ArrayList<>();
      for (Finding finding : ofOneAnalysis) {
        if (!mergeInto(byFunction.getOrDefault(finding.function(), List.of()), finding)) {
          fresh.add(finding);
        }
      }
      fresh.forEach(
          finding ->
              byFunction.computeIfAbsent(finding.function(), _ -> new ArrayList<>()).add(finding));
    }
    return byFunction.values().stream().flatMap(List::stream).sorted(Finding.ORDER).toList();
  }

  /** Whether the fault is among the earlier ones, which then gains its inputs. */
  private static boolean mergeInto(List<Finding> earlier, Finding later) {
    for (int i = 0; i < earlier.size(); i++) {
      Finding kept = earlier.get(i);
      if (isSameFault(kept, later)) {
        if (kept.doubtful() && !later.doubtful()) {
          earlier.set(i, later);
        } else if (kept.inputs().isEmpty()) {
          earlier.set(i, kept.withInputs(later.inputs()));
        }
        return true;
      }
    }
    return false;
  }

  private static boolean isSameFault(Finding a, Finding b) {
    boolean sameRule = a.rule().equals(b.rule());
    if (a.location().line() != b.location().line()) {
      return sameRule && a.rule().equals(LEAK);
    }
    return sameRule || (MISUSE_OF_MEMORY.contains(a.rule()) && MISUSE_OF_MEMORY.contains(b.rule()));
  }

  synchronized Conclusions conclusions() {
    return new Conclusions(
        verdicts.values().stream().flatMap(here -> here.values().stream()).toList(),
        assertions(),
        sorted(invariants, Invariant::location),
        sorted(properties, Property::location),
        sorted(shapes, PointerShape::location),
        sorted(explorations, Exploration::location));
  }

  /** Two analyses may take different parts of one assertion for its place. */
  private List<Assertion> assertions() {
    Map<Integer, List<Assertion>> byLine = new HashMap<>();
    for (Set<Assertion> ofOneAnalysis : assertions.values()) {
      for (Assertion later : ofOneAnalysis) {
        List<Assertion> line =
            byLine.computeIfAbsent(later.location().line(), _ -> new ArrayList<>());
        Assertion same =
            line.stream()
                .filter(earlier -> earlier.location().touches(later.location()))
                .findFirst()
                .orElse(null);
        if (same == null || later.status().compareTo(same.status()) > 0) {
          line.remove(same);
          line.add(later);
        }
      }
    }
    return sorted(byLine.values().stream().flatMap(List::stream).toList(), Assertion::location);
  }

  private static <T> List<T> sorted(Collection<T> results, Function<T, Location> place) {
    return results.stream().sorted(Comparator.comparing(place)).toList();
  }
}
