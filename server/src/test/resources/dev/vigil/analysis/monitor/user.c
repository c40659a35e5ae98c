#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <unistd.h>

struct box { char *text; struct box *next; };
void keep(void *);
int maybe(void);

int leaks_on_error(const char *s) {
  char *copy = strdup(s);
  if (!copy)
    return -1;
  if (strlen(copy) > 8)
    return -1; // memory-leak: 'copy'
  free(copy);
  return 0;
}

static struct box *make(const char *s) {
  struct box *b = malloc(sizeof *b);
  if (b == NULL)
    return NULL;
  b->text = strdup(s);
  return b;
}

static void unmake(struct box *b) {
  free(b->text);
  free(b);
}

void through_a_constructor(void) {
  struct box *b = make("a");
  if (b)
    unmake(b);
}

void forgets_the_member(void) {
  struct box *b = make("a");
  free(b);
} // memory-leak

void hands_it_on(struct box *list, char **out) {
  keep(malloc(1));
  list->next->text = malloc(1);
  *out = malloc(1);
}

int submit(void *);

int only_lends_it(void) {
  char *request = malloc(8);
  if (submit(request))
    return -1; // memory-leak
  free(request);
  return 0;
}

int gives_it_away_on_success(void) {
  char *request = malloc(8);
  if (submit(request) == 0)
    return 0;
  free(request);
  return -1;
}

void closes_a_range(int first, int last) {
  for (int fd = first; fd <= last; fd++)
    close(fd);
}

static int fill(char **out) {
  *out = malloc(4);
  return *out ? 0 : -1;
}

void through_an_out_parameter(void) {
  char *p;
  if (fill(&p) == 0)
    p[0] = 0;
} // memory-leak

void builds_and_frees_a_list(int n) {
  struct box *head = NULL;
  for (int i = 0; i < n; i++) {
    struct box *b = malloc(sizeof *b);
    if (!b)
      abort();
    b->next = head;
    head = b;
  }
  while (head) {
    struct box *next = head->next;
    free(head);
    head = next;
  }
}

char *grows(char *p) {
  char *q = realloc(p, 16);
  if (!q)
    return p;
  p[0] = 0; // use-after-free
  return q;
}

void prints_freed_text(char *p) {
  free(p);
  printf("%d%% %p", 1, p);
  printf("%s", p); // use-after-free
}

int stream(const char *name) {
  FILE *f = fopen(name, "r");
  if (!f)
    return -1;
  if (fgetc(f) == EOF)
    return 0; // resource-leak: 'f' is not closed
  fclose(f);
  return fgetc(f); // use-after-close
}

