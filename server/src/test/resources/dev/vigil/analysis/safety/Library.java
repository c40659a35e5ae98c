import java.util.*;

class Library {
  int field;

  @SuppressWarnings("unchecked")
  static <T> T any(Object value) {
    return (T) value;
  }

  @SuppressWarnings("unchecked")
  static int pollutedList() { // unknown: may be cast
    List raw = new ArrayList();
    raw.add(1);
    List<String> texts = raw;
    return texts.get(0).length();
  }

  static void pollutedArray() { // unknown: may be cast
    String[] texts = any(new Object[1]);
  }

  static int clearedThroughView() { // safe-if
    Map<Integer, Integer> map = new HashMap<>();
    map.put(1, 1);
    map.keySet().clear();
    return 1 / map.size();
  }

  static void pastTheEnd() { // bug
    new ArrayList<String>().iterator().next(); // precondition-violation
  }

  static void insertsBeyond() { // bug
    new StringBuilder().insert(5, "a"); // precondition-violation
  }

  static void nullInDeque() { // bug
    new ArrayDeque<String>().push(null); // null-dereference
  }

  void storeUnderFinally() { // bug
    Object[] numbers = new Integer[1];
    try {
      numbers[0] = "x"; // invalid-cast
    } finally {
      field = 1;
    }
  }

  //@ assignable \nothing;
  void notPure() { // bug
    field = 1; // postcondition-violation: 'field'
  }

  //@ requires s != null || n > 0;
  static void either(String s, int n) {}

  static void neither() { // bug
    either(null, 0); // precondition-violation: s != null || n > 0
  }

  static void nullInNaturalOrder() { // bug
    Map<String, String> map = new TreeMap<>();
    map.put(null, ""); // precondition-violation: key != null
  }

  static void nullInAHashMap() { // safe
    Map<String, String> map = new HashMap<>();
    map.put(null, null);
  }

  static void aComparatorMayTakeNull(Comparator<String> order) { // safe-if
    new TreeSet<>(order).add(null);
  }

  static Object nullInAConcurrentMap() { // bug
    Map<String, String> map = new java.util.concurrent.ConcurrentHashMap<>();
    return map.get(null); // null-dereference
  }

  static void nullInAQueue() { // bug
    Queue<String> queue = new ArrayDeque<>();
    queue.offer(null); // null-dereference
  }

  static Object firstOfNone() { // bug
    return new TreeSet<String>().first(); // precondition-violation
  }

  int throughAListOverAnArray() { // safe-if
    Integer[] numbers = {1};
    java.util.Arrays.asList(numbers).set(0, 0);
    return 10 / numbers[0];
  }

  int catchesABadPattern(String pattern) { // safe-if
    int divisor = 1;
    try {
      "a".matches("" + pattern);
    } catch (IllegalArgumentException e) {
      divisor = 0;
    }
    return 10 / divisor;
  }

  int catchesAnUnmodifiableList() { // safe-if
    int divisor = 1;
    try {
      List.of().clear();
    } catch (RuntimeException e) {
      divisor = 0;
    }
    return 10 / divisor;
  }

  int catchesWhatCannotHappen(int a) { // safe
    int divisor = 1;
    try {
      Math.abs(a);
    } catch (RuntimeException e) {
      divisor = 0;
    }
    return 10 / divisor;
  }

  Object printsNoChars() { // bug
    return String.valueOf((char[]) null); // null-dereference
  }

  Object printsNull() { // safe
    return String.valueOf((Object) null);
  }

  int readsTooMuch() throws java.io.IOException { // bug
    return System.in.read(new byte[1], 0, 4); // precondition-violation
  }

  Object namesNoCharacter() { // bug
    return Character.toChars(-1); // precondition-violation
  }

  @SuppressWarnings({"rawtypes", "unchecked"})
  void givesALambdaAnotherClass() { // unknown: may be cast to java.lang.String
    java.util.function.Consumer raw =
        (java.util.function.Consumer<String>) text -> {};
    raw.accept(1);
  }

  Runnable capturesAnArray(int[] cells) {
    return
        () -> cells[0]++; // safe-if: cells != null; cells.length > 0
  }

  java.util.function.Function<String, Integer> refersToAMethod() {
    return String::length; // safe-if: arg1 != null
  }
}
