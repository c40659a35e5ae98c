#include <stdarg.h>
#include "show.h"

struct pair { long a, b; };

static long rest(int count, va_list list) {
  long total = 0;
  while (count--) total = total * 10 + va_arg(list, int);
  return total;
}

static long twice(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  long total = rest(count, list) + rest(count - 1, copy);
  va_end(copy);
  va_end(list);
  return total;
}

static long mixed(const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  long total = 0;
  for (; *kinds; kinds++) {
    if (*kinds == 'd') total += va_arg(list, double) * 10;
    if (*kinds == 's') total += *va_arg(list, char *);
    if (*kinds == 'p') total += va_arg(list, struct pair).b;
  }
  va_end(list);
  return total;
}

int main(void) {
  SHOW(twice(3, 1, (char)2, (short)3));
  SHOW(mixed("dspd", 1.5f, "A", (struct pair){1, 1000}, 0.25));
  return 0;
}
