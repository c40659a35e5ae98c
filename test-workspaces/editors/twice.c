#include <assert.h>

int first(const int *values) { return values[0]; }

int twice(int n) {
  if (n < 0 || n > 1000) {
    return 0;
  }
  int sum = 0;
  for (int i = 0; i < n; i++) {
    sum += 2;
  }
  assert(sum == 2 * n);
  return sum;
}
