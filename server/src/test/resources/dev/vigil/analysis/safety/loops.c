#include <stdlib.h>

struct node { unsigned value; struct node *next; };
struct tree { struct tree *left, *right; };
struct buffer { int count; int *items; };
void touch(void);

void fill(int *a, int n) { // safe-if: n > 0 ==> \valid(a + (0 .. n - 1))
  for (int i = 0; i < n; i++)
    a[i] = 0;
}
void fill_down(int *a, unsigned n) { // safe-if: n != 0 ==> \valid(a + (0 .. n - 1))
  while (n--)
    a[n] = 0;
}
void fill_by_pointer(int *a, int n) { // safe-if: n > 0 ==> \valid(a + (0 .. n - 1))
  for (int *p = a; p < a + n; p++)
    *p = 0;
}
void fill_local(int n) { // safe-if: n <= 10
  int a[10];
  for (int i = 0; i < n; i++)
    a[i] = 0;
}
void fill_grid(int a[][4], int n) { // safe-if
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 4; j++)
      a[i][j] = 0;
}
int fill_then_read(int n) { // safe
  if (n < 1)
    return 0;
  int *a = malloc(n * sizeof *a);
  for (int i = 0; i < n; i++)
    a[i] = i;
  int last = a[n - 1];
  free(a);
  return last;
}
void fill_between_calls(struct buffer *b) { // safe-if: \valid_read(b); b->count > 0 ==> \valid(b->items + (0 .. b->count - 1))
  for (int i = 0; i < b->count; i++) {
    touch();
    b->items[i] = 0;
  }
}
int sum(const int *a, int n) { // safe-if
  int total = 0;
  for (int i = 0; i < n; i++)
    total += a[i];
  return total;
}
int largest(const int *a, int n) { // safe-if
  int best = 0;
  for (int i = 1; i < n; i++)
    if (a[i] > a[best])
      best = i;
  return best;
}
int length(const char *s) { // safe-if: valid_read_string(s)
  int n = 0;
  while (s[n])
    n++;
  return n;
}
void copy(char *to, const char *from) { // safe-if: valid_read_string(from); \valid(to + (0 .. strlen(from)))
  while ((*to++ = *from++)) {}
}
void each(int **rows, int n) { // safe-if: n > 0 ==> \valid_read(rows + (0 .. n - 1)); \forall integer i; i >= 0 && i < n ==> \valid(rows[i])
  for (int i = 0; i < n; i++)
    *rows[i] = 0;
}
unsigned walk(struct node *list) { // safe-if: \list(list, next)
  unsigned total = 0;
  for (; list; list = list->next)
    total += list->value;
  return total;
}
void release(struct node *list) { // safe-if
  while (list) {
    struct node *next = list->next;
    free(list);
    list = next;
  }
}
void release_badly(struct node *list) { // bug
  for (; list; list = list->next) // use-after-free
    free(list);
}
void prune(struct tree *t) { // safe-if
  if (t) {
    prune(t->left);
    prune(t->right);
    free(t);
  }
}
void one_too_far(int n) { // bug
  int *a = malloc(n * sizeof *a);
  for (int i = 0; i <= n; i++)
    a[i] = 0; // out-of-bounds
  free(a);
}
int behind_ten(void) { // bug
  int left = 10;
  for (int i = 0; i < 10; i++)
    left--;
  return 1 / left; // division-by-zero
}
int behind_a_thousand(void) { // bug
  int a[1000];
  for (int i = 0; i <= 1000; i++)
    a[i] = i; // out-of-bounds
  return a[0];
}
int behind_a_thousand_calls(void) { // bug
  int left = 1000;
  for (int i = 0; i < 1000; i++)
    if (rand() >= 0)
      left--;
  return 1 / left; // division-by-zero
}
void in_a_late_turn(int n) { // bug
  int *nothing = NULL;
  for (int i = 0; i < n; i++)
    if (i == 1000)
      *nothing = 0; // null-dereference
}
int behind_a_hundred_million(void) { // safe-up-to-bound
  int left = 100000000;
  for (int i = 0; i < 100000000; i++)
    left--;
  return 1 / left;
}
int spared_a_hundred_million(void) { // safe
  int left = 100000001;
  for (int i = 0; i < 100000000; i++)
    left--;
  return 1 / left;
}
static int count_down(int n) { return n ? count_down(n - 1) : 0; } // safe-if
int behind_recursion(void) { // bug
  return 1 / count_down(100); // division-by-zero
}
int search(const int *a, int key) { // safe-if
  int low = 0, high = 99;
  while (low <= high) {
    int middle = low + (high - low) / 2;
    if (a[middle] == key)
      return middle;
    if (a[middle] < key)
      low = middle + 1;
    else
      high = middle - 1;
  }
  return -1;
}
void blank(char *s) { // safe-if: valid_read_string(s); strlen(s) != 0 ==> \valid(s + (0 .. strlen(s) - 1))
  for (; *s; s++)
    *s = ' ';
}
int compare(const char *a, const char *b) { // safe-if: valid_read_string(a); valid_read_string(b)
  while (*a && *a == *b)
    a++, b++;
  return *a - *b;
}
int keep(int *to, const int *from, int n) { // safe-if: n > 0 ==> \valid_read(from + (0 .. n - 1)); n > 0 ==> \valid(to + (0 .. n - 1))
  int kept = 0;
  for (int i = 0; i < n; i++)
    if (from[i])
      to[kept++] = from[i];
  return kept;
}
unsigned past_the_end(struct node *list) { // bug
  while (list)
    list = list->next;
  return list->value; // null-dereference
}
int half_filled(int n) { // safe-up-to-bound
  int *a = malloc(n * sizeof *a), last = 0;
  for (int i = 0; i < n; i++)
    if (i < 100)
      a[i] = i;
  if (n > 0)
    last = a[n - 1];
  free(a);
  return last;
}

int cleared_in_a_late_turn(int n) { // bug
  int x = 1, *p = &x, last = 0;
  for (int i = 0; i < n; i++) {
    last = *p; // null-dereference
    if (i >= 1000)
      p = 0;
  }
  return last;
}
int clears_what_it_had_set(int **all, int n) { // safe-up-to-bound
  if (n < 2)
    return 0;
  *all[1] = 1;
  for (int i = 0; i < n; i++)
    *all[i] = 0;
  return 1 / *all[1];
}
