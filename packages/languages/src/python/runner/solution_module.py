"""Loads a solution as a module, after what its benchmark puts before it."""

from __future__ import annotations

import functools
import os
import random
import sys
from types import CodeType
from typing import Any

from fork_server import Request, enter

Names = dict[str, Any]

MODULE = "__solution__"


@functools.lru_cache(maxsize=16)
def compiled(source: str) -> CodeType:
    """For code that comes with many requests. The server calls this first, so its forks find it done."""
    return compile(source, "<benchmark>", "exec", dont_inherit=True)


def new_module(request: Request) -> Names:
    """Not `__main__`, so that the program's guard stays shut."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    module = sys.modules[MODULE] = type(sys)(MODULE)
    module.__file__ = os.path.join(request["folder"], request["main"])
    exec(compiled(request["prelude"]), vars(module))
    # What the prelude brings must not pass for the program's answer.
    vars(module).pop(request.get("function", ""), None)
    run_prompt(request.get("prompt", ""), vars(module))
    return vars(module)


def run_solution(request: Request, names: Names) -> Names:
    main = names["__file__"]
    enter(os.path.dirname(main), keep=frozenset())
    random.seed(request["seed"])
    sys.argv = [main]
    with open(main, "rb") as source:
        exec(compile(source.read(), main, "exec", dont_inherit=True), names)
    return names


def run_prompt(prompt: str, names: Names) -> None:
    """A prompt brings imports and helpers. It may end in a function that has no body yet."""
    for text in (prompt, prompt.rstrip() + " pass"):
        try:
            code = compile(text, "<prompt>", "exec", dont_inherit=True)
        except SyntaxError:
            continue
        exec(code, names)
        return


def find(names: Names, name: str) -> Any:
    if name not in names:
        raise NameError(f"The program does not define {name}")
    return names[name]
