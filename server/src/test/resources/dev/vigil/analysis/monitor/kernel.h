/* Just enough of a kernel's headers, in the shapes that they really have. */
#define NULL ((void *)0)
#define EINVAL 22
#define ENOMEM 12
#define GFP_KERNEL 0xcc0u
#define GFP_ATOMIC 0xa20u
#define unlikely(x) __builtin_expect(!!(x), 0)
#define BUG() do { __asm__ volatile("ud2"); __builtin_unreachable(); } while (0)
#define WARN_ON(c) ({ int __ret = !!(c); if (unlikely(__ret)) __asm__ volatile("ud2"); unlikely(__ret); })
#define READ_ONCE(x) (*(const volatile __typeof__(x) *)&(x))
#define container_of(p, type, member) ((type *)((void *)(p) - __builtin_offsetof(type, member)))
typedef _Bool bool;

typedef struct raw_spinlock { int word; } raw_spinlock_t;
typedef struct spinlock { union { raw_spinlock_t rlock; }; } spinlock_t;
typedef struct { int word; } rwlock_t;
struct mutex { long owner; };
struct semaphore { int count; };
struct list_head { struct list_head *next, *prev; };

void _raw_spin_lock(raw_spinlock_t *);
void _raw_spin_unlock(raw_spinlock_t *);
unsigned long _raw_spin_lock_irqsave(raw_spinlock_t *);
static inline raw_spinlock_t *spinlock_check(spinlock_t *lock) { return &lock->rlock; }
static inline void spin_lock(spinlock_t *lock) { _raw_spin_lock(&lock->rlock); }
static inline void spin_unlock(spinlock_t *lock) { _raw_spin_unlock(&lock->rlock); }
#define spin_lock_irqsave(lock, flags) do { flags = _raw_spin_lock_irqsave(spinlock_check(lock)); } while (0)
void spin_unlock_irqrestore(spinlock_t *, unsigned long);
void spin_lock_irq(spinlock_t *), spin_unlock_irq(spinlock_t *);
void spin_lock_bh(spinlock_t *), spin_unlock_bh(spinlock_t *);
int spin_trylock(spinlock_t *), refcount_dec_and_lock(int *, spinlock_t *);
int __cond_resched_lock(spinlock_t *);
void _raw_read_lock(rwlock_t *), _raw_read_unlock(rwlock_t *), _raw_write_lock(rwlock_t *), _raw_write_unlock(rwlock_t *);
void mutex_lock(struct mutex *), mutex_unlock(struct mutex *), mutex_lock_nested(struct mutex *, int);
int mutex_trylock(struct mutex *), mutex_lock_interruptible(struct mutex *), mutex_is_locked(struct mutex *);
void down(struct semaphore *), up(struct semaphore *);
int down_trylock(struct semaphore *);
void rcu_read_lock(void), rcu_read_unlock(void), rtnl_lock(void), rtnl_unlock(void);
void msleep(unsigned), schedule(void);
int printk(const char *, ...);

void *kmalloc(unsigned long, unsigned), kfree(const void *);
static inline void *ERR_PTR(long error) { return (void *)error; }
static inline long PTR_ERR(const void *p) { return (long)p; }
static inline bool IS_ERR(const void *p) { return unlikely((unsigned long)p >= (unsigned long)-4095); }
static inline int list_empty(const struct list_head *head) { return READ_ONCE(head->next) == head; }
static inline void list_del(struct list_head *e) { e->next->prev = e->prev; e->prev->next = e->next; }

struct dev {
  int flags, count, refs;
  spinlock_t lock;
  rwlock_t rw;
  struct mutex mutex;
  struct semaphore sem;
  struct list_head list;
  struct dev *next, *parent;
  char *buf;
};

/* Functions whose bodies are elsewhere. */
int work(struct dev *), maybe(void), is_shared(struct dev *);
struct dev *lookup(int);
