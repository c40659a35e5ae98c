package dev.vigil.triage.trace;

import java.util.List;
import java.util.Map;

/**
 * The operations from an entry point to a violation, whichever verifier found them.
 *
 * @param attributes what is known about the trace as a whole, such as its rule or specification
 */
public record Trace(List<Edge> edges, Map<String, String> attributes) {}
