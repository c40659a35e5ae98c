import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

class Checks {
  interface Source { int get(); }
  static class Zero implements Source { public int get() { return 0; } } // safe
  static class One implements Source { public int get() { return 1; } } // safe
  static class Node { Node next; int value; }

  private static final int[] TABLE = {1, 2, 3};
  private int[] items;
  private int size;

  int nothing() { // bug
    String s = null;
    return s.length(); // null-dereference
  }
  int argument(String s) { return s.length(); } // safe-if: s != null
  int element(int i) { return items[i]; } // safe-if: this.items != null; i >= 0; i < this.items.length
  int constant() { return TABLE[2]; } // safe
  int beyondConstant() { // bug
    return TABLE[3]; // out-of-bounds
  }
  int dispatched(boolean one) { // bug
    Source source = one ? new One() : new Zero();
    return 1 / source.get(); // division-by-zero
  }
  int fixed() { // safe
    Source source = new One();
    return 1 / source.get();
  }
  int lambda() { // bug
    Source source = () -> 0;
    return 1 / source.get(); // division-by-zero
  }
  Object wrongCast() { // bug
    Object o = new One();
    return (Zero) o; // invalid-cast
  }
  void wrongElement() { // bug
    Object[] all = new One[1];
    all[0] = new Zero(); // invalid-cast
  }
  <T> T unchecked(Object o) { return (T) o; } // safe
  void hiddenCast() { // unknown
    Zero zero = unchecked(new One());
  }
  int testedCast(Object o) { return o instanceof One ? ((Source) o).hashCode() : 0; } // safe
  int caught(int a, int b) { // safe
    try {
      return a / b;
    } catch (ArithmeticException e) {
      return 0;
    }
  }
  int notCaught(int a, int b) { // safe-if: b != 0
    try {
      return a / b;
    } finally {
      size = 0;
    }
  }
  void logsFailure(StringBuilder log, Object o) { // safe-if
    try {
      log.append(o);
    } catch (RuntimeException e) {
      log.append("failed");
    }
  }
  int inHandler(Runnable task) { // bug
    Node node = null;
    try {
      task.run();
    } catch (IllegalStateException e) {
      return node.value; // null-dereference
    }
    return 0;
  }
  void asserts(int n) { assert n > 0; } // safe-if: n > 0
  void complains(int n) { // safe-if: n >= 0
    if (n < 0) {
      throw new IllegalArgumentException();
    }
  }
  void provokes() { // bug
    complains(-1); // precondition-violation
  }
  void unsupported() { throw new IllegalStateException(); } // safe
  int sum(int[] a) { // safe-if: a != null
    int total = 0;
    for (int each : a) {
      total += each;
    }
    return total;
  }
  int oneTooFar(int[] a) { // bug
    int total = 0;
    for (int i = 0; i <= a.length; i++) {
      total += a[i]; // out-of-bounds
    }
    return total;
  }
  int prefix(int[] a, int n) { // safe-if: n > 0 ==> a != null; a.length >= n
    int total = 0;
    for (int i = 0; i < n; i++) {
      total += a[i];
    }
    return total;
  }
  void reverse(int[] a) { // safe-if: a != null
    for (int i = 0, j = a.length - 1; i < j; i++, j--) {
      int kept = a[i];
      a[i] = a[j];
      a[j] = kept;
    }
  }
  int walk(Node list) { // safe
    int total = 0;
    for (Node n = list; n != null; n = n.next) {
      total += n.value;
    }
    return total;
  }
  int grid() { // bug
    int[][] grid = new int[2][3];
    return grid[1][3]; // out-of-bounds
  }
  int absent() { // bug
    Map<String, Node> map = new HashMap<>();
    return map.get("key").value; // null-dereference
  }
  String empty() { // bug
    Optional<String> none = Optional.empty();
    return none.get(); // precondition-violation
  }
}
