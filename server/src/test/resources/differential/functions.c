#include "show.h"

static int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }
static int (*pick(int which))(int, int) { return which ? add : &subtract; }
static const struct { int (*run)(int, int); } operations[] = {{add}, {subtract}};
static int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
static int old_style(c, f) char c; float f; { return c + f; }
static char narrow(int x) { return x; }

static void report(int *p) { printf("cleanup %d\n", *p); *p = -1; }
#define GUARD __attribute__((cleanup(report)))

static int cleanups(int way) {
  int outer GUARD = 1;
  for (int i GUARD = 10; i < 13; i++) {
    int inner GUARD = i * 10, last GUARD = 5;
    if (way == 0) continue;
    if (way == 1) break;
    if (way == 2) goto out;
    return inner + outer;
  }
  SHOW(({ int held GUARD = 8; held + 1; }));
out:
  return outer;
}

int main(void) {
  SHOW(pick(1)(2, 3)); SHOW((**pick(0))(2, 3)); SHOW(operations[1].run(9, 4)); SHOW(pick(1) == add);
  SHOW(factorial(10)); SHOW(old_style(300, 2.5)); SHOW(narrow(511));
  for (int way = 0; way < 4; way++) SHOW(cleanups(way));
  return 0;
}
