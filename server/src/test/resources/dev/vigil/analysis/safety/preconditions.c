#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct device { int count; int slots[8]; struct device *parent; char *name; int ready : 1; };
struct node { int value; struct node *next; };
void prepare(struct device *);
int *find(void);

int optional(int flag, int *p) { return flag ? *p : 0; } // safe-if: flag != 0 ==> \valid_read(p)
int either(int flag, int *p) { return flag ? p[0] : -1 & p[0]; } // safe-if: \valid_read(p)
int divide(unsigned a, unsigned b) { return a / b; } // safe-if: b != 0
int guarded(unsigned a, unsigned b) { return b ? a / b : 0; } // safe
void checked(int n) { assert(n > 0); } // safe-if: n > 0
void aborts(int n) { if (n < 0) abort(); } // safe-if: n >= 0
int slot(struct device *d, int i) { return d->slots[i]; } // safe-if: i >= 0; i < 8; \valid_read(d)
int grandparent(struct device *d) { return d->parent->count; } // safe-if: \valid_read(d); \valid_read(d->parent)
int if_ready(struct device *d) { return d->ready ? *d->name : 0; } // safe-if: \valid_read(d); d->ready != 0 ==> \valid_read(d->name)
void clear(char *p, size_t n) { memset(p, 0, n); } // safe-if: n != 0 ==> \valid(p + (0 .. n - 1))
int found(void) { return *find(); } // safe-if: \valid_read(find())
int lazily(struct device *d) { // safe-if: \valid_read(d); \valid_read(d->name) after prepare()
  if (!d->name)
    prepare(d);
  return *d->name;
}
int correlated_in_memory(struct device *d) { // safe-if
  int value;
  if (d->count)
    value = 1;
  return d->ready ? value : 0;
}
int passes_on(struct device *d) { return slot(d->parent, 2); } // safe-if: \valid_read(d); \valid_read(d->parent)
int breaks_it(struct device *d) { // bug
  return slot(d, 8); // out-of-bounds: in slot
}
