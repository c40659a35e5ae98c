#include "show.h"

struct point { int x, y; };
struct shape { char name[6]; struct point corners[3]; union { int sides; char tag; }; struct { short a, b; }; };
struct bits { unsigned a : 3; int : 2; int b : 5; int : 0; _Bool c : 1; };
struct flexible { int count; int items[]; };
enum colour { RED, GREEN = 5, BLUE };

static int table[] = {[2] = 7, 8, [0] = 1, [5 ... 7] = 9, [6] = 3};
static struct shape global = {"tri", {{1, 2}, 3, 4, [2].y = 6}, .sides = 3, .b = 9};
static struct shape elided = {{'a', 'b'}, 1, 2, 3, 4, 5, 6, 7, 8, 9};
static struct flexible three = {3, {10, 20, 30}};
static const char *const names[] = {[RED] = "red", [BLUE] = "blue"};
static int *inside = &table[3];
static struct node { struct node *self; int value; } loop = {&loop, 4};
static struct point *literal = &(struct point){.y = 11};
static char exact[3] = "abc", braced[] = {"xy"}, grid[2][4] = {"ab", "cde"};
int tentative;
int tentative;
extern int later[];

static int counter(void) { static int count = 10; return count++; }
static int other_counter(void) { static int count = 20; { static int count; count++; } return count++; }

static void show_shape(struct shape s) {
  printf("%s", s.name);
  for (int i = 0; i < 3; i++) printf(" %d,%d", s.corners[i].x, s.corners[i].y);
  printf(" %d %d %d\n", s.sides, s.a, s.b);
}

int main(void) {
  for (unsigned i = 0; i < sizeof table / sizeof *table; i++) SHOW(table[i]);
  show_shape(global); show_shape(elided);
  struct point p = {5, 6};
  struct shape local = {.corners = {p, [2] = {.y = counter()}}, .corners[1].x = 8, 9, .name[1] = 'z', .name[0] = 'y'};
  show_shape(local);
  show_shape((struct shape){});
  show_shape((struct shape){.corners[0] = {1, 2}, .corners[0] = {.y = 3}, .a = 1, 2});
  struct bits b = {9, -3, 2};
  SHOW(b.a); SHOW(b.b); SHOW(b.c);
  SHOW(three.items[2]); SHOW(names[BLUE][1]); SHOW(names[GREEN] == 0);
  SHOW(*inside); SHOW(loop.self->self->value); SHOW(literal->y);
  SHOW(exact[2]); SHOW(sizeof braced); SHOW(grid[1][2]); SHOW(grid[0][3]); SHOW(tentative); SHOW(later[1]);
  SHOW(counter()); SHOW(other_counter()); SHOW(other_counter());
  int scalar = {4}, matrix[2][3] = {{1}, 2, 3}, once[3] = {[0 ... 2] = counter()};
  SHOW(scalar); SHOW(matrix[0][1]); SHOW(matrix[1][1]); SHOW(once[0]); SHOW(once[2]);
  char text[8] = "a\0b\377\n";
  for (int i = 0; i < 8; i++) SHOW(text[i]);
  SHOW("é"[1]); SHOW(L"aé"[1]); SHOW(u"€x"[0]); SHOW(sizeof("ab" "cd")); SHOW('\377'); SHOW(__func__[1]);
  for (int i = 0; i < 2; i++) { int *fresh = (int[2]){i}; SHOW(fresh[0] + fresh[1]); fresh[1] = 5; }
  p = (struct point){p.y, p.x};
  SHOW(p.x); SHOW(p.y);
  struct point old = {y: 1, x: 2};
  SHOW(old.x);
  return 0;
}
int later[] = {1, 2};
