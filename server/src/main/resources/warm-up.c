/* What the engine practises on while an editor starts. It has the constructs that real code is
 * made of, and faults, of which the last needs the solver. */
#include <stdbool.h>
#include <stddef.h>

struct mutex { long owner; };
struct link { struct link *next, *previous; };
enum state { IDLE, BUSY = 4, GONE };
struct device {
  struct mutex lock;
  struct link link;
  enum state state;
  unsigned ready : 1;
  union { int number; char name[8]; };
  int (*probe)(struct device *, void *);
  char *buffer;
};

void *malloc(size_t size);
void free(void *memory);
void *memset(void *memory, int byte, size_t size);
void mutex_lock(struct mutex *lock);
int mutex_trylock(struct mutex *lock);
void mutex_unlock(struct mutex *lock);
int report(const char *format, ...);
_Noreturn void panic(void);

#define unlikely(x) __builtin_expect(!!(x), 0)
#define read_once(x) (*(const volatile __typeof__(x) *)&(x))
#define device_of(p) ({ void *at = (p); (struct device *)(at - offsetof(struct device, link)); })
#define require(x) do { if (unlikely(!(x))) { __asm__ volatile("" ::: "memory"); panic(); } } while (0)

static struct link devices = { &devices, &devices };
static struct mutex registry;
static const int limit = 16;

static inline bool is_error(const void *p) { return (unsigned long)p >= (unsigned long)-4095; }

static inline void insert(struct link *new, struct link *head) {
  new->next = head->next;
  new->previous = head;
  head->next = head->next->previous = new;
}

static void destroy(struct device *device) {
  free(device->buffer);
  free(device);
}

static struct device *find(int number) {
  for (struct link *link = read_once(devices.next); link != &devices; link = link->next) {
    struct device *device = device_of(link);
    if (device->state == GONE || !device->ready)
      continue;
    if (device->number == number)
      return device;
  }
  return NULL;
}

int attach(int number, size_t size, unsigned flags) {
  struct link spare = { .next = NULL };
  char name[8] = "device";
  int error = -12;
  struct device *device = malloc(sizeof *device);
  if (!device)
    return error;
  memset(device, 0, sizeof *device);
  device->buffer = malloc(__builtin_constant_p(size) ? 64 : size << 1);
  if (!device->buffer || is_error(device->buffer))
    goto fail;
  mutex_lock(&registry);
  error = find(number) ? -17 : device->probe(device, &spare);
  if (error < 0 && (flags & 2)) {
    report("%s: %s %d\n", __func__, name, error);
    goto fail;
  }
  insert(&device->link, &devices);
  mutex_unlock(&registry);
  return 0;
fail:
  destroy(device);
  return error;
}

int drain(struct device *device, int count) {
  static int drained;
  require(count < limit);
  while (count-- > 0) {
    if (!mutex_trylock(&device->lock))
      break;
    switch (device->state) {
    case IDLE:
      device->name[count % 8] |= 1;
      break;
    case BUSY:
      mutex_lock(&device->lock);
      break;
    default:
      drained += count;
    }
    mutex_unlock(&device->lock);
  }
  return drained;
}

void detach(struct device *device, unsigned a, unsigned b) {
  /* edit */
  if (a + b == 7 && a - b == 3)
    destroy(device);
  free(device);
}
