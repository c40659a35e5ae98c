#include <stdlib.h>

struct job {
  struct job *next, *prev;
  int priority;
};

struct queue {
  struct job *head, *tail;
};

//@ ltl G ({terminated} -> {L(DLL)});
int push(struct queue *queue, int priority) {
  struct job *job = malloc(sizeof *job);
  if (!job)
    return -1;
  job->priority = priority;
  job->next = NULL;
  job->prev = queue->tail;
  if (queue->tail)
    queue->tail->next = job;
  else
    queue->head = job;
  queue->tail = job;
  return 0;
}

//@ ltl G ({terminated} -> {L(DLL)});
void drop_first(struct queue *queue) {
  struct job *first = queue->head;
  if (!first)
    return;
  queue->head = first->next;
  if (!queue->head)
    queue->tail = NULL;
  /* The new first job still points back to this one. */
  free(first);
} /* expect ltl-violation */
