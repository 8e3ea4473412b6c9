"""Runs a program that reads stdin and writes stdout, once per request: unchanged, and on real descriptors."""

from __future__ import annotations

import atexit
import contextlib
import io
import json
import os
import random
import resource
import signal
import sys
import traceback
from types import CodeType

from fork_server import Request, enter, serve

# Python ignores it. A file past the limit must end the program.
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)

# Judges allow deep recursion. The stack of the main thread grows up to the limit that is in force when it has to.
STACK_BYTES = 512 * 2**20
with contextlib.suppress(ValueError, OSError):
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, resource.getrlimit(resource.RLIMIT_STACK)[1]))


def run_program(request: Request, prelude: CodeType | None = None) -> int:
    os.dup2(os.open(request["stdin"], os.O_RDONLY), 0)
    os.dup2(os.open(request["stdout"], os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    main = os.path.join(request["folder"], request["main"])
    if request.get("compile_only"):
        return check_syntax(main, request["main"])
    enter(os.path.dirname(main), keep=frozenset())
    os.chdir(request["folder"])
    random.seed(request["seed"])
    sys.argv = [main, *request["args"]]
    code = execute(main, prelude)
    shut_down()
    return code


def check_syntax(path: str, name: str) -> int:
    try:
        with open(path, "rb") as source:
            compile(source.read(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        print(json.dumps({"message": message, "file": name, "line": getattr(error, "lineno", None)}))
    return 0


def execute(main: str, prelude: CodeType | None) -> int:
    """Gives the exit code that the interpreter would."""
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = main
    try:
        with open(main, "rb") as source:
            code = compile(source.read(), main, "exec", dont_inherit=True)
        if prelude:
            exec(prelude, module.__dict__)
        exec(code, module.__dict__)
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return leaving.code or 0
        print(leaving.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def shut_down() -> None:
    """What an interpreter does before it ends, without its slow clean-up of every module."""
    # Only if the program imported it: its hooks would slow every fork.
    if shut_down_threads := getattr(sys.modules.get("threading"), "_shutdown", None):
        shut_down_threads()
    atexit._run_exitfuncs()
    # A writer that the program opened and never closed has output too.
    for value in [*vars(sys.modules["__main__"]).values(), sys.__stdout__]:
        if isinstance(value, io.IOBase) and not value.closed:
            value.flush()


if __name__ == "__main__":
    serve(run_program)
