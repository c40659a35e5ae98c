package dev.vigil.analysis.monitor;

/** That a function returns with a region unfinished on purpose, for its caller to finish. */
record Claim(Monitor monitor, String function, String key) {
  /** What a counterpart must finish, whichever function makes the claim. */
  Claim byAnyone() {
    return new Claim(monitor, "", key);
  }
}
