package dev.vigil.analysis.invariant.engine;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/**
 * A run from the start to the failure of a goal.
 *
 * @param inputs the first value of each that the steps name
 * @param states those at the heads that it passes; long stretches of one loop are left out
 */
public record Trace(Map<String, BigInteger> inputs, List<State> states) {}
