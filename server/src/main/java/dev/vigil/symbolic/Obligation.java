package dev.vigil.symbolic;

import dev.vigil.smt.Term;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that must hold wherever its guard does.
 *
 * @param when which of the values that were merged on the way it is for
 * @param suspects the values that it is about, whose source tells a bug from a precondition
 * @param demand what an input must allow besides, which only a precondition can promise
 * @param atCall the guard at the step of the function under analysis that leads to the site
 * @param message says that it fails
 */
public record Obligation(
    Fault fault,
    Guard guard,
    Term when,
    Term holds,
    List<Term> suspects,
    @Nullable Demand demand,
    Site site,
    Guard atCall,
    int serial,
    Supplier<String> message) {
  /** The same in each run of a function, and in each turn of a loop. */
  public record Key(Site site, Fault fault) {}

  public Term condition() {
    return Logic.implies(when, holds);
  }

  /** That execution gets there and it does not hold. */
  public Term failure() {
    return Logic.and(guard.path(), Logic.not(condition()));
  }

  /** The same for some of the paths, on which less has to hold. */
  public Obligation inCase(Term condition, Term then) {
    return new Obligation(
        fault,
        guard,
        Logic.and(when, condition),
        then,
        suspects,
        demand,
        site,
        atCall,
        serial,
        message);
  }

  public Key key() {

    return new Key(site, fault);
  }
}
