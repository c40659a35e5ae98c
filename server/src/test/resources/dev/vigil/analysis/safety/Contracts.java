import java.util.*;

abstract class Contracts {
  @interface Nullable {}
  @interface NonNull {}
  static final int MAX = 5;
  int count;

  abstract @Nullable String find();

  //@ requires 0 <= i && i < MAX;
  //@ ensures \result == i;
  static int pick(int i) { return i; } // safe-if

  int outside() { // bug
    return pick(7); // precondition-violation: i < 5
  }

  //@Override
  /*@ public normal_behavior
    @   requires n > 0;
    @   assignable count;
    @   ensures count == n;
    @ also exceptional_behavior
    @   requires n == 0;
    @   signals_only IllegalStateException;
    @*/
  abstract void reset(int n);

  int afterReset() { reset(2); return 1 / count; } // safe

  int untested() { // bug
    return find().length(); // null-dereference
  }

  abstract @Nullable String getOwner();

  int knowsItsState() { return getOwner().length(); } // safe-if

  int tested() { return find() == null ? 0 : find().length(); } // safe

  static void take(@NonNull String s, List<String> rest) {} // safe-if

  void passesNull() { // bug
    take("", null);
    take(null, null); // null-dereference
  }

  static int ignoresNull(@Nullable String s) { // bug
    return s.length(); // null-dereference
  }

  static int mindsNull(@Nullable String s) { return s == null ? 0 : s.length(); } // safe

  record Size(int value) {
    //@ requires value > 0;
    Size {} // safe-if: value > 0
  }

  Size five() { return new Size(5); } // safe

  int absent() { // bug
    return new HashMap<String, String>().get("a").length(); // null-dereference
  }

  int lastPut() { // bug
    Map<Integer, Integer> map = new HashMap<>();
    map.put(1, 7);
    map.put(2, 0);
    return 10 / map.get(2); // division-by-zero
  }

  int shifted() { // safe-if
    LinkedList<String> list = new LinkedList<>();
    list.add(null);
    list.addFirst("a");
    return list.get(0).length();
  }

  int beyond() { // bug
    List<Integer> list = new ArrayList<>();
    list.add(1);
    return list.get(1); // precondition-violation
  }

  String empty() { // bug
    return Optional.<String>empty().get(); // precondition-violation
  }

  char caught() { // safe
    try {
      return "abc".charAt(3);
    } catch (IndexOutOfBoundsException e) {
      return 0;
    }
  }

  int boxed() { Integer five = Integer.parseInt("5"); return 10 / five; } // safe

  void asserted(int n) { // bug
    for (int i = 0; i < 2; i++) { count = i; }
    //@ assert count == 1;
    /*@ assert count == 2; @*/ } // assertion-failure
}
