#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct pair { int first, second; };
struct holder { int *pointer; int values[3]; int after; };
union word { unsigned whole; unsigned char bytes[4]; };
struct flags { unsigned low : 3, high : 5; };

int null_through_two_pointers(void) { // bug
  int *p = NULL, **pp = &p;
  return **pp; // null-dereference
}
int null_in_field(void) { // bug
  struct holder h = {0};
  return *h.pointer; // null-dereference
}
int null_where_tested(int *p) { // bug
  if (!p)
    return *p; // null-dereference
  return 0;
}
int null_after_tested(int *p, int *log) { // bug
  if (!p)
    *log = 1;
  return *p; // null-dereference
}
int beyond_row(void) { // bug
  int grid[2][3] = {0};
  return grid[0][3]; // out-of-bounds: index 3 is outside
}
int beyond_member(struct holder *h) { // bug
  return h->values[3]; // out-of-bounds
}
int beyond_cast(void) { // bug
  short small = 1;
  return *(int *)&small; // out-of-bounds: which has 2 bytes
}
int beyond_heap(void) { // bug
  int *p = calloc(4, sizeof *p);
  int last = p[4]; // out-of-bounds
  free(p);
  return last;
}
int beyond_by_chance(void) { // bug
  int table[4] = {0};
  return table[rand() % 5]; // out-of-bounds
}
int within_by_chance(void) { // safe
  int table[5] = {0};
  return table[rand() % 5];
}
void copy_too_much(void) { // bug
  char to[4];
  strcpy(to, "four"); // out-of-bounds
}
size_t copy_enough(const char *from) { // safe-if: valid_read_string(from)
  char *to = malloc(strlen(from) + 1);
  strcpy(to, from);
  size_t length = strlen(to);
  free(to);
  return length;
}
int unwritten_on_one_path(int flag) { // bug
  int value;
  if (flag)
    value = 1;
  return value; // uninitialized-read: 'value'
}
int unwritten_member(void) { // bug
  struct pair a, b;
  a.first = 1;
  b = a;
  return b.second; // uninitialized-read
}
int unwritten_bit_field(void) { // bug
  struct flags f;
  f.low = 1;
  return f.high; // uninitialized-read
}
int written_bit_field(void) { // safe
  struct flags f;
  f.low = 1;
  return 8 / f.low;
}
int zero_in_union(void) { // bug
  union word w = {.whole = 0xff00ff};
  return 1 / w.bytes[1]; // division-by-zero
}
static int zero(void) { return 0; } // safe
int zero_through_pointer(void) { // bug
  int (*get)(void) = zero;
  return 1 / get(); // division-by-zero
}
static int *escaping(void) { int local = 1, *p = &local; return p; } // safe
int dangling(void) { // bug
  return *escaping(); // invalid-access: has returned
}
void free_inside(void) { // bug
  char *p = malloc(4);
  free(p + 1); // invalid-free
}
void free_local(void) { // bug
  int local, *p = &local;
  free(p); // invalid-free
}
void write_literal(void) { // bug
  char *text = "abc";
  text[0] = 'x'; // invalid-access
}
int overflow(void) { // bug
  int most = INT_MAX;
  return most + 1; // signed-overflow
}
unsigned wraps(unsigned x) { return x + 1; } // safe
int shift_too_far(void) { // bug
  int by = 32;
  return 1 << by; // invalid-shift
}
void asserts_own_value(void) { // bug
  int value = 1;
  assert(value == 2); // assertion-failure
}
int tested_allocation(void) { // bug
  int *p = malloc(sizeof *p);
  if (!p)
    *p = 0; // null-dereference
  free(p);
  return 0;
}
int untested_allocation(void) { // safe
  int *p = malloc(sizeof *p);
  *p = 0;
  free(p);
  return 0;
}
static int faulty(void) { // bug
  return 1 / zero(); // division-by-zero
}
int calls_faulty(void) { return faulty(); } // bug: it calls faulty
int out_of_scope(void) { // bug
  int *p;
  {
    int inner = 1;
    p = &inner;
    *p = 2;
  }
  return *p; // invalid-access: whose block has ended
}
static long takes_two(long a, long b) { return a ^ b; } // safe
long wrong_type(void) { // bug
  long (*call)(void) = (long (*)(void))takes_two;
  return call(); // invalid-access: a pointer of another type
}
#define WITH_COPY(value) { int copy = value, *p = &copy; total ^= *p; }
int block_in_macro(void) { // safe
  int total = 0;
  struct pair unused;
  WITH_COPY(1 + 2);
  (void)unused.first;
  return total;
}

int aliases_once_equal(int *a, int *b) { // bug
  if (a != b)
    return 0;
  *a = 1;
  *b = 0;
  return 1 / *a; // division-by-zero
}
void frees_both_unless_equal(int *a, int *b) { // safe-if
  if (a != b)
    free(a);
  free(b);
}
int wide_division(void) { // bug
  __int128 zero = 0;
  return 1 / zero; // division-by-zero
}
int scanf(const char *, ...);
void reads_any_word(void) { // bug
  char word[16];
  scanf("%15s", word);
  scanf("%s", word); // out-of-bounds
}
int leading_zeros(unsigned bits) { // safe-if
  return __builtin_clz(bits);
}
unsigned lowest_bit(unsigned bits) { // safe
  return bits ? 1u << __builtin_ctz(bits) : __builtin_clz(1);
}

typedef int lanes __attribute__((vector_size(16)));
void divides_lanes(void) { // unknown: the division of integer vectors is not modelled
  lanes ones = {1, 1, 1, 1}, zeros = {0};
  ones /= zeros;
}