int descriptor(const char *name) {
  char c;
  int fd = open(name, O_RDONLY);
  if (fd < 0)
    return -1;
  if (read(fd, &c, 1) != 1)
    return -1; // resource-leak
  close(fd);
  return close(fd); // use-after-close
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed;
static int count;

static void *routine(void *unused) {
  pthread_mutex_unlock(&mutex); // double-unlock
  return unused;
}

void waits(void) {
  if (pthread_mutex_lock(&mutex) != 0)
    return;
  while (!count)
    pthread_cond_wait(&changed, &mutex);
  pthread_mutex_unlock(&mutex);
}

static pthread_mutex_t statistics;

void bump(void) {
  pthread_mutex_lock(&statistics);
  count++;
} // lock-held-at-return

static mtx_t nesting;

void recursive(void) {
  mtx_init(&nesting, mtx_plain | mtx_recursive);
  mtx_lock(&nesting);
  mtx_lock(&nesting);
  mtx_unlock(&nesting);
  mtx_unlock(&nesting);
}

static pthread_mutex_t nesting_from_the_start = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void recursive_too(void) {
  pthread_mutex_lock(&nesting_from_the_start);
  pthread_mutex_lock(&nesting_from_the_start);
  pthread_mutex_unlock(&nesting_from_the_start);
  pthread_mutex_unlock(&nesting_from_the_start);
}

void new_object_is_no_old_one(const char *name) {
  FILE *in = name ? fopen(name, "r") : stdin;
  if (in && in != stdin)
    fclose(in);
}

char *returns_what_it_freed(char *p) {
  free(p);
  return p; // use-after-free
}

int reads_lines(FILE *in) {
  char *line = NULL;
  size_t size = 0;
  while (getline(&line, &size, in) > 0)
    count++;
  return count; // memory-leak: 'line'
}

static void lock_all(void) { pthread_mutex_lock(&mutex); }

int main(void) {
  pthread_t id;
  pthread_create(&id, NULL, routine, NULL);
  lock_all();
  return 0; // lock-held-at-return
}

void redirects(int fd) {
  close(1);
  dup(fd);
  close(fd);
  write(1, "a", 1);
}

void detaches(void) {
  int fd = open("/dev/null", O_RDWR);
  dup2(fd, 0);
}

void reopens(int fd, int other) {
  close(other);
  dup2(fd, other);
  write(other, "a", 1);
}

void sends_a_pointer(int queue) {
  char *job = malloc(8);
  if (write(queue, &job, sizeof job) != sizeof job)
    free(job);
}

struct table { char **rows; int count; };
struct table *table_of(int);

static int grow(struct table *t) {
  char **rows = realloc(t->rows, (t->count + 1) * sizeof *rows);
  if (!rows)
    return 1;
  t->rows = rows;
  t->count++;
  return 0;
}

void grows_in_a_loop(void) {
  struct table *t = table_of(1);
  while (maybe())
    if (grow(t))
      break;
}

static int find(int (*same)(void *, void *), struct box *b, void *key) {
  return same ? same(b, key) : b == key;
}

int looks_for_a_freed_key(int (*same)(void *, void *), struct box *b, void *key) {
  free(key);
  return find(same, b, key);
}

int resolves_into_a_buffer(const char *path, char *buffer) { return realpath(path, buffer) != NULL; }

int resolves_into_new_memory(const char *path) {
  return realpath(path, NULL) != NULL; // memory-leak
}

struct pool { pthread_mutex_t lock; struct box *dead; };

static void bury(struct pool *p) {
  while (maybe() && p->dead) {
    pthread_mutex_unlock(&p->lock);
    keep(NULL);
    pthread_mutex_lock(&p->lock);
  }
}

struct pool *a_new_pool_has_nothing_to_bury(void) {
  struct pool *p = calloc(1, sizeof *p);
  if (p) {
    pthread_mutex_init(&p->lock, NULL);
    bury(p);
  }
  return p;
}

static int is_write_locked(pthread_rwlock_t *lock) {
  if (pthread_rwlock_tryrdlock(lock))
    return 1;
  pthread_rwlock_unlock(lock);
  return 0;
}

void asserts_that_it_writes(pthread_rwlock_t *lock) {
  pthread_rwlock_wrlock(lock);
  if (!is_write_locked(lock))
    abort();
  pthread_rwlock_unlock(lock);
}

unsigned entries_in_file(void);

static unsigned fetch(char **out) {
  unsigned count = entries_in_file();
  char *entries = malloc(count);
  if (!entries)
    return 0;
  *out = entries;
  return count;
}

int no_entries_means_failure(void) {
  char *entries;
  if (!fetch(&entries))
    return -1;
  free(entries);
  return 0;
}

static struct box *boxes;

static void unregister(struct box *b) {
  for (struct box **link = &boxes; *link; link = &(*link)->next)
    if (*link == b) {
      *link = b->next;
      break;
    }
  free(b);
}

void empties_a_list_through_its_head(void) {
  while (boxes)
    unregister(boxes);
}

static long list_all(const size_t *count, int **out) {
  long length = *count;
  int *all = calloc(length + 1, sizeof *all);
  if (!all)
    return -1;
  for (long i = 0; i < length; i++)
    all[i] = maybe();
  *out = all;
  return length;
}

int a_length_is_not_negative(const size_t *count) {
  int *all;
  if (list_all(count, &all) < 0)
    return -1;
  free(all);
  return 0;
}

static int private_pipe(int *fds) {
  if (pipe(fds) != 0 || fcntl(fds[0], F_SETFD, FD_CLOEXEC) != 0)
    return -1;
  return 0;
}

int marks_a_new_pipe(void) {
  int fds[2];
  if (private_pipe(fds))
    return -1;
  close(fds[0]);
  close(fds[1]);
  return 0;
}

void (*free_hook)(void *);
static void hooked_free(void *p) {
  if (free_hook)
    free_hook(p);
  else
    free(p);
}

int frees_through_a_hook(const char *s) {
  char *copy = strdup(s);
  hooked_free(copy);
  if (maybe())
    return -1;
  return 0;
}

static int adopt(struct box *b, char *text) {
  if (!maybe())
    return -1;
  b->text = text;
  return 0;
}

int trusts_the_callee(struct box *b) { return adopt(b, strdup("a")); }

int knows_of_the_refusal(struct box *b) {
  char *text = strdup("a");
  if (adopt(b, text))
    return -1; // memory-leak
  return 0;
}

struct shelf { int closed; struct box *slots[8]; };
static struct box *make_in(struct shelf *t, int slot) {
  struct box *b = calloc(1, sizeof *b);
  if (!b)
    abort();
  if (t && t->closed)
    t = NULL;
  if (t)
    t->slots[slot] = b;
  return b;
}

void leaves_it_to_the_table(struct shelf *t, int slot) { make_in(t, slot)->text = strdup("a"); }
