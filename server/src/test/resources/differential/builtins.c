#include "show.h"

static int calls;
static int next(void) { return ++calls; }

#define KIND(x) _Generic((x), int: 1, unsigned: 2, char *: 3, double: next(), default: 5)
#define MAX(a, b) ({ typeof(a) a_ = (a); __auto_type b_ = (b); a_ > b_ ? a_ : b_; })

struct table { int head; struct { char c; int v; } rows[4]; };

int main(void) {
  int x = 3, y = 4;
  SHOW(KIND(x)); SHOW(KIND(1u)); SHOW(KIND("s")); SHOW(KIND(next() + 1L)); SHOW(KIND(1.0)); SHOW(calls);
  SHOW(MAX(next(), 0)); SHOW(sizeof(next())); SHOW((typeof(next()))2.5); SHOW(calls);
  SHOW(__builtin_choose_expr(sizeof(int) == 4, next(), next() + 100)); SHOW(__builtin_choose_expr(0, x, y));
  __builtin_choose_expr(1, x, y) = 9;
  _Generic(x, int: y, default: x) += 2;
  SHOW(x); SHOW(y);
  SHOW(__builtin_types_compatible_p(int, long)); SHOW(__builtin_constant_p(5)); SHOW(__builtin_constant_p(next()));
  SHOW(__builtin_expect(next(), 0)); SHOW(calls); SHOW(__extension__ 5); SHOW(__builtin_offsetof(struct table, rows[2].v));
  __asm__ volatile("" ::: "memory");
  if (x < 0) __builtin_unreachable();
  volatile int shared = 2;
  shared += x;
  SHOW(shared);
  return 0;
}
