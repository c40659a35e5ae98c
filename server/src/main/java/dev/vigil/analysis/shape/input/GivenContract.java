package dev.vigil.analysis.shape.input;

import java.util.List;

/**
 * What a user says that a method does to one heap.
 *
 * @param symbol such as {@code lists.Node.reverse(lists.Node)}, with dots for nested classes
 */
public record GivenContract(String symbol, Graph precondition, List<Graph> postconditions) {}
