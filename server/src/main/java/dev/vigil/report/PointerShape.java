package dev.vigil.report;

import dev.vigil.source.Location;

/**
 * What a variable points to, in words.
 *
 * @param location the text in which that holds; of several around a place, the smallest counts
 * @param text completes "p is ...", such as "null or the head of a singly linked list"
 */
public record PointerShape(Location location, String variable, String text) {}
