package dev.vigil.analysis.invariant;

import dev.vigil.analysis.Task;
import dev.vigil.ir.Expr;
import dev.vigil.ir.Function;
import dev.vigil.ir.Span;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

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

  public interface Source {
    /**
     * Finds them for any function of a task's program.
     *
     * @param restsOn is given the functions and globals whose code they depend on
     */
    LoopFacts of(Function function, Task task, Consumer<String> restsOn);
  }
}
