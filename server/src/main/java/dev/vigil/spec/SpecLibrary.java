package dev.vigil.spec;

import dev.vigil.ir.Signature;
import java.util.List;
import java.util.Optional;

/** The specs that stand in files: the user's, and those that Vigil ships. Immutable. */
public final class SpecLibrary {
  private final Specs users;

  /**
   * @param users those of {@code .spec} files, the one that wins first
   */
  public SpecLibrary(List<Spec> users) {
    this.users = new Specs(users);
  }

  /** With nothing of the user's. */
  public static SpecLibrary shipped() {
    return new SpecLibrary(List.of());
  }

  Optional<Specs.Match> find(Signature signature, int argumentCount) {
    return users.find(signature, argumentCount);
  }
}
