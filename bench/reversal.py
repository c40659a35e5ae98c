#!/usr/bin/env python3
"""Times how soon a broken list reversal is flagged, beside a monitor's finding in the same file.

usage: bench/reversal.py [COMMAND]      the server; by default `./vigil lsp`
"""
import statistics
import sys
import tempfile
import time
from pathlib import Path

from editor import OPEN_SECONDS, Editor

ROUNDS = 40
REVERSAL = """
//@ ltl G ({terminated} -> {L(SLL)});
CELL reverse(CELL head) {
  CELL done = NIL;
  while (head != NIL) {
    CELL rest = head->next;
    head->next = done;
    done = head;
    head = rest;
  }
  return done;
}
"""
FILES = {
    "reverse.c": "#include <pthread.h>\n#include <stddef.h>\nstruct cell { struct cell *next; };\npthread_mutex_t m;\n"
    + "void count(void) { pthread_mutex_lock(&m); pthread_mutex_unlock(&m); }"
    + REVERSAL.replace("CELL ", "struct cell *").replace("NIL", "NULL"),
    "Cell.java": "class Cell {\nCell next;\nfinal java.util.concurrent.locks.Lock m = new java.util.concurrent.locks.ReentrantLock();\n"
    + "void count() { m.lock(); m.unlock(); }"
    + REVERSAL.replace("CELL", "Cell").replace("NIL", "null").replace("head->", "head.")
    + "}\n",
}


def delay(editor: Editor, file: Path, text: str, flagged: bool) -> float:
    """Milliseconds until the text is shown with a diagnostic, or with none."""
    start = time.monotonic()
    _, lines = editor.show(file, text)
    while bool(lines) != flagged:
        lines = editor.published.get(timeout=OPEN_SECONDS)["diagnostics"]
    return 1000 * (time.monotonic() - start)


def measure(editor: Editor, file: Path, clean: str) -> str:
    file.write_text(clean)
    editor.show(file, clean, opening=True)
    delays = {"monitor": [], "reversal": [], "undo": []}
    for turn in range(ROUNDS):
        # Each text is new, so that no cache can answer.
        indent = " " * turn
        locked = clean.replace("m.unlock();", "m.unlock(); m.unlock();").replace("_unlock(&m);", "_lock(&m);")
        edits = (
            ("monitor", locked.replace("count(", "count(" + indent), True),
            (None, clean, False),
            ("reversal", clean.replace("= done;", indent + "= head;"), True),
            ("undo", clean.replace("= done;", indent + "= done;"), False),
        )
        for kind, text, flagged in edits:
            time.sleep(0.1)
            delays.get(kind, []).append(delay(editor, file, text, flagged))
    return "\t".join(f"{kind} {statistics.median(times):.1f} ms" for kind, times in delays.items())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        editor = Editor(sys.argv[1] if len(sys.argv) > 1 else "./vigil lsp", Path(folder))
        try:
            for name, clean in FILES.items():
                print(name, measure(editor, Path(folder, name), clean), sep="\t")
        finally:
            editor.server.terminate()


if __name__ == "__main__":
    main()
