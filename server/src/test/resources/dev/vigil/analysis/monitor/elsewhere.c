/* Locks whose other half is in code that cannot be seen, and faults that look much the same. */
#include "kernel.h"
#define __acquires(x)
#define __releases(x)

void wait_and_drop(spinlock_t *), hand_over(struct mutex *);
void abandon(int), tidy(int), lonely(int), dev_finish_io(struct dev *), dev_poke(struct dev *);
int insert_rcu(struct dev *) __acquires(RCU);
int reconfigure(struct dev *), preempt_count(void);
void queue_later(struct dev *);

void gives_the_lock_away(spinlock_t *lock) {
  spin_lock(lock);
  if (maybe()) {
    wait_and_drop(lock);
    return;
  }
  spin_unlock(lock);
}

void the_file_shows_that_it_comes_back(struct dev *d) {
  mutex_lock(&d->mutex);
  hand_over(&d->mutex);
  if (maybe())
    return; // lock-held-at-return
  mutex_unlock(&d->mutex);
}

int creates(struct dev *d) {
  mutex_lock(&d->mutex);
  if (work(d)) {
    abandon(1);
    return -EINVAL;
  }
  mutex_unlock(&d->mutex);
  return 0;
}

int links(struct dev *d) {
  mutex_lock(&d->mutex);
  if (maybe()) {
    abandon(2);
    return -EINVAL;
  }
  mutex_unlock(&d->mutex);
  return 0;
}

int only_once(struct dev *d) {
  mutex_lock(&d->mutex);
  if (maybe()) {
    lonely(2);
    return -EINVAL; // lock-held-at-return
  }
  mutex_unlock(&d->mutex);
  return 0;
}

int ends_by_name(struct dev *d) {
  spin_lock(&d->lock);
  d->count++;
  dev_finish_io(d);
  return 0;
}

int does_not_end_by_name(struct dev *d) {
  spin_lock(&d->lock);
  d->count++;
  dev_poke(d);
  return 0; // lock-held-at-return
}

static int finish(struct dev *d) __acquires(RCU) { return insert_rcu(d); }

static int add(struct dev *d) __acquires(RCU) {
  if (maybe()) {
    rcu_read_lock();
    return -EINVAL;
  }
  rcu_read_lock();
  d->count++;
  rcu_read_unlock();
  return finish(d);
}

void adds_all(struct dev *d) {
  while (maybe()) {
    finish(d);
    rcu_read_unlock();
  }
}

int one_code_says_that_it_is_dropped(struct dev *d) {
  rtnl_lock();
  int error = reconfigure(d);
  if (error != -16)
    rtnl_unlock();
  return error;
}

int one_code_has_its_own_return(struct dev *d) {
  rtnl_lock();
  int error = reconfigure(d);
  if (error == -16)
    return error; // lock-held-at-return
  rtnl_unlock();
  return error;
}

int keeps_it_too_often_to_have_forgotten(struct dev *d) {
  spin_lock(&d->lock);
  if (maybe())
    return -1;
  if (d->count)
    return -2;
  if (d->refs)
    return -3;
  spin_unlock(&d->lock);
  return 0;
}

static void dev_unlock_soon(struct dev *later, struct dev *d) {
  if (!later)
    mutex_unlock(&d->mutex);
  else
    queue_later(later);
}

int has_a_worker_unlock(struct dev *d) {
  struct dev *later = lookup(0);
  mutex_lock(&d->mutex);
  d->count++;
  dev_unlock_soon(later, d);
  return 0;
}

struct cursor { struct dev *at; };

int advances(struct cursor *c) {
  struct dev *d = c->at;
  if (d) {
    mutex_unlock(&d->mutex);
    mutex_lock(&d->mutex);
    return 1;
  }
  d = lookup(1);
  mutex_lock(&d->mutex);
  c->at = d;
  return 1;
}

static void pause_if_allowed(void) {
  if (!preempt_count())
    msleep(1);
}

void pauses(struct dev *d) {
  spin_lock_irq(&d->lock);
  pause_if_allowed();
  spin_unlock_irq(&d->lock);
}

struct dev *next_under_rcu(int from) {
  for (int i = from; i < 8; i++) {
    rcu_read_lock();
    struct dev *d = lookup(i);
    if (maybe())
      return d;
    rcu_read_unlock();
  }
  return NULL;
}

void stop_walking(struct dev *d) {
  if (d)
    rcu_read_unlock();
}
