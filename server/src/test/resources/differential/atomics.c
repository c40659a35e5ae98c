#include <stdatomic.h>
#include "show.h"

int main(void) {
  atomic_int a;
  atomic_init(&a, 5);
  int expected = 4;
  SHOW(a++); SHOW(a += 2); SHOW(atomic_fetch_sub(&a, 3)); SHOW(atomic_exchange(&a, 9));
  SHOW(atomic_compare_exchange_strong(&a, &expected, 1)); SHOW(expected);
  SHOW(atomic_compare_exchange_strong(&a, &expected, 1)); SHOW(atomic_load(&a));
  atomic_thread_fence(memory_order_seq_cst);

  long n = 12, old, new = 7;
  SHOW(__atomic_add_fetch(&n, 1, 0)); SHOW(__atomic_fetch_nand(&n, 6, 0)); SHOW(__atomic_load_n(&n, 0));
  __atomic_exchange(&n, &new, &old, 0);
  SHOW(old); SHOW(n);
  SHOW(__atomic_compare_exchange(&n, &new, &old, 0, 0, 0)); SHOW(n);
  __atomic_store(&n, &new, 0);
  __atomic_load(&n, &old, 0);
  SHOW(old);
  SHOW(__sync_fetch_and_or(&n, 8)); SHOW(__sync_xor_and_fetch(&n, 1)); SHOW(__sync_and_and_fetch(&n, 6));
  SHOW(__sync_val_compare_and_swap(&n, 6, 2)); SHOW(__sync_bool_compare_and_swap(&n, 6, 3));
  SHOW(__sync_lock_test_and_set(&n, 1));
  __sync_lock_release(&n);
  SHOW(n);

  char flag = 0;
  SHOW(__atomic_test_and_set(&flag, 0)); SHOW(__atomic_test_and_set(&flag, 0));
  __atomic_clear(&flag, 0);
  SHOW(flag);
  return 0;
}
