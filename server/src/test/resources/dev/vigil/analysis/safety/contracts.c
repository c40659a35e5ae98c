#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIMIT (4 * 2)
enum { TEN = 10 };
struct device { int id; long cells[2]; };
int counter;

/*@ requires positive: n > 0;
    requires \valid(buffer + (0 .. n - 1));
    assigns buffer[0 .. n-1] \from n;
    ensures 0 <= \result < n; */
int fill(char *buffer, int n);
int fits(void) { char b[8]; return b[fill(b, 8)]; } // safe
int overruns(void) { // bug
  char b[8];
  return fill(b, 9); // out-of-bounds
}
int empty(void) { // bug
  char b[8];
  return fill(b, 0); // precondition-violation: n > 0
}

//@{
void need(int *p, int *q) __attribute__((nonnull(2)));
int *_Nullable find(int *_Nonnull key);
//@}
void first_may_be_null(void) { int x; need(0, &x); } // safe
void second_may_not(void) { // bug
  int x;
  need(&x, 0); // null-dereference: q != \null
}
int untested(void) { // bug
  int key = 1;
  return *find(&key); // null-dereference
}
int tested(void) { int key = 1, *p = find(&key); return p ? *p : 0; } // safe

/*@ requires x < LIMIT && x >= -TEN;
    terminates \true;
    ensures \result == x + 1; */
int next(int x) { return x + 1; } // safe-if: x < 4 * 2 && x >= -10

/*@ behavior low: assumes x < 0; ensures \result == 0;
    behavior high: assumes x >= 0; ensures \result == 1;
    complete behaviors; disjoint behaviors; */
int step(int x) { return x >= 0; } // safe

/*@ assigns counter, d->id;
    ensures counter == \old(counter) + 1 && d->id == sizeof(struct device); */
void stamp(struct device *d);
int stamped(void) { struct device d; counter = 0; stamp(&d); return 1 / counter / d.id; } // safe

/*@ assigns \nothing;
    behavior small: assumes x < 0; ensures \result == 0;
    behavior any: ensures \result >= 0; */
int clamp(int x);
int both_hold(void) { // bug
  return 1 / (clamp(-1) + 0 * counter); // division-by-zero
}

int inside(int n) { // bug
  int s = 20, a[2] = {1, 2};
  if (n) {
    int s = 3;
    //@ assert s == 3;
  }
  //@ assert s == 20 && a[1] == 2;
  //@ assume n > 5;
  /*@ assert n + 2147483647 > 2147483647; */
  /*@ assert s == 21; */ return s; // assertion-failure
}

void printed(void) { char b[5]; sprintf(b, "%s!", "abc"); puts(b); } // safe
void printed_too_much(void) { // bug
  char b[4];
  sprintf(b, "%s!", "abc"); // out-of-bounds
}
void scanned(void) { char b[4]; if (scanf("%3s", b) == 1) puts(b); } // safe
void scanned_too_much(void) { // bug
  char b[4];
  scanf("%4s", b); // out-of-bounds
}
int parsed(void) { return 10 / atoi("500"); } // safe
int grown(void) { // safe
  char *p = calloc(2, 1), *q = p ? realloc(p, 4) : 0;
  return q ? q[1] : 0;
}

int writes;
//@ assigns \nothing;
void assigns_too_little(int *p) { // bug
  *p = 0; // postcondition-violation: outside its assigns clause
}
//@ assigns *p;
void assigns_no_global(int *p) { // bug
  *p = 0;
  writes = 1; // postcondition-violation: 'writes'
}
/*@ requires n >= 0 && n < 100 && \valid(p + (0 .. n));
    assigns p[0 .. n - 1]; */
void assigns_one_more(int *p, int n) { // bug
  for (int i = 0; i <= n; i++)
    p[i] = 0; // postcondition-violation
}
//@ assigns p[0 .. n - 1], writes;
void assigns_enough(int *p, int n) { // safe-if: n > 0 ==> \valid(p + (0 .. n - 1))
  int own[1] = {0};
  for (int i = 0; i < n; i++)
    p[i] = own[0];
  writes = 1;
}

void *malloc(unsigned long), free(void *);
/*@ requires \freeable(block); */
void release_block(void *block);
void releases_what_is_freed(void) { // bug
  void *block = malloc(1);
  if (!block) return;
  free(block);
  release_block(block); // double-free
}
