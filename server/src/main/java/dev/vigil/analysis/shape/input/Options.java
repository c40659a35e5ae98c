package dev.vigil.analysis.shape.input;

/**
 * How heaps are abstracted, and how large a state space may grow.
 *
 * @param admissible whether the node of a variable keeps the fields that it shows
 * @param collapses whether two externals of a rule may match one node
 * @param postProcesses whether final states are folded as far as they go
 * @param maxStates for each function and precondition
 * @param maxHeap in nodes
 */
public record Options(
    boolean admissible,
    boolean collapses,
    boolean postProcesses,
    boolean collectsGarbage,
    int maxStates,
    int maxHeap) {}
