package dev.vigil.ir;

import dev.vigil.source.Location;
import java.io.Serializable;

/** The file and line at which a function starts: what turns its spans into locations. */
public record Origin(String file, int line) implements Serializable {
  public Location locate(Span span) {
    return new Location(
        file, line + span.line(), span.column(), line + span.endLine(), span.endColumn());
  }
}
