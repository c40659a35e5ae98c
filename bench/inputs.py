"""Writes correct sources of any size, with locks, allocations, loops and calls."""
from pathlib import Path

EDITED = "total = 1;"

C_HEAD = """#include <pthread.h>
#include <stdlib.h>
struct node { int value; struct node *next; };
static pthread_mutex_t lock;
int step0(struct node *n, int k) { return n ? k : 0; }
"""
C_STEP = """  if (k == {i}) {{
    int *cell = malloc(sizeof *cell);
    if (!cell)
      return -1;
    *cell = n ? n->value & {i} : 0;
    total ^= *cell;
    free(cell);
  }}
  pthread_mutex_lock(&lock);
  for (int i = 0; i < k && i < {i}; i++)
    total ^= i;
  pthread_mutex_unlock(&lock);
  total ^= step{callee}(n, k);
"""
JAVA_HEAD = """import java.util.concurrent.locks.*;
class Large {
  final Lock lock = new ReentrantLock();
  int step0(int[] n, int k) { return n == null ? k : 0; }
"""
JAVA_STEP = """    if (k == {i} && n != null
        && n.length > k) {{
      total ^= n[k];
    }}
    lock.lock();
    try {{
      for (int i = 0; i < k; i++)
        total ^= i;
    }} finally {{
      lock.unlock();
    }}
    total ^=
        step{callee}(n, k);
"""
STEP_LINES = 13


def functions(signature: str, step: str, count: int, steps: int) -> str:
    """Each calls the one of half its number."""
    return "".join(
        signature.format(n=n)
        + f"  int {EDITED}\n"
        + "".join(step.format(i=n + i, callee=n // 2) for i in range(steps))
        + "  return total;\n  }\n"
        for n in range(1, count + 1)
    )


def c(folder: Path, count: int, steps: int) -> Path:
    file = folder / "large.c"
    body = functions("int step{n}(struct node *n, int k)\n{{\n", C_STEP, count, steps)
    file.write_text(C_HEAD + last_is_edited(body))
    return file


def java(folder: Path, count: int, steps: int) -> Path:
    file = folder / "Large.java"
    body = functions("\n  public int step{n}(int[] n, int k) {{\n", JAVA_STEP, count, steps)
    file.write_text(JAVA_HEAD + last_is_edited(body) + "}\n")
    return file


def last_is_edited(text: str) -> str:
    return text.replace(EDITED, "total = 0;", text.count(EDITED) - 1)


LARGE = [
    ("C file", lambda folder, lines: c(folder, lines // (STEP_LINES + 5), 1), 200_000),
    ("C function", lambda folder, lines: c(folder, 1, lines // STEP_LINES), 5_000),
    ("Java file", lambda folder, lines: java(folder, lines // (STEP_LINES + 5), 1), 200_000),
    ("Java function", lambda folder, lines: java(folder, 1, lines // STEP_LINES), 5_000),
]
