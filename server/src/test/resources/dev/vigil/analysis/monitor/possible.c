#include "kernel.h"

void two_tests_of_memory(struct dev *d) {
  if (d->flags)
    mutex_lock(&d->mutex);
  d->refs++;
  if (d->count)
    mutex_lock(&d->mutex); // double-lock?
  else if (!d->flags)
    return;
  mutex_unlock(&d->mutex);
}

void two_arguments(struct dev *d, int drop, int again) {
  if (drop)
    kfree(d);
  if (again)
    kfree(d); // double-free
}

int freed_in_one_state_and_used_in_another(struct dev *d, struct dev *other) {
  if (other->flags)
    kfree(d);
  if (other->count)
    return d->refs; // use-after-free?
  return 0;
}

int used_whatever_follows(struct dev *d, struct dev *other) {
  if (other->flags)
    kfree(d);
  if (other->count)
    work(other);
  return d->refs; // use-after-free
}

int fails_before_the_conditional_release(struct dev *d) {
  if (d->flags)
    mutex_lock(&d->mutex);
  if (work(d))
    return -EINVAL; // lock-held-at-return
  if (d->flags)
    mutex_unlock(&d->mutex);
  return 0;
}

int step(int);

int forgets_to_return(struct dev *d) {
  if (work(d))
    kfree(d);
  if (step(2))
    return -EINVAL;
  return d->refs; // use-after-free
}

static void locks_if_busy(struct dev *d) {
  if (d->count) {
    spin_lock(&d->lock);
    spin_unlock(&d->lock);
  }
}

void callee_seldom_locks(struct dev *d) {
  spin_lock(&d->lock);
  locks_if_busy(d); // double-lock?
  spin_unlock(&d->lock);
}

int possible_before_likely(struct dev *d) {
  spin_lock(&d->lock);
  if (d->flags) {
    locks_if_busy(d); // double-lock?
    return -EINVAL; // lock-held-at-return
  }
  spin_unlock(&d->lock);
  return 0;
}

static void serves(struct dev *d, int status) {
  if (status & 4) {
    spin_lock(&d->lock);
    spin_unlock(&d->lock);
  }
}

void callee_locks_for_a_status_bit(struct dev *d) {
  spin_lock(&d->lock);
  serves(d, work(d)); // double-lock
  spin_unlock(&d->lock);
}

static int window(struct dev *d, int offset) {
  if (offset < 0)
    return -EINVAL;
  return work(d) ? 1 : 0;
}

static void reads(struct dev *d, int offset) {
  if (window(d, offset) == 1) {
    spin_lock(&d->lock);
    spin_unlock(&d->lock);
  }
}

void callee_locks_by_what_its_helper_finds(struct dev *d) {
  spin_lock(&d->lock);
  reads(d, 4); // double-lock?
  spin_unlock(&d->lock);
}

static void drops(struct dev *d, int *count) {
  --*count;
  if (d->refs == 0)
    kfree(d);
}

int callee_may_free(void) {
  struct dev *d = kmalloc(sizeof *d, GFP_KERNEL);
  if (!d)
    return -ENOMEM;
  d->refs = 1;
  drops(d, &d->refs);
  return 0; // memory-leak?
}

static int prepares(struct dev *d, char **key) {
  *key = kmalloc(8, GFP_KERNEL);
  if (!*key)
    return -ENOMEM;
  return d->flags > 2 ? -EINVAL : 0;
}

int callee_fails_in_two_ways(struct dev *d) {
  char *key;
  int error = prepares(d, &key);
  if (error)
    return error; // memory-leak?
  kfree(key);
  return 0;
}

struct holder { struct dev first; };

static void takes_unless_null(struct dev *d) {
  if (d)
    mutex_lock(&d->mutex);
}

void passes_a_first_member(struct holder *h) {
  takes_unless_null(&h->first);
  mutex_unlock(&h->first.mutex);
}

static void opens_report(struct dev *d, int *count) { mutex_lock(&d->mutex); ++*count; }
static void reports(struct dev *d) {
  opens_report(d, &d->count);
  mutex_unlock(&d->mutex);
}

void callee_passes_a_later_member(struct dev *d) {
  struct dev *parent = d->parent;
  mutex_lock(&parent->mutex);
  reports(parent); // double-lock
  mutex_unlock(&parent->mutex);
}

int pause_for(int);

int tells_by_the_time_left_lock(struct dev *d, int time) {
  mutex_lock(&d->mutex);
  while (d->flags) {
    mutex_unlock(&d->mutex);
    time = pause_for(time);
    if (!time)
      break;
    mutex_lock(&d->mutex);
  }
  return time;
}

void lets_go(struct dev *d) { mutex_unlock(&d->mutex); }

static void odd_lock(struct mutex *m) { m->owner = 1; }

void lock_with_no_spec(struct dev *d) {
  odd_lock(&d->mutex);
  mutex_unlock(&d->mutex);
  odd_lock(&d->mutex);
  mutex_unlock(&d->mutex);
}
