"""Answers each request in a fresh fork, so that imports are paid for once and no variant can affect the next."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import select
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

Request = dict[str, Any]

PIPE_BYTES = 64 * 1024
POLL_SECONDS = 0.02


def serve(handle: Callable[[Request], int]) -> NoReturn:
    """`handle` returns the exit code."""
    line = Line()
    run_and_exit(lambda: handle(line.fork()))


class Line:
    """Takes over stdin and stdout, so that nothing else reads a request or writes a reply."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb", buffering=0)
        empty_stdin()
        os.dup2(2, 1)

    def fork(self, prepare: Callable[[Request], None] | None = None) -> Request:
        """Returns only in a fork, once for each request. The server answers with how that fork ended."""
        # Otherwise the collector touches, and so copies, every inherited page in each fork.
        gc.freeze()
        gc.enable()
        self.replies.write(b"ready\n")
        for line in self.requests:
            request: Request = json.loads(line)
            if prepare:
                prepare(request)
            # A descriptor that the fork shared with the server could be shut down, or changed, for all later forks.
            printed, printing = os.pipe()
            pid = os.fork()
            if pid == 0:
                self.requests.close()
                self.replies.close()
                os.close(printed)
                detach(printing)
                return request
            os.close(printing)
            status = relay(printed, pid)
            os.close(printed)
            self.replies.write(json.dumps(describe(status)).encode() + b"\n")
        os._exit(0)


def detach(printing: int) -> None:
    """Leaves the fork no open file and no process group in common with the server."""
    os.setpgid(0, 0)
    empty_stdin()
    os.dup2(printing, 1)
    os.dup2(printing, 2)
    os.close(printing)


def empty_stdin() -> None:
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)


def relay(printed: int, pid: int) -> int:
    """Passes on what the fork prints, and gives its status. A process that it leaves behind may hold the pipe open."""
    while True:
        ended, status = os.waitpid(pid, os.WNOHANG)
        if select.select([printed], [], [], 0 if ended else POLL_SECONDS)[0]:
            text = os.read(printed, PIPE_BYTES)
            if not text:
                return status if ended else os.waitpid(pid, 0)[1]
            while text:
                text = text[os.write(2, text) :]
        if ended:
            return status


def run_and_exit(run: Callable[[], int]) -> NoReturn:
    leave, code = os._exit, 1
    try:
        code = run()
    except BaseException:
        traceback.print_exc()
    finally:
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):
                stream.flush()
        leave(code)


def describe(status: int) -> dict[str, int | str | None]:
    if not os.WIFSIGNALED(status):
        return {"code": os.WEXITSTATUS(status), "signal": None}
    names = {int(known): known.name for known in signal.Signals}
    return {"code": None, "signal": names.get(os.WTERMSIG(status), f"signal {os.WTERMSIG(status)}")}


def enter(folder: str, keep: frozenset[str]) -> None:
    """Makes `folder` come first for imports, as in a fresh interpreter, also where it reuses a name such as `queue`."""
    os.chdir(folder)
    sys.path[0] = folder
    local = {name[:-3] for name in os.listdir(folder) if name.endswith(".py")}
    local |= {name for name in os.listdir(folder) if os.path.isfile(os.path.join(name, "__init__.py"))}
    shadowed = {name for name in local - keep if name in sys.modules and name not in sys.builtin_module_names}
    # To read every module's name is to copy its page, in each fork.
    if not shadowed:
        return
    for name in [name for name in sys.modules if name.partition(".")[0] in shadowed]:
        del sys.modules[name]
