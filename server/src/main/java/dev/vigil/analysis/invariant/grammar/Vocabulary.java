package dev.vigil.analysis.invariant.grammar;

import static dev.vigil.smt.integer.Integers.towardsZero;
import static dev.vigil.smt.integer.Logic.not;

import dev.vigil.smt.integer.Formula;
import dev.vigil.smt.integer.Formula.Op;
import dev.vigil.smt.integer.Integers;
import dev.vigil.smt.integer.Interval;
import dev.vigil.smt.integer.SExpression;
import dev.vigil.smt.integer.TermReader;
import dev.vigil.source.MalformedText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a grammar can say about some variables, and how to say a given condition in it. */
public final class Vocabulary {
  private static final int MAX_ATOMS = 60_000;
  private static final int MAX_FRAMES = 2000;
  private static final int MAX_GAPS = 16;
  private static final String GAP = "@gap";

  /** What {@code S} derives with gaps for its atoms, and its meaning in terms of the gaps. */
  private record Frame(List<String> pieces, Formula meaning) {}

  private final Grammar grammar;
  private final TermReader reader = new TermReader();
  private final Set<String> names = new HashSet<>();
  private final List<Formula> gaps = new ArrayList<>();
  private final Map<Formula, String> atoms = new LinkedHashMap<>();
  private final List<Frame> frames = new ArrayList<>();
  private boolean isInfix = true;

  /**
   * @param roundsToZero whether {@code /} and {@code %} are C's and Java's, and not SMT-LIB's
   */
  public Vocabulary(
      Grammar grammar, List<Formula> variables, List<String> constants, boolean roundsToZero) {
    this.grammar = grammar.over(variables.stream().map(Formula::name).toList(), constants);
    for (int i = 0; i < MAX_GAPS; i++) {
      gaps.add(Formula.variable(GAP + i, i, Interval.ALL));
    }
    for (Formula variable : Stream.concat(variables.stream(), gaps.stream()).toList()) {
      reader.declare(variable);
      names.add(variable.name());
    }
    defineDivision(InfixReader.QUOTIENT, Integers::quotient, roundsToZero);
    defineDivision(InfixReader.REMAINDER, Integers::modulo, roundsToZero);
    List<String> texts = Derivations.of(this.grammar, Grammar.ATOM, MAX_ATOMS).toList();
    isInfix = texts.stream().limit(100).anyMatch(text -> meaning(text) != null);
    for (String text : texts) {
      Formula atom = meaning(text);
      if (atom != null) {
        atoms.putIfAbsent(atom, text);
      }
    }
    if (!atoms.isEmpty()) {
      collectFrames(
          atoms.values().iterator().next().matches("\\( [^()]*(\\([^()]*\\)[^()]*)* \\)"));
    }
  }

  private void defineDivision(String name, BinaryOperator<Formula> division, boolean roundsToZero) {
    reader.define(
        name,
        (operands, use) -> {
          if (operands.stream().anyMatch(Formula::isCondition)) {
            throw use.malformed("a condition cannot be divided");
          }
          return roundsToZero
              ? towardsZero(division, operands.get(0), operands.get(1))
              : division.apply(operands.get(0), operands.get(1));
        });
  }

  private void collectFrames(boolean atomsAreEnclosed) {
    String test = isInfix ? "%s == 0" : "= %s 0";
    String format = atomsAreEnclosed ? "( " + test + " )" : test;
    Set<Formula> seen = new HashSet<>();
    for (String text : Derivations.of(grammar.withAtom(GAP), Grammar.START, MAX_FRAMES).toList()) {
      List<String> pieces = List.of(text.split(GAP, -1));
      Formula meaning =
          pieces.size() > MAX_GAPS ? null : meaning(fill(pieces, i -> format.formatted(GAP + i)));
      if (meaning != null && seen.add(meaning)) {
        frames.add(new Frame(pieces, meaning));
      }
    }
  }

  private static String fill(List<String> pieces, IntFunction<String> atom) {
    StringBuilder text = new StringBuilder(pieces.getFirst());
    for (int i = 1; i < pieces.size(); i++) {
      text.append(atom.apply(i - 1)).append(pieces.get(i));
    }
    return text.toString();
  }

