class Programs {
  enum Level {
    HIGH(1),
    NONE(0);
    final int weight;
    Level(int weight) { this.weight = weight; }
  }
  static int count = 5, mark;
  static final int LATE;
  static { LATE = 0; }
  static class Base { static { mark = 7; } }
  static class Derived extends Base {}

  static class InOrder {
    public static void main(String[] arguments) { // safe
      assert count == 5 && mark == 0;
      new Derived();
      assert mark == 7 && Level.HIGH.weight == 1;
    }
  }
  static class Weightless {
    public static void main(String[] arguments) { // bug
      count /= Level.NONE.weight; // division-by-zero
    }
  }
  int lateConstant() { // bug
    return 1 / LATE; // division-by-zero
  }
  int byOrdinal(Level level) { // safe-if: level != null
    return (new int[2])[level.ordinal()];
  }
  int cloned() { // bug
    int[] original = {0};
    int[] copy = original.clone();
    original[0] = 1;
    return 1 / copy[0]; // division-by-zero
  }
  void knownTexts() { // safe
    String start = "ab";
    String text = start + 'c' + 1;
    assert text.equals("abc1") && text != "abc1";
    assert text.charAt(1) == 'b' && text.substring(1, 3).equals("bc");
  }
  void differentTexts() { // bug
    assert "ab".equals("ac"); // assertion-failure
  }
}
