#include "show.h"

static int corner(int rows, int columns, int grid[rows][columns]) { return grid[rows - 1][columns - 1]; }

int main(void) {
  int n = 3;
  long row[n + 1];
  int grid[2][n];
  n = 100;
  SHOW(sizeof row); SHOW(sizeof grid); SHOW(sizeof grid[0]);
  for (int i = 0; i < 4; i++) row[i] = i * i;
  for (int i = 0; i < 2; i++) for (int j = 0; j < 3; j++) grid[i][j] = 10 * i + j;
  SHOW(row[3]); SHOW(corner(2, 3, grid));
  char *scratch = __builtin_alloca(n);
  scratch[99] = 7;
  SHOW(scratch[99]);
  return 0;
}
