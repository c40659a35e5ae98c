#include <stddef.h>
#include <string.h>

struct record { int values[2]; int count; char name[4]; char tag[4]; };
struct packet { int size; char data[1]; };
struct cursor { char *at; };

static int element(int *values, int i) { return values[i]; }
static char *name_of(struct record *r) { return r->name; }

int through_pointer(void) { // bug
  struct record r = {0};
  int *p = r.values;
  return p[2]; // out-of-bounds: is outside the member 'values'
}
int in_callee(void) { // bug
  struct record r = {0};
  return element(r.values, 2); // out-of-bounds
}
void from_callee(struct record *r) { // bug
  strcpy(name_of(r), "hello"); // out-of-bounds
}
void by_stepping(struct record *r) { // bug
  char *p = r->name;
  for (int i = 0; i < 6; i++)
    *p++ = 0; // out-of-bounds
}
void through_memory(struct record *r) { // bug
  struct cursor c = {r->name};
  c.at[4] = 0; // out-of-bounds
}
int string_runs_on(void) { // bug
  struct record r = {0};
  memcpy(r.name, "abcd", 4);
  return strlen(r.name); // out-of-bounds
}
int by_input(int i) { // safe-if: i >= 0; i <= 1
  struct record r = {0};
  int *p = r.values;
  return p[i];
}
int either_member(int first) { // safe
  struct record r = {0};
  char *p = first ? r.name : r.tag;
  if (first == 2)
    p = r.tag;
  return p[3];
}
int back_to_container(void) { // safe
  struct record r = {0};
  char *p = r.name;
  return ((struct record *)(p - offsetof(struct record, name)))->count;
}
int several_members(void) { // safe
  struct record r;
  memset(&r.count, 0, sizeof r - offsetof(struct record, count));
  char *all = (char *)&r;
  return all[sizeof r - 1];
}
char flexible(struct packet *packet) { // safe-if
  char *p = packet->data;
  return p[20];
}
char last_member(struct record *r) { // safe-if
  char *p = r->tag;
  return p[6];
}
void both_members(struct record *r) { // unknown: beyond the member
  char *p = r->name;
  memset(p, 0, 8);
}
int as_one_word(void) { // safe
  struct record r = {0};
  char *p = r.name;
  return *(long long *)(p - 4) == 0;
}
void points_each_at_a_member(struct cursor *all, struct record *r, int n) { // safe-if
  for (int i = 0; i < n; i++)
    all[i].at = r->name;
}
