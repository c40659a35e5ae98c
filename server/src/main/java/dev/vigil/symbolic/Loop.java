package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A loop whose body was run once, from a state that stands for the start of any turn.
 *
 * @param block the index of its head
 * @param head the link that is to hold its invariants
 * @param back the guard under which it goes round; null if it never does
 * @param end the serial at which its body had run
 * @param given what holds at the head with no need of proof
 * @param symbols the unknowns that stand for what it changes
 * @param onEntry the value of those that stand for a whole slot, and {@code afterTurn} the next one
 */
public record Loop(
    Site site,
    int block,
    Guard entry,
    Guard head,
    @Nullable Guard back,
    int end,
    List<Term> given,
    List<Candidate> candidates,
    List<Counter> counters,
    List<Cursor> cursors,
    List<Scan> scans,
    Set<Term> symbols,
    Map<Term, Term> onEntry,
    Map<Term, Term> afterTurn) {
  /** A guess at an invariant, in the three states that its proof is about. */
  public record Candidate(Term atHead, Term onEntry, Term afterTurn) {}

  /**
   * An unknown that each turn adds {@code step} to.
   *
   * @param neverWraps that it has moved away from its start, which is one of the candidates
   */
  public record Counter(Term symbol, Term start, long step, boolean signed, Term neverWraps) {}

  /**
   * An input that is a new one in each turn after the first.
   *
   * @param next what it is in the turn after
   */
  public record Cursor(Term symbol, Term start, Term next) {}

  /**
   * The loop goes on only while a cell is not zero, and moves on by one cell.
   *
   * @param start the cell of the first turn
   * @param length that of the string there
   */
  public record Scan(Term cell, Term start, Term length) {}
}
