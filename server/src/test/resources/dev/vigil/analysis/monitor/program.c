#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t interpreter = PTHREAD_MUTEX_INITIALIZER;
static sem_t ready;

static void set_up(void) { pthread_mutex_lock(&interpreter); }

static void *worker(void *unused) {
  sem_wait(&ready);
  puts("started");
  return NULL;
}

int main(int count, char **words) {
  pthread_t id;
  char *buffer = malloc(8);
  int socket = dup(0);
  set_up();
  pthread_create(&id, NULL, worker, NULL);
  if (count < 2)
    return 1;
  if (count == 2)
    return 0; // memory-leak: 'buffer'
  free(buffer);
  return 0;
}
