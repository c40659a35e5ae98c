#include "kernel.h"

void frees_the_owner_first(struct dev *d) {
  kfree(d);
  kfree(d->buf); // use-after-free: 'd' is used after it was freed
  d->count = 0;
}

void passes_a_member(struct dev *d) {
  kfree(d);
  list_del(&d->list); // use-after-free
}

void passes_it_on(struct dev *d) {
  kfree(d);
  work(d); // use-after-free
}

int prints_and_compares(struct dev *d, struct dev *other) {
  kfree(d);
  printk("%p", d);
  return d == other;
}

int frees_on_both_routes(struct dev *d) {
  int ret;
  d->buf = kmalloc(8, GFP_KERNEL);
  if (!d->buf)
    return -ENOMEM;
  ret = work(d);
  if (ret) {
    kfree(d->buf);
    goto fail;
  }
  return 0;
fail:
  kfree(d->buf); // double-free: 'd->buf'
  return ret;
}

static void drop_buffer(struct dev *d) {
  kfree(d->buf);
  d->buf = NULL;
}

void frees_then_clears(struct dev *d) {
  drop_buffer(d);
  drop_buffer(d);
  kfree(d->buf);
  kfree(NULL);
  kfree(NULL);
}

static void destroy(struct dev *d) {
  if (!d)
    return;
  drop_buffer(d);
  kfree(d);
}

void destroys_twice(struct dev *d) {
  destroy(d);
  destroy(d); // use-after-free
}

static void put(struct dev *d) {
  if (--d->refs == 0)
    kfree(d);
}

void holds_another_reference(struct dev *d) {
  put(d);
  work(d);
  put(d);
}

void empties_a_list(struct list_head *head) {
  while (!list_empty(head)) {
    struct dev *d = container_of(head->next, struct dev, list);
    list_del(&d->list);
    kfree(d);
  }
}

void walks_safely(struct dev *d) {
  for (struct dev *next; d; d = next) {
    next = d->next;
    kfree(d);
  }
}

void walks_unsafely(struct dev *d) {
  for (; d; d = d->next) // use-after-free
    kfree(d);
}

void is_refilled_elsewhere(struct dev *d) {
  kfree(d->buf);
  work(d);
  d->buf[0] = 0;
}

static int consume(struct dev *d) {
  if (maybe()) {
    kfree(d);
    return -EINVAL;
  }
  return 0;
}

void frees_what_the_callee_freed(struct dev *d) {
  if (consume(d))
    kfree(d); // double-free
}

void frees_unless_it_was_the_one_found(int key) {
  struct dev *spare = kmalloc(sizeof(*spare), GFP_KERNEL);
  if (lookup(key) != spare)
    kfree(spare);
}

void frees_unless_inline(struct dev *d) {
  void *room = maybe() ? kmalloc(64, GFP_KERNEL) : &d->count;
  if (room != &d->count)
    kfree(room);
}

static struct dev *newest;

static struct dev *make_registered(void) {
  struct dev *d = kmalloc(sizeof(*d), GFP_KERNEL);
  newest = d;
  return d;
}

void stores_in_what_is_registered(void) {
  struct dev *d = make_registered();
  if (d)
    d->buf = kmalloc(64, GFP_KERNEL);
}

int fill(struct dev *), send(struct dev *);

int sends_what_was_filled(void) {
  struct dev *d = kmalloc(sizeof(*d), GFP_KERNEL);
  if (d && fill(d)) {
    kfree(d);
    return 0;
  }
  if (d)
    send(d);
  return -EINVAL;
}
