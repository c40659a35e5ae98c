#include "show.h"

static int calls;
static int next(void) { return ++calls; }

static int ranges(int c) {
  switch (c) {
  case 'a' ... 'z': return 1;
  default: c = -c;
  case -5 ... -1: return c;
  case 0: break;
  }
  return 99;
}

static int duff(int count) {
  int total = 0, turns = (count + 3) / 4;
  switch (count % 4) {
  case 0: do { total += 1;
  case 3: total += 10;
  case 2: total += 100;
  case 1: total += 1000;
          } while (--turns > 0);
  }
  return total;
}

static int threaded(const unsigned char *code) {
  static void *const table[] = {&&increment, &&twice, &&stop};
  int value = 0;
  goto *table[*code++];
increment: value++; goto *table[*code++];
twice: value *= 2; goto *table[*code++];
stop: return value;
}

#define FIND(limit) ({ __label__ found; int i_; for (i_ = 0;; i_++) if (i_ * i_ > (limit)) goto found; found: i_; })
#define FOR_EVER for (;;)
#define FROM(i) for (i = 0;;)
#define STEP(i) for (;; i++)

static int leaves_from_expression(int x) { return 1 + ({ if (x) return 7; 2; }); }

int main(void) {
  SHOW(ranges('q')); SHOW(ranges(-3)); SHOW(ranges(0)); SHOW(ranges(500));
  SHOW(duff(7)); SHOW(duff(8));
  SHOW(threaded((unsigned char[]){0, 0, 1, 0, 1, 2}));
  SHOW(FIND(50) + FIND(10));
  SHOW(leaves_from_expression(0)); SHOW(leaves_from_expression(1));
  SHOW(next() ?: 42); SHOW(calls); SHOW((calls - 1) ?: 42);
  SHOW(0 && next()); SHOW(1 || next()); SHOW(1 && next()); SHOW(calls);
  SHOW((next(), next(), calls));
  int i = 3, n = 0;
  FOR_EVER { if (++n > 4) break; }
  FROM(i) { if (++i > 2) break; }
  STEP(i) { if (i % 2) continue; if (i > 8) break; n += i; }
  for (; i < 14;) i += 3;
  for (int j = 0, k = 9; j < k; j++, k--) switch (j) { case 1: continue; case 2: break; default: n += k; }
  do { if (n > 0) continue; n = 0; } while (0);
  SHOW(i); SHOW(n);
  goto inside;
  while (n < 100) { n += 50; inside: n += 1; }
  if (0) { unlikely: n = -n; } else if (n > 0) goto unlikely;
  SHOW(n);
  calls ? (void)next() : (void)0;
  SHOW(calls);
  switch (1LL << 40) { case 0: SHOW(0); break; case 1LL << 40: SHOW(1); }
  switch ((unsigned char)200) { case -56: SHOW(0); break; case 200: SHOW(1); }
  return 0;
}
