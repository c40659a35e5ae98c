import java.util.Iterator;
import java.util.Random;

class Blame {
  enum Side {
    LEFT,
    RIGHT
  }

  static class Broken implements Iterator<String> {
    int[] left;

    public boolean hasNext() {
      return left.length > 0;
    }

    public String next() {
      return "";
    }
  }

  static native boolean isValid(int index);

  static int constantsDiffer(Side side) { // safe
    int divisor = side == Side.LEFT ? 0 : 1;
    return side == Side.RIGHT ? 1 / divisor : 0;
  }

  static int noOtherCase(Side side) { // safe-if
    String name = null;
    if (side == Side.LEFT) {
      name = "left";
    } else if (side.equals(Side.RIGHT)) {
      name = "right";
    }
    return name.length();
  }

  static int vetted() { // safe-if
    int index = new Random().nextInt();
    return isValid(index) ? (new int[4])[index] : 0;
  }

  static boolean overridesASpec() { // bug
    Iterator<String> broken = new Broken();
    return broken.hasNext(); // null-dereference
  }

  static int noOtherClass(Object number) { // safe-if
    String name = null;
    if (number instanceof Integer) {
      name = "int";
    } else if (number instanceof Long) {
      name = "long";
    }
    return name.length();
  }

  static int numberFromCaller(String text) { // safe-if
    return (new int[12])[Integer.parseInt(text.trim())];
  }

  String hook() {
    return null;
  }

  int usesHook() { // safe-if
    return hook().length();
  }

  static boolean asksTwice() { // unknown
    return System.getenv("PWD") != null && System.getenv("PWD").startsWith("/");
  }

  static int assertsResult() { // safe
    String home = System.getenv("HOME");
    assert home != null;
    return home.length();
  }

  static int either(String first, String second) { // safe-if
    return first != null ? first.length() : second.length();
  }

  static int givesOneOfTwo(String first) { // safe-if
    return either(first, null);
  }

  static int givesNeither() { // bug
    return either(null, null); // null-dereference
  }

  static native void log(int value);

  static void large(String first, String second, int n) {
    log(first != null ? first.length() : second.length());
    for (int i = 0; i < n; i++) {
      log(i); log(i); log(i); log(i); log(i); log(i); log(i); log(i); log(i); log(i); log(i); log(i);
    }
  }

  static void givesOneToASummary(String first, int n) { // safe-if
    large(first, null, n);
  }

  static void givesNoneToASummary(int n) { // bug
    large(null, null, n); // null-dereference
  }

  static Runnable meantToThrow(int n) {
    return
        () -> large(null, null, n); // unknown: what it is for
  }

  static void named(String name, int size) { // safe-if
    if (name == null) {
      throw new IllegalArgumentException();
    }
  }

  static void answersNullWithNull(Object value) { // safe-if
    named(value == null ? null : "value", 3);
  }

  static void assertsThatNothingThrows(Runnable task) { // safe-if
    try {
      task.run();
    } catch (RuntimeException e) {
      assert false;
    }
  }

  static void assertsThatNoCaseIsLeft(int kind) { // safe-if
    if (kind != 1) {
      assert false;
    }
  }

  static void getsToAssertFalse() { // bug
    int kind = 2;
    if (kind != 1) {
      assert false; // assertion-failure
    }
  }

  static void fail(String message) { // safe
    if (message == null) {
      throw new AssertionError();
    }
    throw new AssertionError(message);
  }

  static void expect(String message, boolean condition) { // safe-if
    if (!condition) {
      fail(message);
    }
  }

  static void expectWithoutMessage(boolean condition) { // safe-if
    expect(null, condition);
  }
}
