package dev.vigil.analysis.monitor;

import dev.vigil.ir.Callee;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Variable;
import dev.vigil.smt.Term;
import java.util.regex.Pattern;

/**
 * A function with no known body that is called under a lock for its effect alone, and so may be
 * what releases it. It is cleared of that if the file anywhere goes on to release such a lock after
 * it.
 *
 * @param key of the lock's label
 * @param likely whether it is given the lock itself, or is named for ending something and is given
 *     the lock's object
 */
record Suspect(String callee, String key, boolean likely) {
  private static final Pattern ENDS_SOMETHING =
      Pattern.compile("(^|_)(complete_|(end|finish|done|release|exit|commit|stop|leave)(_|$))");

  /** One that has been called since a region was begun. */
  record Of(Term region, Suspect suspect) {}

  static void noteCall(Run run, State state, CallSite site) {
    Variable target = site.call().target();
    if (run.inputs.encapsulated() || (target != null && run.labels.isRead(target))) {
      return;
    }
    for (Instance lock : state.instances) {
      if (lock.monitor().scope == Monitor.Scope.ADDRESS && lock.isUnfinished()) {
        String name =
            site.call().callee() instanceof Callee.Indirect(Expr pointer)
                ? run.labels.of(pointer).text()
                : site.name();
        state.addSuspect(
            new Of(
                lock.region(),
                new Suspect(name, lock.label().key(), isLikely(run, site, name, lock))));
      }
    }
  }

  private static boolean isLikely(Run run, CallSite site, String name, Instance lock) {
    for (int i = 0; i < site.arguments().size(); i++) {
      Term argument = site.arguments().get(i);
      // An object has the address of its first member, so only the words tell the two apart.
      boolean isTheLock =
          argument.equals(lock.region())
              && run.labels.of(site.call().arguments().get(i)).text().equals(lock.label().text());
      if (isTheLock
          || (argument.equals(lock.region().base()) && ENDS_SOMETHING.matcher(name).find())) {
        return true;
      }
    }
    return false;
  }

  /** The same for all calls of the callee. */
  Suspect inGeneral() {
    return new Suspect(callee, key, false);
  }
}
