package dev.vigil.triage.trace;

import java.util.List;
import java.util.Map;

/**
 * The operations from an entry point to a violation, whichever verifier found them.
 *
 * @param attributes what is known about the trace as a whole, such as its rule or specification
 */
public record Trace(List<Edge> edges, Map<String, String> attributes) {
  /** The attribute that every witness has, as {@link #VIOLATION}, and no finding. */
  public static final String WITNESS_TYPE = "witness-type";

  public static final String VIOLATION = "violation_witness";
}
