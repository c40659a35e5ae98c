#include <assert.h>
#include <stdlib.h>
#include <string.h>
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
static int knows_its_commands(int command) { // safe-if
  int result;
  switch (command) {
  case 1:
    result = 0;
    break;
  case 2:
    result = 1;
  }
  return result;
}
int takes_any_command(int command) { // bug
  int result;
  switch (command) {
  case 1:
    result = 0;
    break;
  case 2:
    result = 1;
  }
  return result; // uninitialized-read
}
int reads_a_pointer(int fd) { // safe-if
  int *p;
  return read(fd, &p, sizeof p) == sizeof p ? *p : 0;
}
int tells_objects_apart(int *p) { // safe
  static int first, second;
  int divisor = p == &first ? 0 : 1;
  return p == &second ? 1 / divisor : 0;
}
void die(const char *why), complain(const char *why);
int may_not_come_back(int *p) { // safe-if
  if (!p)
    die("null");
  return *p;
}
int comes_back(int *p) { // bug
  if (!p)
    complain("null");
  return *p; // null-dereference
}
void *reserve(size_t size) __attribute__((alloc_size(1)));
int tests_something_else(int *flag) { // safe-if
  int *block = reserve(4);
  if (*flag)
    *block = 1;
  return 0;
}
#define FIRST_OF(list) ((list) ? (list)[0] : NULL)
int macro_passes_null_on(int **list) { // safe-if
  int *first = FIRST_OF(list);
  return *first;
}
unsigned sets_both_halves(unsigned high) { // unknown: sets some bits
  unsigned word[1];
  word[0] = (word[0] & 0xffff) | high << 16;
  word[0] = (word[0] & 0xffff0000) | 1;
  return word[0];
}
static int order_of(int count) { return count ? 1 : -1; }
static int pool_for(int count) {
  int order = order_of(count);
  if (order < 0)
    abort();
  return order;
}
int hands_on(int count) { // safe-if: count != 0
  return pool_for(count);
}
struct node { struct node *next, *prev; };
static void unlink_node(struct node *n) {
  n->prev->next = n->next;
  n->next->prev = n->prev;
  n->next = n->prev = NULL;
}
void drops_two(struct node *head) { // safe-if
  unlink_node(head->next);
  unlink_node(head->next);
}
void asserts_one_thing_twice(int error) { // safe-if: error == 11
  assert(error == 11 || error == 11);
}

__attribute__((noreturn)) static void give_up(void) { abort(); }
static void *checked_alloc(size_t size) {
  void *block = calloc(1, size);
  if (!block)
    give_up();
  return block;
}
static int *new_counter(void) { return checked_alloc(sizeof(int)); }
int *aborts_without_memory(void) { // safe
  return new_counter();
}

static char *sane_alloc(size_t size) {
  return (long) size < 0 ? NULL : checked_alloc(size + 1);
}
char *takes_any_size(size_t size) { // safe-if
  return memset(sane_alloc(size), 0, 1);
}

void warn(void);
#define WARN(c) ({ int __failed = !!(c); if (__failed) warn(); __failed; })
int warns_of_null(int *p) { // safe-if: \valid_read(p)
  WARN(!p);
  return *p;
}

struct device { unsigned ports; int kind; };
void enable(int address);
void visits_the_ports_in_a_mask(struct device *d) { // safe-if
  static const int addresses[3] = {16, 32, 48};
  for (int port = 0; port < 5; port++)
    if (d->ports & (1 << port))
      enable(addresses[port]);
}

static int is_device(int *kind) { return kind && (unsigned long) kind < -4095UL && *kind == 1; }
#define TO_DEVICE(k) ({ int *__k = k; is_device(__k) ? (struct device *) (__k - 1) : NULL; })
unsigned converts_in_a_macro(int *kind) { // safe-if
  struct device *d = TO_DEVICE(kind);
  return d->ports;
}

struct queue { struct node *next, *prev; };
static struct node *dequeue(struct queue *head) {
  struct node *first = head->next == (struct node *) head ? NULL : head->next;
  if (first)
    unlink_node(first);
  return first;
}
void dequeues_two(struct queue *head) { // safe-if
  if (dequeue(head))
    dequeue(head);
}
