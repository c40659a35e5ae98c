package dev.vigil.protocol;

import java.util.List;
import org.eclipse.lsp4j.Location;

/**
 * A finding with its path. All texts are plain, not Markdown.
 *
 * @param steps in execution order; the last is the fault itself
 */
public record Trace(String id, String rule, String function, String message, List<Step> steps) {
  /** One step, {@code depth} calls below the finding's function. */
  public record Step(Location location, String message, int depth) {}
}
