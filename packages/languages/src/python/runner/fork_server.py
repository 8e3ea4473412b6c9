"""Answers each request in a fresh fork, so that imports are paid for once and no variant can affect the next."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

Request = dict[str, Any]


def serve(handle: Callable[[Request], int]) -> NoReturn:
    """`handle` returns the exit code."""
    line = Line()
    run_and_exit(lambda: handle(line.fork()))


class Line:
    """Takes over stdin and stdout, so that nothing else reads a request or writes a reply."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb", buffering=0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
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
            pid = os.fork()
            if pid == 0:
                self.requests.close()
                self.replies.close()
                return request
            self.replies.write(json.dumps(describe(os.waitpid(pid, 0)[1])).encode() + b"\n")
        os._exit(0)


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
