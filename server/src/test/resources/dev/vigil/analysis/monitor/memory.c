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

static long describe(unsigned long length, char **out) {
  unsigned long size = length + 2;
  *out = kmalloc(size, GFP_KERNEL);
  if (!*out)
    return -ENOMEM;
  return size;
}

int a_size_is_no_error(unsigned long length) {
  char *text;
  long size = describe(length, &text);
  if (size < 0)
    return size;
  kfree(text);
  return 0;
}

static char *name_of(struct dev *d) {
  if (d)
    return NULL;
  return kmalloc(8, GFP_KERNEL);
}

void passes_its_own_argument_on(struct dev *d) { name_of(d); }

void asks_for_a_new_one(void) {
  name_of(NULL);
} // memory-leak

struct message { int code; struct list_head link; };

static void send_and_wait(struct list_head *queue) {
  struct message *m = kmalloc(sizeof *m, GFP_KERNEL);
  if (!m)
    return;
  struct list_head *last = queue->prev;
  queue->prev = &m->link;
  m->link.next = queue;
  m->link.prev = last;
  last->next = &m->link;
  msleep(1);
  kfree(m);
}

void sends_twice(struct list_head *queue) {
  send_and_wait(queue);
  send_and_wait(queue);
}

struct named { char *name; };

int frees_through_another_table(int n) {
  struct named *items = kmalloc(n * sizeof *items, GFP_KERNEL);
  struct named **index = kmalloc(n * sizeof *index, GFP_KERNEL);
  if (items && index) {
    items->name = kmalloc(8, GFP_KERNEL);
    index[0] = items;
    for (struct named **each = index + 1; *each; each++)
      kfree((*each)->name);
  }
  kfree(index);
  kfree(items);
  return 0;
}

static struct dev *find_or_make(int id) {
  struct dev *d = lookup(id);
  if (d)
    return d;
  d = kmalloc(sizeof *d, GFP_KERNEL);
  return d;
}

struct dev *tells_old_from_new_by_contents(int id) {
  struct dev *d = find_or_make(id);
  return d && d->count != id ? d : NULL;
}

struct entry { char *name; struct entry *next, **previous; };
int asprintf(char **, const char *, ...);
struct entry *enqueued(void);

void drains_a_tail_queue(struct entry **first) {
  struct entry *e;
  while ((e = *first)) {
    *e->previous = e->next;
    kfree(e->name);
  }
}

static struct entry *named(void) {
  struct entry *e = enqueued();
  return e && asprintf(&e->name, "x") >= 0 ? e : NULL;
}

int leaves_the_name_to_the_queue(void) { return named() != NULL; }
