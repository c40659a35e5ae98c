#include "show.h"

enum small { MINUS = -1, ONE = 1 };

int main(void) {
  int minus = -7; unsigned one = 1; unsigned char byte = 250; signed char tiny = 127; short half = -2; _Bool flag = 0;
  SHOW(minus / 2); SHOW(minus % 3); SHOW(minus >> 1); SHOW(minus < one); SHOW(minus < (long)one); SHOW(-one); SHOW(~byte);
  SHOW(byte += 10); SHOW(byte -= 5); SHOW(byte >>= 1); SHOW(byte /= minus); SHOW(++tiny); SHOW(tiny--); SHOW(half *= 40000);
  SHOW(minus /= one + 1); SHOW(one << 31); SHOW(1L << byte % 64); SHOW(!byte + !!half);
  SHOW(flag += 2); SHOW(flag++); SHOW(flag); SHOW(flag--); SHOW(flag--); SHOW(flag); SHOW((_Bool)256); SHOW((_Bool)0.5); SHOW((_Bool)&flag);
  SHOW((enum small)half < ONE); SHOW(flag ? -1 : 1u);

  unsigned __int128 wide = 0xffffffffffffffffULL;
  wide *= wide;
  __int128 negative = -1;
  SHOW(wide >> 64); SHOW(wide % 1000003); SHOW(negative * 5 >> 100); SHOW(negative < 0); SHOW((unsigned __int128)negative >> 127);
  SHOW((((unsigned __int128)1 << 100) + 5) >> 98); SHOW((unsigned __int128)-1 / 3 >> 64); SHOW((double)wide / 1e30);

  float f = 0.1f; double d = 0.1, zero = 0; long double extended = 1.5L; int whole = 7;
  SHOW(f == d); SHOW(f * 3 * 1e9); SHOW(d * 3 * 1e17); SHOW((float)16777217); SHOW(-2.9); SHOW((unsigned long)1e19 / 7);
  SHOW(whole *= 1.5); SHOW(whole /= 0.3f); SHOW(f++ * 100); SHOW(--d * 100); SHOW(!d); SHOW(d && zero); SHOW(-zero ? 1 : 2);
  double nan = zero / zero;
  SHOW(nan == nan); SHOW(nan != nan); SHOW(!(nan < 1)); SHOW(nan ? 1 : 2); SHOW(1 / -zero < 0); SHOW(extended * 4 + whole);
  return 0;
}
