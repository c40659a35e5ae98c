package dev.vigil.workspace.engine;

import dev.vigil.report.Analysis;

/**
 * One analysis of one function: the most that a fault may cost.
 *
 * @param file the one being checked, in which the function need not stand
 */
public record Step(String file, Analysis analysis, String symbol) {}
