#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* The worst case: only the solver can tell that the path exists. */
void release(char *text, int a, int b) {
  puts(text);
  if (a + b == 7 && a - b == 3) free(text);
  free(text);
}
