package dev.vigil.source;

import java.io.Serializable;

/** Something wrong with an input that did not stop the rest from being analysed. */
public record Problem(Location location, String message) implements Serializable {}
