#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

int try_lock(int *context);

static int lock(int *context) {
  int result = try_lock(context);
  if (result == -35)
    *context = 1;
  return result;
}
int callee_picks_the_path(void) { // safe-if
  return lock(NULL);
}
void *asserts_allocation(void) { // safe
  void *block = malloc(4);
  assert(block);
  return block;
}
void asserts_system_call(int fd) { // safe
  char byte;
  long count = read(fd, &byte, 1);
  assert(count == 1);
}
