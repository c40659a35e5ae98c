package dev.vigil.source;

/** Something wrong with an input that did not stop the rest from being analysed. */
public record Problem(Location location, String message) {}
