import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

abstract class Locks {
  private final ReentrantLock lock = new ReentrantLock();
  private final Lock other = new ReentrantLock();
  private final Lock guarded = new ReentrantLock();
  private final ReentrantReadWriteLock halves = new ReentrantReadWriteLock();
  private final StampedLock stamped = new StampedLock();
  private final Semaphore permits = new Semaphore(2);
  int count;

  abstract void io() throws IOException;

  abstract boolean maybe();

  void nests() throws IOException {
    lock.lock();
    try {
      bump();
      io();
    } finally {
      lock.unlock();
    }
  }

  void bump() {
    lock.lock();
    count++;
    lock.unlock();
  }

  void neverLetsGo() {
    lock.lock();
    count++;
  } // lock-held-at-return: 'lock' is still held

  void throwsUnderIt() throws IOException {
    lock.lock();
    io(); // lock-held-at-return
    io();
    lock.unlock();
  }

  void throwsItself() {
    lock.lock();
    if (maybe()) {
      throw new IllegalStateException(); // lock-held-at-return
    }
    lock.unlock();
  }

  void letsGoTwice() {
    lock.lock();
    try {
      if (maybe()) {
        lock.unlock();
      }
    } finally {
      lock.unlock(); // double-unlock
    }
  }

  boolean tries() {
    if (!lock.tryLock()) {
      return false;
    }
    try {
      return maybe();
    } finally {
      lock.unlock();
    }
  }

  void asksWhetherItHolds() {
    lock.lock();
    try {
      if (maybe()) {
        lock.unlock();
      }
    } finally {
      if (lock.isHeldByCurrentThread()) {
        lock.unlock();
      }
    }
  }

  void wrongHalf() {
    halves.readLock().lock();
    if (maybe()) {
      halves.readLock().unlock();
      return;
    }
    halves.writeLock().unlock();
  } // lock-held-at-return

  void upgrades() {
    halves.readLock().lock();
    halves.writeLock().lock(); // double-lock
    halves.writeLock().unlock();
    halves.readLock().unlock();
  }

  void downgrades() {
    halves.writeLock().lock();
    halves.readLock().lock();
    halves.writeLock().unlock();
    halves.readLock().unlock();
  }

  void stampedDoesNotNest() {
    long stamp = stamped.writeLock();
    try {
      stamped.unlockRead(stamped.readLock()); // double-lock
    } finally {
      stamped.unlockWrite(stamp);
    }
  }

  int readsOptimistically() {
    long stamp = stamped.tryOptimisticRead();
    try {
      for (; ; stamp = stamped.readLock()) {
        if (stamp != 0 && stamped.validate(stamp)) {
          return count;
        }
        if (StampedLock.isReadLockStamp(stamp)) {
          return count;
        }
      }
    } finally {
      if (StampedLock.isReadLockStamp(stamp)) {
        stamped.unlockRead(stamp);
      }
    }
  }

  void locksInsideTheTry() throws InterruptedException {
    try {
      lock.lockInterruptibly();
      count++;
    } finally {
      lock.unlock(); // double-unlock
    }
  }

  AutoCloseable returnsAGuard() {
    lock.lock();
    return lock::unlock;
  }

  void keepsAPermit() throws InterruptedException {
    permits.acquire();
    if (maybe()) {
      return; // lock-held-at-return
    }
    permits.release();
  }

  void open() {
    other.lock();
  }

  void shut() {
    other.unlock();
  }

  void usesHelpers() throws IOException {
    open();
    try {
      io();
    } finally {
      shut();
    }
  }

  private static final class Guard implements AutoCloseable {
    private final Lock held;

    Guard(Lock held) {
      this.held = held;
      held.lock();
    }

    @Override
    public void close() {
      held.unlock();
    }
  }

  void usesAGuard() throws IOException {
    try (Guard guard = new Guard(guarded)) {
      io();
    }
  }

  static class Shutter {
    private final Lock lock = new ReentrantLock();

    void shut(java.io.Reader reader) throws IOException {
      lock.lock();
      reader.close();
    } // lock-held-at-return
  }

  static class Referring {
    private final Lock mine = new ReentrantLock();

    AutoCloseable guard() {
      mine.lock();
      return mine::unlock;
    }

    void use(Runnable work) throws Exception {
      try (AutoCloseable guard = guard()) {
        work.run();
      }
    }
  }

  java.util.List<Lock> filterAndLock(Iterable<Lock> all, java.util.Set<Lock> wanted) {
    java.util.List<Lock> locked = new java.util.ArrayList<>();
    for (Lock each : all) {
      each.lock();
      if (wanted.contains(each)) {
        locked.add(each);
      } else {
        each.unlock();
      }
    }
    return locked;
  }

  static class Locker {
    private final ReentrantLock lock = new ReentrantLock();
    private final Guard guard = new Guard();

    Guard lock() {
      lock.lock();
      return guard;
    }

    class Guard implements AutoCloseable {
      public void close() {
        lock.unlock();
      }
    }
  }

  void usesOneGuardForEver(Locker locker, java.util.concurrent.locks.Condition ready, java.util.Queue<Runnable> tasks) {
    while (!tasks.isEmpty()) {
      try (Locker.Guard guard = locker.lock()) {
        if (tasks.size() == 1) {
          ready.await();
          continue;
        }
      } catch (InterruptedException e) {
        continue;
      }
      tasks.remove().run();
    }
  }
}
