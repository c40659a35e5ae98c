#include "show.h"

int main(void) {
  int big = 2000000000, result; unsigned char byte; unsigned long size, huge = -1UL / 2;
  SHOW(__builtin_add_overflow(big, big, &result)); SHOW(result);
  SHOW(__builtin_sub_overflow(big, 5, &result)); SHOW(result);
  SHOW(__builtin_sub_overflow(1, 2, &byte)); SHOW(byte);
  SHOW(__builtin_mul_overflow(huge, 2, &size)); SHOW(size);
  SHOW(__builtin_mul_overflow(huge, huge, &size)); SHOW(size);
  return 0;
}
