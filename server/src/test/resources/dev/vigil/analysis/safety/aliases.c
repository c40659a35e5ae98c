int count = 1;
extern int total __attribute__((alias("count")));
extern int sum __attribute__((alias("total")));
extern int labelled __asm__("count");

int by_alias(void) { // bug
  count = 1;
  total = 0;
  return 1 / count; // division-by-zero
}
int by_two_aliases(void) { count = 0; sum = 1; return 1 / count; } // safe
int by_label(void) { count = 0; labelled = 1; return 1 / count; } // safe

static unsigned inverse(unsigned n) { return 1 / n; }
unsigned reciprocal(unsigned) __attribute__((alias("inverse")));
unsigned replaceable(unsigned) __attribute__((weak, alias("inverse")));

unsigned calls_alias(unsigned n) { return reciprocal(n); } // safe-if: n != 0
unsigned calls_default(unsigned n) { return replaceable(n); } // safe
