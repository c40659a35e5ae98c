#include <stdlib.h>
#include <string.h>

#define FOUR(step) step step step step
/* Makes a function too large to be run in its callers. */
#define WORK(n) for (unsigned turn = 0; turn < n; turn++) { FOUR(FOUR(FOUR(noise ^= turn;))) }

struct device { int *p; int count; int size; };
unsigned noise;
int g, other;
void unseen(void);

static void zero(int *p) { *p = 0; }
static void reset(void) { g = 0; }
void clears_g(unsigned n) { WORK(n) reset(); }
void clears_by_address(unsigned n) { WORK(n) zero(&g); }
void clears_target(int *p, unsigned n) { WORK(n) *p = 0; }
void clears_count(struct device *d, unsigned n) { WORK(n) d->count = 0; }
void clears_p(struct device *d, unsigned n) { WORK(n) d->p = 0; }
void clears_all(struct device *d, unsigned n) { WORK(n) memset(d, 0, sizeof *d); }

int set_before(unsigned n) { g = 1; clears_g(n); return 1 / g; } // safe-if: g != 0 after clears_g()
int another_global(unsigned n) { other = 1; clears_g(n); return 1 / other; } // safe
int set_afterwards(unsigned n) { clears_g(n); g = 1; unseen(); return 1 / g; } // safe
int then_skipped(unsigned n) { g = 1; clears_g(n); unseen(); return 1 / g; } // safe-if: g != 0 after unseen()
int by_address(unsigned n) { g = 1; clears_by_address(n); return 1 / g; } // safe-if
int by_argument(unsigned n) { g = 1; clears_target(&g, n); return 1 / g; } // safe-if
int on_one_path(unsigned n) { g = 1; if (n > 9) clears_g(n); return 1 / g; } // safe-if
int in_a_later_turn(unsigned n) { // safe-if
  unsigned sum = 0;
  g = 1;
  for (unsigned i = 0; i < n; i++) {
    sum += 1 / g;
    clears_g(n);
  }
  return sum != 0;
}

struct device one;
int tested_member(unsigned n) { if (!one.count) return 0; clears_count(&one, n); return 1 / one.count; } // safe-if: one.count != 0 after clears_count()
int another_member(unsigned n) { if (!one.size) return 0; clears_count(&one, n); return 1 / one.size; } // safe
int whole_struct(unsigned n) { one.size = 1; clears_all(&one, n); return 1 / one.size; } // safe-if
int tested_pointer(struct device *d, unsigned n) { // safe-if: \valid_read(d); d->p != \null ==> \valid(d); \valid_read(d->p) after clears_p()
  if (!d->p)
    return 0;
  clears_p(d, n);
  return *d->p;
}

int swaps(int *a, int *b, unsigned n) { WORK(n) *a = 1; *b = 0; return 1 / *a; }
void frees(int *a, int *b, unsigned n) { WORK(n) free(a); *b = 0; }

int written_twice(unsigned n) { return swaps(&g, &g, n); } // unknown: one object by two names
int two_members(unsigned n) { return swaps(&one.count, &one.size, n); } // safe
void freed_and_written(int *p, unsigned n) { frees(p, p + 1, n); } // unknown: one object by two names
int uses_g(int *p, unsigned n) { WORK(n) g = 1; *p = 0; return 1 / g; }
int global_and_argument(unsigned n) { return uses_g(&g, n); } // unknown: one object by two names

int member_by_pointer(unsigned n) { int *p = &one.count; *p = 1; clears_count(&one, n); return 1 / *p; } // safe-if
int member_of_copy(unsigned n) { one.count = 1; clears_count(&one, n); struct device copy = one; return 1 / copy.count; } // safe-if
int chosen_argument(unsigned n) { g = 1; clears_target(n ? &g : &other, n); return 1 / g; } // safe-if
