package dev.vigil.analysis.invariant.grammar;

public record Grammar() {}
