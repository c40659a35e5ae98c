class Summaries {
  static int noise;
  static int divisor;

  int[] data;
  int[] kept;

  Summaries() {
    kept = null;
  }

  /** Too large to be run in its callers. */
  private void clear(int turns) {
    for (int turn = 0; turn < turns; turn++) {
      noise ^= noise >> 1 ^ noise << turn ^ noise >>> turn ^ noise * turn;
      noise ^= noise >> 2 ^ noise << turn ^ noise >>> turn ^ noise * turn;
      noise ^= noise >> 3 ^ noise << turn ^ noise >>> turn ^ noise * turn;
      noise ^= noise >> 4 ^ noise << turn ^ noise >>> turn ^ noise * turn;
      noise ^= noise >> 5 ^ noise << turn ^ noise >>> turn ^ noise * turn;
      noise ^= noise >> 6 ^ noise << turn ^ noise >>> turn ^ noise * turn;
      noise ^= noise >> 7 ^ noise << turn ^ noise >>> turn ^ noise * turn;
      noise ^= noise >> 8 ^ noise << turn ^ noise >>> turn ^ noise * turn;
      noise ^= noise >> 9 ^ noise << turn ^ noise >>> turn ^ noise * turn;
    }
    divisor = 0;
    data = new Summaries().kept;
  }

  int setBefore(int turns) { // safe-if: divisor != 0 after clear()
    divisor = 1;
    clear(turns);
    return 1 / divisor;
  }

  int testedBefore(int turns) { // safe-if: this.data != null after clear()
    if (data == null) {
      return 0;
    }
    clear(turns);
    return data.length;
  }

  int storedInNewObjectsOnly(int turns) { // safe
    if (kept == null) {
      return 0;
    }
    clear(turns);
    return kept.length;
  }
}
