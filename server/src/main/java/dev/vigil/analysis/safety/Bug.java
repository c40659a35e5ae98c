package dev.vigil.analysis.safety;

import dev.vigil.symbolic.Fault;
import dev.vigil.symbolic.Site;
import java.util.List;

/**
 * An obligation that can fail through what the function itself produced.
 *
 * @param path what happens on the way, ending with the fault
 */
record Bug(Fault fault, Site site, String message, List<Step> path, Counterexample counterexample) {
  record Step(Site site, String text) {}
}
