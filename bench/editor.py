#!/usr/bin/env python3
"""Times Vigil and clangd, in turns, on opening files and on typing a fault into their functions.

The files stay open, so the memory is that of the server's processes holding them all. Linux only.
"""
import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import time
from pathlib import Path
from queue import Empty, Queue
from threading import Thread

VIGIL = os.environ.get("VIGIL") or str(Path(__file__).resolve().parent.parent / "vigil")
SERVER = shlex.join([VIGIL, "lsp"])
BODY_START = re.compile(r"\{$|\s+(public|private|protected) [^=(]+ [a-z]\w*\(.*\{$")
EDITS_PER_FILE = 8
OPEN_SECONDS = 60
EDIT_SECONDS = 3


class Editor:
    def __init__(self, command: str, root: Path) -> None:
        self.server = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.version = 0
        self.published: Queue = Queue()
        capabilities = {"textDocument": {"publishDiagnostics": {"versionSupport": True}}}
        self.send("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities}, id=1)
        while self.read().get("id") != 1:
            pass
        self.send("initialized", {})
        Thread(target=self.collect, daemon=True).start()

    def send(self, method: str, params: dict, **rest) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
        self.server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n".encode() + body)
        self.server.stdin.flush()

    def read(self) -> dict:
        headers = dict(line.lower().split(b":") for line in iter(lambda: self.server.stdout.readline().strip(), b""))
        if not headers:
            raise SystemExit("the server has stopped")
        return json.loads(self.server.stdout.read(int(headers[b"content-length"])))

    def collect(self) -> None:
        while message := self.read():
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published.put(message["params"])

    def show(self, file: Path, text: str, opening: bool = False) -> tuple[float, set[int] | None]:
        """Gives the milliseconds until this text has diagnostics, and their lines, or None if none came."""
        self.version += 1
        document = {"uri": file.as_uri(), "version": self.version}
        start = time.monotonic()
        if opening:
            self.send("textDocument/didOpen", {"textDocument": {**document, "languageId": file.suffix[1:], "text": text}})
        else:
            self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        lines = None
        try:
            while lines is None:
                answer = self.published.get(timeout=OPEN_SECONDS if opening else EDIT_SECONDS)
                if document.items() <= answer.items():
                    lines = {diagnostic["range"]["start"]["line"] for diagnostic in answer["diagnostics"]}
        except Empty:
            pass
        return 1000 * (time.monotonic() - start), lines


def peak_megabytes(pid: int) -> int:
    own = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()
    return own + sum(peak_megabytes(int(child)) for child in children)


def measure(command: str, fault: str, root: Path, files: list[Path]) -> str:
    editor = Editor(command, root)
    opens, edits, missed, stale = [], [], 0, 0
    try:
        for file in files:
            text = file.read_text()
            opens.append(editor.show(file, text, opening=True)[0])
            lines = text.split("\n")
            bodies = [number + 1 for number, line in enumerate(lines) if BODY_START.match(line)]
            for at in bodies[:: max(1, len(bodies) // EDITS_PER_FILE)][:EDITS_PER_FILE]:
                elapsed, flagged = editor.show(file, "\n".join([*lines[:at], fault, *lines[at:]]))
                edits.append(elapsed)
                missed += flagged is None or at not in flagged
                flagged = editor.show(file, text)[1]
                stale += flagged is None or at in flagged
        memory = peak_megabytes(editor.server.pid)
    finally:
        editor.server.kill()
    slow = statistics.quantiles(edits, n=20, method="inclusive")[-1] if len(edits) > 1 else edits[0]
    return (
        f"open {statistics.median(opens):.0f} ms, edit median {statistics.median(edits):.0f} ms, p95 {slow:.0f} ms,"
        f" {missed} missed and {stale} stale of {len(edits)}, peak {memory} MiB"
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("root", type=Path)
    parser.add_argument("files", nargs="+", type=Path, help="relative to the root")
    parser.add_argument("--fault", default="{ void *twice = kmalloc(8, GFP_KERNEL); kfree(twice); kfree(twice); }")
    parser.add_argument("--clangd", help="the command that starts clangd; without it, only Vigil is timed")
    parser.add_argument("--rounds", type=int, default=3)


def compare(options: argparse.Namespace) -> None:
    root = options.root.resolve()
    files = [root / file for file in options.files]
    for _ in range(options.rounds):
        print("vigil: ", measure(SERVER, options.fault, root, files), flush=True)
        if options.clangd:
            print("clangd:", measure(options.clangd, "undeclared;", root, files), flush=True)


if __name__ == "__main__":
    command_line = argparse.ArgumentParser(description=__doc__)
    add_arguments(command_line)
    compare(command_line.parse_args())
