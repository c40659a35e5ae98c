#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

struct node {
  struct node *next;
  int key;
};
static pthread_mutex_t lock;

//@ ltl G !{lost};
static struct node *drop(struct node *list) {
  if (list)
    list->next = NULL;
  return list;
}

/*@ requires n >= 0; */
static int count(int n) {
  int i = 0, left = n;
  while (left > 0) {
    i++;
    left--;
  }
  assert(i == n);
  return i;
}

int push(struct node **top, int key) {
  pthread_mutex_lock(&lock);
  struct node *fresh = malloc(sizeof *fresh);
  if (!fresh)
    return -1;
  *fresh = (struct node){*top, count(key & 7)};
  *top = drop(fresh);
  pthread_mutex_unlock(&lock);
  return 0;
}
