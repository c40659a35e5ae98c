class Initializers {
  static int size;
  static void reset() { size = 0; }
  static class Clearing {
    static { size = 0; }
    static void touch() {}
  }
  static class Indirect { static int own = 1; static { reset(); } }
  static class Heir extends Indirect {}
  static class Harmless { static int own = 1; }

  int setBeforeACall() { // safe-if: size != 0 after the initialisers of Initializers.Clearing
    size = 1;
    Clearing.touch();
    return 10 / size;
  }
  int testedBeforeARead() { // safe-if
    return size == 0 ? 0 : Indirect.own & 10 / size;
  }
  int throughASuperclass() { // safe-if
    size = 1;
    new Heir();
    return 10 / size;
  }
  int inALoop(int n) { // safe-up-to-bound
    size = 1;
    for (int i = 0; i < n; i++) Clearing.touch();
    return 10 / size;
  }
  int setAfterwards() { // safe
    Clearing.touch();
    size = 1;
    return 10 / size;
  }
  int untouched() { // safe
    size = 1;
    return Harmless.own & 10 / size;
  }

  static class TooEarly {
    static final TooEarly ONLY = new TooEarly(); // null-dereference
    static final int[] TABLE = new int[1];
    int first = TABLE[0];
  }
  static class Parent { static { Child.divisor = 1; } }
  static class Child extends Parent { static int divisor; static int share = 10 / divisor; }
  static class InTime {
    static final int[] TABLE = new int[1];
    static final InTime ONLY = new InTime();
    int first = TABLE[0];
  }
}
