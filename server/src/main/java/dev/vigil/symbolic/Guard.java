package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The condition under which execution gets somewhere, as a chain that paths share. A link is a
 * branch that was taken, or a fact: something checked or promised on the way. Joins keep only the
 * branches, so the conditions stay those that the user wrote.
 */
@SuppressWarnings("ReferenceEquality") // A link is a point of one execution.
public final class Guard {
  private final @Nullable Guard parent;
  private final boolean isFact;
  private final int serial;
  private final int depth;
  private List<Term> literals;
  private @Nullable Term path;

  Guard(@Nullable Guard parent, boolean isFact, List<Term> literals, int serial) {
    this.parent = parent;
    this.isFact = isFact;
    this.literals = literals;
    this.serial = serial;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  public @Nullable Guard parent() {
    return parent;
  }

  public boolean isFact() {
    return isFact;
  }

  /** Greater for whatever was made later in the run. */
  public int serial() {
    return serial;
  }

  public List<Term> literals() {
    return literals;
  }

  /** A loop's invariants are known only after its body has run. */
  public void establish(List<Term> facts) {
    literals = facts;
  }

  /** All the branches up to here. */
  public Term path() {
    if (path == null) {
      Term before = parent == null ? Term.TRUE : parent.path();
      path = isFact ? before : Logic.and(before, Logic.all(literals));
    }
    return path;
  }

  /** The branches after an earlier link, or all of them, oldest first. */
  public List<Term> branchesSince(@Nullable Guard earlier) {
    List<Term> branches = new ArrayList<>();
    for (Guard link = this; link != null && link != earlier; link = link.parent) {
      if (!link.isFact) {
        branches.addAll(link.literals.reversed());
      }
    }
    return branches.reversed();
  }

  public boolean follows(Guard other) {
    return commonWith(other) == other;
  }

  int depth() {
    return depth;
  }

  /** The last link that both share. */
  public Guard commonWith(Guard other) {
    Guard mine = this;
    Guard theirs = other;
    while (mine != theirs) {
      if (mine.depth >= theirs.depth) {
        mine = Objects.requireNonNull(mine.parent);
      } else {
        theirs = Objects.requireNonNull(theirs.parent);
      }
    }
    return mine;
  }
}
