import java.util.List;

class Summaries {
  static int noise;
  static int divisor;

  int[] data;
  int[] kept;
  List<String> names;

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
    if (names != null) {
      names.clear();
    }
  }

  private static int swap(Summaries first, Summaries second, int turns) {
    first.kept = new int[1];
    second.kept = null;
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
    return first.kept.length;
  }

  int givenTwice(int turns) { // unknown: one object by two names
    return swap(this, this, turns);
  }

  String changedByLibrary(int turns) { // safe-if
    if (names == null || names.isEmpty()) {
      return "";
    }
    clear(turns);
    return names.get(0);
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

  static void longCounter(long n, long k) { // safe-if: (\forall long i; i >= 0 && i < n ==> k != (long)(i * i))
    for (long i = 0; i < n; i++) {
      assert i * i != k;
    }
  }
}
