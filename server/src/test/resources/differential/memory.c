#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include "show.h"

#define container_of(p, type, member) ({ void *m_ = (void *)(p); (type *)(m_ - offsetof(type, member)); })

struct link { struct link *next; };
struct item { char tag; int value; struct link link; };
struct __attribute__((packed)) packed { char c; int i; unsigned wide : 20; long long big : 40; };
union pun { float f; unsigned u; unsigned char bytes[4]; struct { unsigned low : 4, high : 28; }; };
struct pair { int a[2]; };

static struct pair make(int x) { return (struct pair){{x, x + 1}}; }
static int changes_copy(struct pair p) { p.a[0] = 50; return p.a[0] + p.a[1]; }
static int through_parameter(int x) { int *p = &x; *p += 1; return x; }

int main(void) {
  struct item second = {'b', 2, {NULL}}, first = {'a', 1, {&second.link}};
  for (struct link *l = &first.link; l; l = l->next) SHOW(container_of(l, struct item, link)->value);
  SHOW(&((struct item *)0)->link); SHOW(sizeof(struct packed)); SHOW(_Alignof(struct item));

  struct packed k = {1, -2, 0xfffff, -5};
  SHOW(k.i); SHOW(++k.wide); SHOW(k.wide--); SHOW(k.wide = 0x123456); SHOW(k.big *= 3); SHOW(k.wide - 0x100000 < 0);
  union pun u = {.f = 1.5f};
  SHOW(u.u); SHOW(u.bytes[3]); u.low = 31; SHOW(u.u); SHOW(u.high);
  SHOW(((union pun)7u).bytes[0]);

  struct pair p = make(3), q, r;
  r = q = p; q.a[1] = 0;
  SHOW(changes_copy(p)); SHOW(p.a[0]); SHOW(r.a[1]); SHOW(make(8).a[1]); SHOW((p.a[0] ? q : r).a[1]);
  SHOW(through_parameter(4));

  int numbers[5] = {1, 2, 3, 4, 5}, *at = numbers, (*whole)[5] = &numbers;
  *at++ += 10; ++*at; at += 3u; at -= 1u;
  SHOW(at - numbers); SHOW(numbers - at); SHOW(at[-1]); SHOW(2[numbers]); SHOW(*(1 + numbers)); SHOW((*whole)[0]);
  SHOW(at > numbers); SHOW((char *)(whole + 1) - (char *)numbers); SHOW(*(int *)((unsigned long)at + sizeof(int)));
  int index = 0;
  numbers[index++] *= 2;
  SHOW(index); SHOW(numbers[0]);

  int *heap = calloc(4, sizeof *heap);
  memcpy(heap + 1, numbers, 2 * sizeof(int));
  memset(heap, 0xff, 1);
  SHOW(heap[0]); SHOW(heap[2]); SHOW(heap[3]);
  free(heap);
  return 0;
}
