#include "kernel.h"

void twice(struct dev *d) {
  spin_lock(&d->lock);
  spin_lock(&d->lock); // double-lock: 'd->lock' is locked while it is already held
  spin_unlock(&d->lock);
}

void irqsave_names_the_same_lock(struct dev *d) {
  unsigned long flags;
  spin_lock(&d->lock);
  spin_lock_irqsave(&d->lock, flags); // double-lock: 'd->lock'
  spin_unlock_irqrestore(&d->lock, flags);
}

int unlock_on_both_routes(struct dev *d) {
  int ret;
  mutex_lock(&d->mutex);
  ret = work(d);
  if (ret) {
    mutex_unlock(&d->mutex);
    goto out;
  }
  d->count++;
out:
  mutex_unlock(&d->mutex); // double-unlock
  return ret;
}

int forgets_on_error(struct dev *d) {
  mutex_lock(&d->mutex);
  if (work(d))
    return -EINVAL; // lock-held-at-return: 'd->mutex' is still held
  mutex_unlock(&d->mutex);
  return 0;
}

int caller_of_the_forgetful_is_not_blamed(struct dev *d) {
  forgets_on_error(d);
  return forgets_on_error(d);
}

int forgets_on_success(struct dev *d) {
  mutex_lock(&d->mutex);
  if (d->count)
    return 0; // lock-held-at-return
  work(d);
  mutex_unlock(&d->mutex);
  return 0;
}

void forgets_before_continue(struct dev *d) {
  while (maybe()) {
    spin_lock(&d->lock); // double-lock
    if (d->count) {
      work(d);
      continue;
    }
    spin_unlock(&d->lock);
    break;
  }
  BUG();
}

void forgets_before_retry(struct dev *d) {
retry:
  spin_lock(&d->lock); // double-lock
  if (work(d))
    goto retry;
  spin_unlock(&d->lock);
}

static void count(struct dev *d) {
  spin_lock(&d->lock);
  d->count++;
  spin_unlock(&d->lock);
}
static void count_parent(struct dev *d) { count(d->parent); }
static void count_far(struct dev *d) { count_parent(d); }

void calls_under_the_lock(struct dev *d) {
  spin_lock(&d->parent->lock);
  count(d);
  count_far(d); // double-lock: 'd->parent->lock' is locked while it is already held, by this call to 'count_far'
  spin_unlock(&d->parent->lock);
}

static void breathe(struct dev *d) {
  spin_unlock(&d->lock);
  schedule();
  spin_lock(&d->lock);
}

void callee_drops_and_retakes(struct dev *d) {
  spin_lock(&d->lock);
  breathe(d);
  __cond_resched_lock(&d->lock);
  spin_unlock(&d->lock);
  breathe(d); // double-unlock
}

void list_neighbours(struct dev *d) {
  spin_lock(&d->lock);
  while (d->next) {
    struct dev *previous = d;
    d = d->next;
    spin_lock(&d->lock);
    spin_unlock(&previous->lock);
  }
  spin_unlock(&d->lock);
}

void parent_and_child(struct dev *d) {
  mutex_lock(&d->parent->mutex);
  mutex_lock_nested(&d->mutex, 1);
  mutex_unlock(&d->mutex);
  mutex_unlock(&d->parent->mutex);
}

void a_whole_array(struct dev *all, int n) {
  int i;
  for (i = 0; i < n; i++)
    spin_lock(&all[i].lock);
  while (i--)
    spin_unlock(&all[i].lock);
}

void through_container_of(struct list_head *link) {
  struct dev *d = container_of(link, struct dev, list);
  spin_lock(&d->lock);
  count(container_of(&d->list, struct dev, list)); // double-lock
  spin_unlock(&d->lock);
}

void readers_nest(struct dev *d) {
  _raw_read_lock(&d->rw);
  _raw_read_lock(&d->rw);
  _raw_read_unlock(&d->rw);
  _raw_write_lock(&d->rw); // double-lock
  _raw_write_unlock(&d->rw);
}

int named_another_way(struct dev *d, int id) {
  spin_lock(&d->lock);
  if (work(d)) {
    spin_unlock(&d->lock);
    return -EINVAL;
  }
  spin_unlock(&lookup(id)->lock);
  return 0;
}

void checked_again_under_the_lock(struct dev *d) {
  if (!d->count)
    return;
  spin_lock(&d->lock);
  if (!d->count)
    return; // lock-held-at-return
  spin_unlock(&d->lock);
}

void bug_does_not_return(struct dev *d) {
  spin_lock(&d->lock);
  if (WARN_ON(d->count < 0))
    BUG();
  spin_unlock(&d->lock);
}

static void put_mutex(struct mutex **m) { mutex_unlock(*m); }

int guarded(struct dev *d) {
  struct mutex *held __attribute__((cleanup(put_mutex))) = ({ mutex_lock(&d->mutex); &d->mutex; });
  if (work(d))
    return -EINVAL;
  mutex_lock(&d->mutex); // double-lock
  return 0;
}

static int take(struct dev *d) { mutex_lock(&d->mutex); return 1; }
static int drop(struct dev *d) { mutex_unlock(&d->mutex); return 1; }

void order_left_open(struct dev *d) {
  mutex_lock(&d->mutex);
  d->count = drop(d) + take(d); // double-lock
  mutex_unlock(&d->mutex);
}

int semaphore_kept(struct dev *d) {
  down(&d->sem);
  if (work(d))
    return -EINVAL; // lock-held-at-return
  up(&d->sem);
  up(&d->sem);
  return 0;
}

static void even(struct dev *d, int n);
static void odd(struct dev *d, int n) { if (n) even(d, n - 1); else count(d); }
static void even(struct dev *d, int n) { if (n) odd(d, n - 1); }

void through_recursion(struct dev *d, int n) {
  spin_lock(&d->lock);
  even(d, n); // double-lock
  spin_unlock(&d->lock);
}

static inline void hold(struct dev *d) { _raw_write_lock(&d->rw); }

void wrapper_needs_no_telling_name(struct dev *d) {
  hold(d);
  hold(d); // double-lock
}

struct queue { spinlock_t lock; void (*wake_and_unlock)(struct queue *), (*wake)(struct queue *); };

int unlocked_by_a_callback(struct queue *q) {
  spin_lock(&q->lock);
  if (maybe()) {
    q->wake_and_unlock(q);
    return 0;
  }
  if (maybe()) {
    q->wake(q);
    return 0; // lock-held-at-return
  }
  spin_unlock(&q->lock);
  return 0;
}

static void drop_reference(struct dev *d) {
  if (refcount_dec_and_lock(&d->refs, &d->lock))
    spin_unlock(&d->lock);
}

void drops_a_spare_reference(struct dev *d) {
  spin_lock(&d->lock);
  drop_reference(d);
  spin_unlock(&d->lock);
}

int *table_of(struct dev *);

int locks_with_an_element(struct dev *d, int index) {
  int *entry = (spin_lock(&d->lock), table_of(d) + index);
  if (!entry)
    return -ENOMEM;
  spin_unlock(&d->lock);
  return 0;
}

void finds_itself_again(struct dev *d, int key) {
  spin_lock(&d->lock);
  spin_unlock(&d->lock);
  struct dev *found = lookup(key);
  spin_lock(&found->lock);
  if (found == d)
    spin_unlock(&d->lock);
  else
    spin_unlock(&found->lock);
}
