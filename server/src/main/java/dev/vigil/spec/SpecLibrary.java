package dev.vigil.spec;

import java.util.List;

/** The specs that stand in a user's files. Immutable. */
public final class SpecLibrary {
  final Specs specs;
  final List<UcCruxFile> jsonFiles;

  /** In each list, the one that wins comes first. */
  public SpecLibrary(List<Spec> specs, List<UcCruxFile> jsonFiles) {
    this.specs = new Specs(specs);
    this.jsonFiles = List.copyOf(jsonFiles);
  }
}
