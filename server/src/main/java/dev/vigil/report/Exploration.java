package dev.vigil.report;

import dev.vigil.source.Location;

/**
 * All that a shape analysis of one function saw, as the explorer shows it.
 *
 * @param location the function's name, or the settings file that names it
 * @param json one object: the state space, contracts, counterexamples, phase times and sizes
 */
public record Exploration(Location location, String function, String json) {}
