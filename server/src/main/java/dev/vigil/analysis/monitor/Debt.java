package dev.vigil.analysis.monitor;

/** An exit that leaves a region unfinished. */
record Debt(Exit exit, Instance instance) {
  boolean isExceptional() {
    return exit.thrown() != null;
  }
}
