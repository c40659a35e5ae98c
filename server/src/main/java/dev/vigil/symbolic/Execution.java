package dev.vigil.symbolic;

import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one run of a function leaves to be decided. */
public final class Execution {
  /** Something that happens on the paths through a guard, for traces. */
  public record Note(Guard guard, Site site, int serial, Supplier<String> text, boolean isBranch) {}

  /** The function tested whether {@code value} is zero, and went on under {@code zero}. */
  public record ZeroTest(Term value, Guard zero) {}

  /** Memory that a contract promises. */
  record Grant(Term path, Demand demand, String giver) {}

  /** A call that has neither a body nor a spec. */
  public record SkippedCall(Signature callee, Type result, Site site) {}

  /** A call of the function under analysis that was not followed. */
  public record Recursion(Guard guard, List<Term> arguments, Supplier<String> text) {}

  /** What a call gave that a replay must give again. */
  public record Reply(Guard guard, int serial, String callee, Type type, Term value) {}

  public record Stop(Guard guard, int serial) {}

  /** How much of each list was there at some point. */
  record Mark(
      int obligations,
      int facts,
      int notes,
      int loops,
      int tests,
      int replies,
      int again,
      int stops) {}

  public final Unknowns unknowns = new Unknowns();
  public final List<Obligation> obligations = new ArrayList<>();
  public final List<Guard> facts = new ArrayList<>();
  public final List<Note> notes = new ArrayList<>();
  public final List<Loop> loops = new ArrayList<>();
  public final List<ZeroTest> zeroTests = new ArrayList<>();
  public final List<Reply> replies = new ArrayList<>();
  public final List<Recursion> recursions = new ArrayList<>();
  public final Set<SkippedCall> skipped = new LinkedHashSet<>();
  public final Set<String> assumptions = new LinkedHashSet<>();

  /** The callees that were too large to run, and those of them with unchecked preconditions. */
  public final Set<String> summarized = new LinkedHashSet<>();

  public final Set<String> unchecked = new LinkedHashSet<>();

  /** Those that only a claim of a bug needs. */
  public final Set<String> doubtsAboutBugs = new LinkedHashSet<>();

  /** The conditions at which the function's own paths were merged. */
  public final Set<Term> ownChoosers = new HashSet<>();

  /** For such a condition and a register's value, whether it was set after the paths had parted. */
  public final Map<List<Term>, Boolean> setOnPath = new HashMap<>();

  /** For each allocation that may fail, where that was tested, and the serial of the first time. */
  public final Map<Term, Map<Site, Integer>> allocationTests = new HashMap<>();

  /** Whether system calls and calls that may give null succeed, and what they return. */
  public final Set<Term> systemReplies = new HashSet<>();

  /** Where it warns that it should not be there, or calls what by its name may not come back. */
  public final List<Stop> stops = new ArrayList<>();

  /** The checks whose failure a handler takes. */
  public final Set<Term> caught = new LinkedHashSet<>();

  /** The parts of each condition on which macros give null. They count as those of callees. */
  public final Set<Set<Term>> macroTests = new HashSet<>();

  /**
   * The calls in which the function hands on its arguments, with only objects, nulls and flags
   * besides.
   */
  public final Set<Site> handOvers = new HashSet<>();

  /** The conditions on which a call such as {@code realloc} frees its block and gives none. */
  public final Set<Term> emptyResizes = new LinkedHashSet<>();

  /** The arguments that callees branched on. */
  public final Set<Term> calleeTests = new HashSet<>();

  /** The conditions of the function's own {@code ?:}, where that needs no branch. */
  public final Set<Term> ownSelections = new HashSet<>();

  /** The unknowns that decided whether some loop went on. */
  public final Set<Term> loopTests = new HashSet<>();

  /** Sums and products that were checked not to overflow. */
  public final Set<Term> unwrapped = new HashSet<>();

  /** The objects that the run made or met. */
  public final Map<Term, Storage> objects = new HashMap<>();

  /** The inputs that the function may free. */
  public final Set<Term> freedInputs = new LinkedHashSet<>();

  /** Whether it may write memory that it did not make. */
  public boolean writesInputs;

  public boolean readsShared;

  /** Whether other code may have got hold of an object that it made. */
  public boolean sharesOwn;

  public boolean metLargeCallee;

  /** Whether only its own file can call the function. */
  public boolean isPrivate;

  /** Whether it lost track of what was freed or done, which puts every proof in doubt. */
  public boolean isBlind;

  boolean usesErrno;

  /** The condition under which it returns, and what; null if it never does, or gives nothing. */
  public @Nullable Guard exit;

  public @Nullable Term result;

  /** The arguments of the callees that have bodies but were not run. */
  final Set<Term> givenToWriters = new HashSet<>();

  final List<Grant> grants = new ArrayList<>();

  /** Whether a contract promised anything of this input. */
  public boolean isGranted(Term base) {
    return grants.stream().anyMatch(grant -> grant.demand().base().equals(base));
  }

  /** The addresses of the globals that the run met. */
  public Set<Term> globals() {
    return objects.keySet().stream()
        .filter(base -> base.op() == Term.Op.GLOBAL)
        .collect(Collectors.toSet());
  }

  /** Notes an argument of a callee that has a body but is not run, whichever way it is chosen. */
  void giveToWriter(Term argument) {
    if (givenToWriters.add(argument) && argument.op() == Term.Op.SELECT) {
      giveToWriter(argument.right());
      giveToWriter(Logic.otherwise(argument));
    }
  }

  Mark mark() {
    return new Mark(
        obligations.size(),
        facts.size(),
        notes.size(),
        loops.size(),
        zeroTests.size(),
        replies.size(),
        recursions.size(),
        stops.size());
  }

  /** Forgets a trial turn of a loop. */
  void undo(Mark mark) {
    truncate(obligations, mark.obligations());
    truncate(facts, mark.facts());
    truncate(notes, mark.notes());
    truncate(loops, mark.loops());
    truncate(zeroTests, mark.tests());
    truncate(replies, mark.replies());
    truncate(recursions, mark.again());
    truncate(stops, mark.stops());
  }

  private static void truncate(List<?> list, int size) {
    list.subList(size, list.size()).clear();
  }
}
