package dev.vigil.analysis.invariant;

import dev.vigil.ir.Expr;
import dev.vigil.ir.Span;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What other analyses may rely on in a function. Like them, it takes for granted the function's own
 * preconditions, and that no overflow happens where it is undefined.
 *
 * @param invariants conditions over registers, by the block at whose start they hold; evaluating
 *     one overflows nowhere that is undefined
 * @param proved the spans of the assertions that hold
 */
public record LoopFacts(Map<Integer, List<Expr>> invariants, Set<Span> proved) {
  public static final LoopFacts NONE = new LoopFacts(Map.of(), Set.of());
}
