package dev.vigil.protocol;

import com.google.gson.JsonElement;

/**
 * What the shape analysis of one function saw.
 *
 * @param html a page that shows it, and needs no other file
 * @param data the state space, contracts, counterexamples, phase times and sizes
 */
public record Explorer(String function, String html, JsonElement data) {}
