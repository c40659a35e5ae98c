#include "kernel.h"

int interruptible(struct dev *d) {
  int ret = mutex_lock_interruptible(&d->mutex);
  if (unlikely(ret))
    return ret;
  work(d);
  mutex_unlock(&d->mutex);
  return 0;
}

void try_then_wait(struct dev *d) {
  if (!mutex_trylock(&d->mutex))
    mutex_lock(&d->mutex);
  mutex_unlock(&d->mutex);
}

void tried_the_wrong_way_round(struct dev *d) {
  if (mutex_trylock(&d->mutex))
    mutex_lock(&d->mutex); // double-lock
}

void last_reference(struct dev *d) {
  if (refcount_dec_and_lock(&d->refs, &d->lock)) {
    work(d);
    spin_unlock(&d->lock);
  }
}

void by_argument(struct dev *d, int need) {
  if (need)
    spin_lock(&d->lock);
  work(d);
  if (need)
    spin_unlock(&d->lock);
}

void argument_decides(struct dev *d) {
  spin_lock(&d->lock);
  by_argument(d, 0);
  by_argument(d, 1); // double-lock
  spin_unlock(&d->lock);
}

static void by_either(struct dev *d, int a, int b) {
  if (a || b) {
    spin_lock(&d->lock);
    spin_unlock(&d->lock);
  }
}

void neither_argument(struct dev *d) {
  spin_lock(&d->lock);
  by_either(d, 0, 0);
  spin_unlock(&d->lock);
}

void by_member(struct dev *d) {
  if (d->flags & 4)
    mutex_lock(&d->mutex);
  work(d);
  if (d->flags & 4)
    mutex_unlock(&d->mutex);
}

void by_predicate(struct dev *d) {
  if (is_shared(d))
    mutex_lock(&d->mutex);
  work(d);
  if (is_shared(d))
    mutex_unlock(&d->mutex);
}

void by_flag_in_a_loop(struct dev *d) {
  bool locked = 0;
  while (maybe()) {
    if (!locked) {
      spin_lock(&d->lock);
      locked = 1;
    }
    if (work(d)) {
      spin_unlock(&d->lock);
      locked = 0;
    }
  }
  if (locked)
    spin_unlock(&d->lock);
}

void only_a_solver_sees_it(struct dev *d, unsigned a, unsigned b) {
  if (a + 1 > b + 1 && a < 100 && b < 100)
    spin_lock(&d->lock);
  if (b >= a) {
    spin_lock(&d->lock);
    spin_unlock(&d->lock);
  } else if (a < 100) {
    spin_unlock(&d->lock);
  }
}

int found_by_a_counter(struct dev *all) {
  int i;
  for (i = 0; i < 16; i++) {
    spin_lock(&all->lock);
    if (work(all + i))
      break;
    spin_unlock(&all->lock);
  }
  if (i == 16)
    return -EINVAL;
  spin_unlock(&all->lock);
  return 0;
}

void after_a_long_loop(struct dev *d) {
  spin_lock(&d->lock);
  for (int i = 0; i < 1000; i++)
    if (i == 700)
      spin_lock(&d->lock); // double-lock
  spin_unlock(&d->lock);
}

static struct dev *find(int id) {
  struct dev *d = lookup(id);
  if (!d)
    return ERR_PTR(-EINVAL);
  mutex_lock(&d->mutex);
  if (d->flags) {
    mutex_unlock(&d->mutex);
    return ERR_PTR(-ENOMEM);
  }
  return d;
}

int wrapper_holds_on_success(int id) {
  struct dev *d = find(id);
  if (IS_ERR(d))
    return PTR_ERR(d);
  if (work(d))
    return -EINVAL; // lock-held-at-return
  mutex_unlock(&d->mutex);
  return 0;
}

static int ready(struct dev *d) {
  spin_lock(&d->lock);
  if (!d->count) {
    spin_unlock(&d->lock);
    return -EINVAL;
  }
  return 0;
}

void redeems_the_wrapper(struct dev *d) {
  if (ready(d) == 0)
    spin_unlock(&d->lock);
}

static int contains(struct dev *d) {
  _raw_read_lock(&d->rw);
  if (d->count)
    return 1; // lock-held-at-return
  _raw_read_unlock(&d->rw);
  return 0;
}

int takes_it_for_no_wrapper(struct dev *d) { return contains(d) ? work(d) : 0; }

void half_of_a_pair(struct dev *d) {
  if (maybe())
    return;
  mutex_unlock(&d->mutex);
}

static int lets_go_for_its_caller(struct dev *d) {
  if (maybe())
    return 0; // lock-held-at-return
  mutex_unlock(&d->mutex);
  return 0;
}

static const int never = 0;

void by_constant(struct dev *d) {
  spin_lock(&d->lock);
  if (never)
    return;
  spin_unlock(&d->lock);
}

int unlocks_after_failing(struct dev *d) {
  int ret = mutex_lock_interruptible(&d->mutex);
  if (ret)
    goto out;
  d->count++;
out:
  mutex_unlock(&d->mutex); // double-unlock
  return ret;
}

void locks_only_sometimes(struct dev *d, int wait) {
  if (wait)
    spin_lock(&d->lock);
  d->count++;
  spin_unlock(&d->lock); // double-unlock
}

void may_be_called_holding_it(struct dev *d, bool locked) {
  if (!locked)
    spin_lock(&d->lock);
  d->count++;
  spin_unlock(&d->lock);
}

static bool is_unusable(struct dev *d) { return !d || d->flags; }

void predicate_keeps_its_meaning(struct dev *d, struct dev *owner) {
  if (!d)
    spin_lock(&owner->lock);
  if (!is_unusable(d)) {
    spin_lock(&owner->lock);
    spin_unlock(&owner->lock);
  } else if (!d) {
    spin_unlock(&owner->lock);
  }
}

void warning_is_an_assertion(struct dev *d) {
  WARN_ON(mutex_trylock(&d->mutex));
  d->count++;
}

void gc(struct dev *d);

void callee_elsewhere_unlocks(struct dev *d) {
  while (maybe()) {
    mutex_lock(&d->mutex);
    gc(d);
  }
}

typedef struct { spinlock_t *lock; unsigned long flags; } guard_t;
static inline guard_t guard_begin(spinlock_t *l) { guard_t g = { .lock = l }; spin_lock(g.lock); return g; }
static inline void guard_end(guard_t *g) { if (g->lock) spin_unlock(g->lock); }

void scope_guard(struct dev *d) {
  {
    guard_t scope __attribute__((cleanup(guard_end))) = guard_begin(&d->lock);
    if (maybe())
      return;
  }
  guard_t scope __attribute__((cleanup(guard_end))) = guard_begin(&d->lock);
  by_argument(d, 1); // double-lock: 'd->lock'
}

static void locks_unless_held(struct dev *d, bool held) {
  bool takes = !held && !(d->flags & 1);
  if (takes)
    rtnl_lock();
  work(d);
  if (takes)
    rtnl_unlock();
}

void says_truly_that_it_holds(struct dev *d) {
  rtnl_lock();
  locks_unless_held(d, 1);
  rtnl_unlock();
}

int retries_with_the_lock_at_the_break(struct dev *d, unsigned attempts) {
  unsigned count = 0;
  do {
    spin_lock(&d->lock);
    if (maybe())
      break;
    spin_unlock(&d->lock);
  } while (++count < attempts);
  if (count >= attempts)
    return -EINVAL;
  spin_unlock(&d->lock);
  return 0;
}
