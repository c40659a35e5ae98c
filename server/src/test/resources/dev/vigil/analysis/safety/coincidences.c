#define WARN_ON(c) ({ int __ret = !!(c); if (__builtin_expect(!!(__ret), 0)) __asm__ volatile("ud2" ::: "memory"); __ret; })
struct dev { int mode, count; char name[8]; };
void note(int);
int start(void);
void stop(void);
#define USES_OTHER_CODE (start(), note(0), stop())
char *strncpy(char *, const char *, unsigned long);
void *calloc(unsigned long, unsigned long), free(void *);

int on_its_own(int have, int use) { // bug
  int x = 1, *p = have ? &x : 0;
  return use ? *p : 0; // null-dereference
}
int in_a_program(int have, int use) { // safe-if
  int x = 1, *p = have ? &x : 0;
  USES_OTHER_CODE;
  return use ? *p : 0;
}
int one_of_several_kinds(int have) { // safe-if
  int x = 1, *p = have ? &x : 0;
  USES_OTHER_CODE;
  return start() == 3 ? *p : 0;
}
int one_decision(int have) { // bug
  int x = 1, *p = have ? &x : 0;
  if (start())
    return -1;
  return *p; // null-dereference
}

static const char *const names[3] = {[0] = "a", [2] = "c"};
int hole_in_a_table(unsigned i) { // safe-if
  USES_OTHER_CODE;
  return i < 3 ? *names[i] : 0;
}

static int slots[4];
static int *slot(struct dev *d, unsigned i) { // safe-if
  return i - 1 < (d->count & 3) ? &slots[i - 1] : 0;
}
int callee_refuses(struct dev *d, unsigned i) { // safe-if
  return *slot(d, i);
}

void size_of_the_callers_choosing(unsigned n) { // safe-if
  int *block = calloc(n > 2 ? n : 2, 1);
  USES_OTHER_CODE;
  *block = 1;
  free(block);
}

void clamped_too_high(unsigned n) { // bug
  USES_OTHER_CODE;
  slots[n < 4 ? n : 4] = 1; // out-of-bounds
}

struct mac { char high[2], low[4]; };
int memcmp(const void *, const void *, unsigned long);
int compares_both_halves(struct mac *m) { // unknown
  return memcmp(m->high, "123456", 6);
}

static const char *name_of(int kind) { return kind == 1 ? "a" : 0; } // safe
int only_logs(int kind) { // bug
  note(kind);
  return *name_of(kind); // null-dereference
}
int no_last_else(int a, int b) { // bug
  int r;
  USES_OTHER_CODE;
  if (a > 0)
    r = 1;
  else if (b > 0)
    r = 2;
  return r; // uninitialized-read
}

#define COUNT_OF(d) (d ? *(int **)d : (int *)0)
int macro_tests_its_argument(struct dev *d) { // safe-if
  int *count = COUNT_OF(d);
  return *count + d->mode;
}
int tests_it_itself(struct dev *d) { // bug
  int *count = d ? *(int **)d : (int *)0;
  return *count; // null-dereference
}

int written_half(short low) { // unknown: partly written
  union { short half[2]; int whole; } word;
  word.half[0] = low;
  return (short)word.whole;
}

void abort(void), __assert_fail(const char *, const char *, unsigned, const char *) __attribute__((noreturn));
#define assert(c) ((c) ? (void)0 : __assert_fail(#c, "", 0, ""))
static int length_of(unsigned op) { return op == 0 ? 2 : 1; } // safe
void asserts_what_a_callee_finds(unsigned op) { // safe-if
  assert(length_of(op) == 1);
}

void *handler;
static void exhausted(void) { // safe
  if (handler)
    stop();
  abort();
}
void *allocates(void) { // safe
  void *block = calloc(1, 1);
  if (!block)
    exhausted();
  return block;
}

struct pin { char name[8]; int mode[2]; };
int snprintf(char *, unsigned long, const char *, ...);
void names_each_pin(void) { // safe
  struct pin *pins = calloc(3, sizeof *pins);
  for (int i = 0; pins && i < 3; i++)
    snprintf(pins[i].name, sizeof pins[i].name, "a");
  free(pins);
}

int many_cases(int kind) { // safe-if
  int *p = 0;
  switch (kind) {
  case 0: p = &slots[3]; break;
  case 1: p = &slots[2]; break;
  case 2: p = &slots[1]; break;
  case 3: p = &slots[0]; break;
  }
  return *p;
}

int warned(int fine) { // safe-if
  int *p = fine ? slots : 0;
  WARN_ON(!p);
  return *p;
}

int flag_set_on_both_paths(_Bool a, _Bool b) { // safe
  _Bool first;
  if (a == b)
    return 0;
  if (a)
    first = 0;
  else if (b)
    first = 1;
  return first;
}

void copies_a_name(struct dev *d) { // safe-if
  char longer[16];
  strncpy(longer, d->name, sizeof longer);
}

void operand_of_assembly(void) { // unknown
  unsigned long flags[1];
  __asm__ volatile("btsq $0, %0" : : "m"(flags[0]) : "memory");
}

int written_by_assembly(void) { // safe
  int error;
  __asm__ volatile("call *%0" : : "D"((unsigned long)&error) : "memory");
  return error;
}

extern char section_start[], section_end[];
void between_symbols(void) { // unknown
  char *copy = calloc((long)section_end - (long)section_start + 2, 1);
  copy[(long)section_end - (long)section_start] = 1;
  free(copy);
}
