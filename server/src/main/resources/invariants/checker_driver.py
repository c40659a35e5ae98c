"""Calls a checker module of Code2Inv for Vigil. Each question and answer is a line of JSON."""

import importlib
import json
import os
import queue
import sys
import threading
import traceback


class Driver:
    def __init__(self):
        self.module = None

    def load(self, name, folders):
        sys.path[:0] = folders
        self.module = importlib.import_module(name)
        for function in ("inv_solver", "inv_checker"):
            getattr(self.module, function)

    def inv_solver(self, file, invariant):
        return self.module.inv_solver(file, invariant)

    def inv_checker(self, file, invariant, states):
        check = self.module.inv_checker
        return [bool(check(file, invariant, list(state.items()))) for state in states]

    def is_trivial(self, file, atoms):
        test = getattr(self.module, "is_trivial", None)
        return [atom for atom in atoms if test and test(file, atom)]


def listen(source, questions):
    """Ends the process when Vigil has gone, even while the checker hangs."""
    for line in source:
        questions.put(json.loads(line))
    os._exit(0)


def describe(error):
    text = traceback.format_exception_only(type(error), error)[-1].strip()
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith("<")]
    return f"{text} ({own[-1].filename}:{own[-1].lineno})" if own else text


def main():
    # The checker gets other streams, so that what it reads or prints does no harm.
    source = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    questions = queue.Queue()
    threading.Thread(target=listen, args=(source, questions), daemon=True).start()
    driver = Driver()
    while True:
        function, arguments = questions.get()
        try:
            result = getattr(driver, "load" if function == "import" else function)(*arguments)
            answer = json.dumps({"result": result}, default=str)
        except BaseException as error:
            answer = json.dumps({"error": describe(error)})
        print(answer, file=answers, flush=True)


main()
