package ledger;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Balances that threads share. Each "expect" comment marks a fault that Vigil reports. */
public final class Ledger {
  private final Lock lock = new ReentrantLock();
  private final Map<String, Long> balances = new HashMap<>();

  public void deposit(String account, long amount) {
    lock.lock();
    try {
      balances.merge(account, amount, Long::sum);
    } finally {
      lock.unlock();
    }
  }

  public boolean withdraw(String account, long amount) {
    lock.lock();
    long balance = balances.getOrDefault(account, 0L);
    if (balance < amount) {
      return false; // expect lock-held-at-return
    }
    balances.put(account, balance - amount);
    lock.unlock();
    return true;
  }
}
