package dev.vigil.analysis.safety;

import dev.vigil.spec.SpecExpr;

/**
 * A precondition as users read it.
 *
 * @param remark what follows the condition, such as "after g()"; empty for none
 * @param isFormal whether a contract can state it
 */
record Requirement(SpecExpr condition, String remark, boolean isFormal) {
  static Requirement informal(String text) {
    return new Requirement(new SpecExpr.Informal(text), "", false);
  }
}
