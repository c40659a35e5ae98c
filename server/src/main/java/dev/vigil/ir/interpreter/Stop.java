package dev.vigil.ir.interpreter;

import dev.vigil.source.Location;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends a run that has no result. The program cannot catch it. */
public final class Stop extends RuntimeException {
  public enum Kind {
    UNDEFINED_BEHAVIOUR,
    /** The IR, or the host, does not say what happens next. */
    NOT_MODELLED,
    /** An assumption is false, so this execution does not exist. */
    INFEASIBLE,
    OUT_OF_BUDGET
  }

  private final Kind kind;
  private @Nullable Location location;

  public Stop(Kind kind, String reason) {
    super(reason);
    this.kind = kind;
  }

  public static Stop undefined(String reason) {
    return new Stop(Kind.UNDEFINED_BEHAVIOUR, reason);
  }

  public static Stop notModelled(String reason) {
    return new Stop(Kind.NOT_MODELLED, reason);
  }

  public Kind kind() {
    return kind;
  }

  /** The step that was running in the innermost function. */
  public Optional<Location> location() {
    return Optional.ofNullable(location);
  }

  void locate(Location step) {
    if (location == null) {
      location = step;
    }
  }
}
