package dev.vigil.symbolic;

import dev.vigil.ir.Type;
import dev.vigil.ir.Variable;
import dev.vigil.smt.Rewriter;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.SpecExpr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the unknowns of one run, and knows what each stands for. */
public final class Unknowns {
  /** The function that gives the length of a Java array or string. */
  public static final String LENGTH = "length";

  /** The function that gives the elements before a zero. */
  public static final String STRLEN = "strlen";

  /** Starts the name of a function that tells whether an object is of a class. */
  public static final String INSTANCE_OF = "instanceof ";

  /** Starts the name of an operation that has no exact model. */
  public static final String INEXACT = "~";

  private static final long GETTER_MEMORY =
      Statics.offsetOf(Statics.ghost(Contracts.GAVE_AN_OBJECT));

  private final Map<Term, Unknown> described = new HashMap<>();
  private final Map<Long, Epoch> epochs = new HashMap<>(Map.of(0L, Epoch.ENTRY));
  private final Map<Term, Lvalue> lvalues = new HashMap<>();
  private final Map<Term, Supplier<@Nullable Term>> earlier = new HashMap<>();
  private final Map<Term, Integer> keptSince = new HashMap<>();
  private final Map<Term, List<Term>> calls = new HashMap<>();
  private final UnknownSet.Index index = new UnknownSet.Index();
  private final IdentityHashMap<Term, UnknownSet> within = new IdentityHashMap<>();
  private final Map<Term, Term> interned = new HashMap<>();
  private final IdentityHashMap<Term, Unknown.Source> results = new IdentityHashMap<>();
  private int serial;

  /** Numbers everything that is made, so that a loop can tell what is its own. */
  int next() {
    return ++serial;
  }

  /** The first equal term, which makes comparing large terms a matter of identity. */
  Term intern(Term term) {
    if (term.arity() == 0) {
      return term;
    }
    Term known = interned.putIfAbsent(term, term);
    return known == null ? term : known;
  }

  Term argument(Variable parameter, int bits) {
    Term input = Term.numbered(Op.INPUT, parameter.index(), bits);
    SpecExpr name = new SpecExpr.Parameter(parameter.index());
    described.put(
        input, new Unknown(Unknown.Source.ARGUMENT, parameter.type(), parameter::name, name, null));
    return input;
  }

  Term fresh(Unknown.Source source, Type type, int bits, Supplier<String> label) {
    return fresh(new Unknown(source, type, label, null, null), bits);
  }

  Term fresh(Unknown unknown, int bits) {
    Term symbol = Term.numbered(Op.SYMBOL, next(), bits);
    described.put(symbol, unknown);
    return symbol;
  }

  Term vague(int bits) {
    return fresh(Unknown.Source.VAGUE, new Type.Int(bits, true), bits, () -> "a value");
  }

  /** Stands for any value, in a quantifier. */
  public Term bound(String name, Type.Int type) {
    SpecExpr bound = new SpecExpr.Bound(name);
    return fresh(new Unknown(Unknown.Source.CURSOR, type, () -> name, bound, null), type.bits());
  }

  Epoch epoch(Unknown.Source source, String cause) {
    return note(new Epoch(next(), source, cause, Map.of()));
  }

  Epoch note(Epoch epoch) {
    epochs.put((long) epoch.id(), epoch);
    return epoch;
  }

  public Epoch epochOf(Term cell) {
    return epochs.getOrDefault(cell.value(), Epoch.ENTRY);
  }

  /**
   * Notes what a cell would hold if the code that may have written it had not; null for nothing.
   */
  void noteEarlier(Term cell, Supplier<@Nullable Term> value) {
    earlier.putIfAbsent(cell, value);
  }

  /** Notes the first epoch that the cell's earlier value would have had to outlast. */
  void noteKeptSince(Term cell, int epoch) {
    keptSince.putIfAbsent(cell, epoch);
  }

  int keptSince(Term cell) {
    return keptSince.getOrDefault(cell, earlier.containsKey(cell) ? Integer.MAX_VALUE : 0);
  }

  public @Nullable Term earlierValue(Term cell) {
    Supplier<@Nullable Term> value = earlier.get(cell);
    return value == null ? null : value.get();
  }

  void noteArguments(Term result, List<Term> arguments) {
    calls.put(result, arguments);
  }

  /** Those of the skipped call that gave a result; null for any other unknown. */
  public @Nullable List<Term> argumentsOf(Term result) {
    return calls.get(result);
  }

  void noteLvalue(Term address, Lvalue lvalue) {
    lvalues.putIfAbsent(address, lvalue);
  }

