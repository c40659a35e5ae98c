package dev.vigil.spec;

import dev.vigil.ir.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the spec of a call. A whole name beats a pattern, a more specific name of the callee beats
 * a less specific one, and an earlier spec beats a later one.
 */
public final class Specs {
  /**
   * The contract for a call.
   *
   * @param replacesBody false if the spec was written for a supertype or as a fallback
   */
  public record Match(Contract contract, boolean replacesBody, boolean fallback) {}

  private record Pattern(List<String> pieces, Spec spec) {
    boolean matches(String name) {
      if (!name.startsWith(pieces.getFirst())) {
        return false;
      }
      int at = pieces.getFirst().length();
      for (int i = 1; i < pieces.size() - 1; i++) {
        int found = name.indexOf(pieces.get(i), at);
        if (found < 0) {
          return false;
        }
        at = found + pieces.get(i).length();
      }
      return name.endsWith(pieces.getLast()) && name.length() - pieces.getLast().length() >= at;
    }
  }

  private final Map<String, List<Spec>> byName = new HashMap<>();
  private final List<Pattern> patterns = new ArrayList<>();

  public Specs(List<Spec> specs) {
    for (Spec spec : specs) {

      for (String name : spec.names()) {
        if (name.contains("*")) {
          patterns.add(new Pattern(List.of(name.split("\\*", -1)), spec));
        } else {
          byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(spec);
        }
      }
    }
  }

  public Optional<Match> find(Signature signature, int argumentCount) {
    List<String> names = signature.specNames();
    for (String name : names) {
      for (Spec spec : byName.getOrDefault(name, List.of())) {
        if (spec.fits(signature, argumentCount)) {
          return match(spec, name, names);
        }
      }
    }
    for (Pattern pattern : patterns) {
      for (String name : names) {
        if (pattern.matches(name) && pattern.spec().fits(signature, argumentCount)) {
          return match(pattern.spec(), name, names);
        }
      }
    }
    return Optional.empty();
  }

  /** The specs that stand under exactly this name, whatever their parameters. */
  List<Spec> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  private static Optional<Match> match(Spec spec, String name, List<String> names) {
    return Optional.of(
        new Match(
            spec.contract(), !spec.fallback() && name.equals(names.getFirst()), spec.fallback()));
  }
}
