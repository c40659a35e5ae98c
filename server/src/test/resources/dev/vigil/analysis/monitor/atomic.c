#include "kernel.h"

static char *make(unsigned flags) { return kmalloc(8, flags); }

void allocates_under_a_spinlock(struct dev *d) {
  spin_lock(&d->lock);
  d->buf = make(GFP_ATOMIC);
  d->next->buf = make(GFP_KERNEL); // sleep-in-atomic: while 'd->lock' is held
  spin_unlock(&d->lock);
  d->parent->buf = make(GFP_KERNEL);
}

void flags_are_the_callers_business(struct dev *d, unsigned flags) {
  spin_lock(&d->lock);
  d->buf = make(flags);
  spin_unlock(&d->lock);
}

void mutex_under_rcu(struct dev *d) {
  rcu_read_lock();
  rcu_read_lock();
  rcu_read_unlock();
  mutex_lock(&d->mutex); // sleep-in-atomic
  mutex_unlock(&d->mutex);
  rcu_read_unlock();
}

void sleeps_with_interrupts_off(struct dev *d) {
  spin_lock_irq(&d->lock);
  msleep(1); // sleep-in-atomic
  msleep(2);
  spin_unlock_irq(&d->lock);
}

static void soft(struct dev *d) {
  spin_lock_bh(&d->lock);
  spin_unlock_bh(&d->lock);
}

void bottom_halves(struct dev *d) {
  unsigned long flags;
  soft(d->next);
  spin_lock_irqsave(&d->lock, flags);
  soft(d->next); // bh-enabled-with-irqs-off
  spin_unlock_irqrestore(&d->lock, flags);
}