  /** The cell at the rewritten address, which is then named as the old one is. */
  public Term rewriteCell(Term cell, Rewriter rewriter) {
    Term moved = rewriter.withOperands(cell);
    Lvalue lvalue = lvalues.get(cell.left());
    if (lvalue != null && !moved.equals(cell)) {
      List<Term> indices = lvalue.indices().stream().map(rewriter::apply).toList();
      noteLvalue(
          moved.left(), new Lvalue(lvalue.place(), rewriter.apply(lvalue.pointer()), indices));
    }
    Supplier<@Nullable Term> before = earlier.get(cell);
    if (before != null && !moved.equals(cell)) {
      noteKeptSince(moved, keptSince(cell));
      noteEarlier(moved, () -> Optional.ofNullable(before.get()).map(rewriter::apply).orElse(null));
    }
    return moved;
  }

  public @Nullable Lvalue lvalueAt(Term address) {
    return lvalues.get(address);
  }

  public @Nullable Unknown describe(Term unknown) {
    return described.get(unknown);
  }

  public Unknown.Source sourceOf(Term unknown) {
    return switch (unknown.op()) {
      case CELL ->
          unknown.left().offset() == GETTER_MEMORY
              ? Unknown.Source.PRODUCED
              : epochOf(unknown).source();
      case LOCAL, GLOBAL -> Unknown.Source.ADDRESS;
      case APPLY -> { // Floating-point results nest deeply and share their parts.
        Unknown.Source known = results.get(unknown);
        if (known == null) {
          known = sourceOfResult(unknown);
          results.put(unknown, known);
        }
        yield known;
      }
      default -> {
        Unknown known = described.get(unknown);
        yield known == null ? Unknown.Source.VAGUE : known.source();
      }
    };
  }

  /** The outermost unknowns of a term, which are all that a solver sees. */
  public Set<Term> in(Term term) {
    return setOf(term);
  }

  /** The memory that it takes to know the unknowns of each term. */
  long words() {
    return index.words;
  }

  private UnknownSet setOf(Term term) {
    if (term.op().isUninterpreted()) {
      return index.only(term);
    }
    UnknownSet found = term.isConstant() ? index.none : within.get(term);
    if (found == null) {
      found = index.none;
      for (int i = 0; i < term.arity(); i++) {
        found = found.union(setOf(term.operand(i)));
      }
      within.put(term, found);
    }
    return found;
  }

  public boolean has(Term term, Predicate<Unknown.Source> test) {
    for (Term unknown : in(term)) {
      if (test.test(sourceOf(unknown))) {
        return true;
      }
    }
    return false;
  }

  /** Also looks at the addresses of cells and the operands of functions. */
  public boolean anyWithin(Term term, Predicate<Term> test) {
    return anyWithin(term, test, new HashSet<>());
  }

  public Set<Term> allWithin(Term term) {
    Set<Term> all = new LinkedHashSet<>();
    var _ = anyWithin(term, _ -> false, all);
    return all;
  }

  private boolean anyWithin(Term term, Predicate<Term> test, Set<Term> seen) {
    for (Term unknown : in(term)) {
      if (seen.add(unknown)) {
        if (test.test(unknown)) {
          return true;
        }
        for (int i = 0; i < unknown.arity(); i++) {
          if (anyWithin(unknown.operand(i), test, seen)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether any part of it was made after {@link #next} gave this number. */
  public boolean isNewer(Term term, int start) {
    return anyWithin(
        term,
        unknown ->
            switch (unknown.op()) {
              case SYMBOL, LOCAL, CELL, APPLY -> unknown.value() > start;
              default -> false;
            });
  }

  private Unknown.Source sourceOfResult(Term result) {
    if (!result.name().startsWith(INEXACT)) {
      Term subject = result.left().base();
      boolean vague = subject.op().isUninterpreted() && sourceOf(subject) == Unknown.Source.VAGUE;
      return vague ? Unknown.Source.VAGUE : Unknown.Source.ENVIRONMENT;
    }
    if (result.name().equals(INEXACT + Operators.WIDE_CONSTANT)) {
      return Unknown.Source.PRODUCED;
    }
    boolean fromInput = false;
    for (Term operand : result.operands()) {
      if (has(operand, Unknown.Source::isApproximate)) {
        return Unknown.Source.VAGUE;
      }
      fromInput |= has(operand, Unknown.Source::isInput);
    }
    return fromInput ? Unknown.Source.ENVIRONMENT : Unknown.Source.VAGUE;
  }
}