  /** Whether the grammar's notation is C's or SMT-LIB's. */
  public boolean isUnderstood() {
    return !frames.isEmpty();
  }

  public boolean isInfix() {
    return isInfix;
  }

  /** Null if the text is not a condition in the grammar's notation. */
  public @Nullable Formula meaning(String text) {
    try {
      if (isInfix) {
        return reader.condition(InfixReader.read(text, names));
      }
      List<SExpression> items = SExpression.parse(text);
      return reader.condition(items.size() == 1 ? items.getFirst() : SExpression.list(items, 1));
    } catch (MalformedText e) {
      return null;
    }
  }

  /** The atoms, the shortest first, and their negations if the grammar can negate one. */
  public List<Formula> literals() {
    Set<Formula> literals = new LinkedHashSet<>(atoms.keySet());
    if (frames.stream()
        .flatMap(frame -> frame.meaning().nodes().stream())
        .anyMatch(node -> node.op() == Op.NONZERO)) {
      atoms.keySet().forEach(atom -> literals.add(not(atom)));
    }
    return List.copyOf(literals);
  }

  Collection<String> atomTexts() {
    return atoms.values();
  }

  void reject(Set<String> texts) {
    atoms.values().removeAll(texts);
  }

  /** The most parts that any conjunction, or any disjunction, may have. */
  int widest(Op junction) {
    return Formula.nodes(frames.stream().map(Frame::meaning).toList()).stream()
        .filter(node -> node.op() == junction)
        .mapToInt(node -> node.parts().size())
        .max()
        .orElse(1);
  }

  boolean hasDisjunctionOfConjunctions() {
    return frames.stream()
        .map(Frame::meaning)
        .anyMatch(
            frame ->
                frame.op() == Op.OR && !frame.parts().stream().allMatch(Formula::isComparison));
  }

  /** Everything that the grammar derives, the shortest first. */
  Stream<String> sentences(int limit) {
    return Derivations.of(grammar, Grammar.START, limit);
  }

  /** The shortest text of this very shape that the grammar derives. */
  public Optional<String> say(Formula condition) {
    for (Frame frame : frames) {
      Map<Formula, String> filling = new HashMap<>();
      if (fits(frame.meaning(), condition, filling)) {
        String text =
            fill(
                frame.pieces(),
                i -> filling.getOrDefault(gaps.get(i), atoms.values().iterator().next()));
        if (condition.equals(meaning(text)) || isReordered(condition, meaning(text))) {
          return Optional.of(text);
        }
      }
    }
    return Optional.empty();
  }

  /** An atom with a loose operator in it may bind differently in its frame. */
  private static boolean isReordered(Formula wanted, @Nullable Formula said) {
    if (said == null || wanted.op() != said.op() || wanted.isComparison()) {
      return wanted.equals(said);
    }
    return wanted.parts().size() == said.parts().size()
        && wanted.parts().stream()
            .allMatch(part -> said.parts().stream().anyMatch(other -> isReordered(part, other)));
  }

  private boolean fits(Formula frame, Formula condition, Map<Formula, String> filling) {
    if (frame.isComparison() && gaps.contains(frame.part(0))) {
      String atom = atoms.get(frame.op() == Op.IS_ZERO ? condition : not(condition));
      if (atom != null) {
        filling.put(frame.part(0), atom);
      }
      return atom != null;
    }
    if (frame.isComparison() || frame.parts().isEmpty()) {
      return frame.equals(condition);
    }
    List<Formula> parts =
        condition.op() == frame.op() && !condition.parts().isEmpty()
            ? condition.parts()
            : List.of(condition);
    return distribute(frame.parts(), parts, parts, filling);
  }

  /** Gives each part a place of its own, and repeats parts in the places that are left. */
  private boolean distribute(
      List<Formula> places,
      List<Formula> unplaced,
      List<Formula> all,
      Map<Formula, String> filling) {
    if (places.size() < unplaced.size() || places.isEmpty()) {
      return unplaced.isEmpty();
    }
    for (Formula part : unplaced.isEmpty() ? all : unplaced) {
      List<Formula> rest = new ArrayList<>(unplaced);
      rest.remove(part);
      if (fits(places.getFirst(), part, filling)
          && distribute(places.subList(1, places.size()), rest, all, filling)) {
        return true;
      }
    }
    return false;
  }
}
