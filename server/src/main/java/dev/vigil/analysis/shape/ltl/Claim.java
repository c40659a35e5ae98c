package dev.vigil.analysis.shape.ltl;

import dev.vigil.source.Location;
import java.util.Map;

/**
 * A formula as a user stated it.
 *
 * @param places where each atom first stands
 */
public record Claim(String text, Location location, Formula formula, Map<Atom, Location> places) {
  public Location placeOf(Atom atom) {
    return places.getOrDefault(atom, location);
  }
}
