package dev.vigil.ir;

import java.util.List;

/**
 * A function's code, with no trace of where in its file it stands: equal bodies have equal results.
 * Execution starts in block 0. A parameter that lives in memory starts out holding its argument.
 *
 * @param variables the parameters first, a receiver before the others
 */
public record Body(int parameterCount, List<Variable> variables, Type result, List<Block> blocks) {
  public List<Variable> parameters() {
    return variables.subList(0, parameterCount);
  }
}
