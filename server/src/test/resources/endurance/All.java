import java.util.concurrent.locks.ReentrantLock;

class All {
  private final ReentrantLock lock = new ReentrantLock();
  All next;

  //@ ltl G !{lost};
  static All drop(All list) {
    if (list != null) {
      list.next = null;
    }
    return list;
  }

  //@ requires n >= 0;
  static int count(int n) {
    int i = 0;
    for (int left = n; left > 0; left--) {
      i++;
    }
    assert i == n;
    return i;
  }

  int first(int[] keys) {
    lock.lock();
    Runnable check = () -> count(keys.length);
    try {
      check.run();
    } catch (IllegalStateException e) {
      return switch (keys[0]) {
        case 0 -> "none".length();
        default -> -1;
      };
    }
    lock.unlock();
    return 0;
  }
}
