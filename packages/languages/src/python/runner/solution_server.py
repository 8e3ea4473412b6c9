"""Runs one hidden test of a solution per request: as a whole program, as a call, or before a judge."""

from __future__ import annotations

import contextlib
import functools
import importlib
import json
import re
import sys
import traceback
from collections.abc import Callable

from fork_server import Line, Request, run_and_exit
from program_server import run_program
from solution_asserts import run_asserts
from solution_inputs import expect, run_inputs
from solution_module import compiled, find, new_module, run_solution
from solution_values import to_json

# The benchmarks are older than the interpreter's limit on the digits of an integer.
getattr(sys, "set_int_max_str_digits", int)(0)

IMPORT = re.compile(r"^(?:from|import) (\w+)", re.MULTILINE)


def prepare(request: Request) -> None:
    """In the server, so that no fork pays for it."""
    load(request.get("prelude", ""), *request.get("modules", []))
    load(request.get("rules", ""))


@functools.cache
def load(source: str, *modules: str) -> None:
    compiled(source)
    for name in [*IMPORT.findall(source), *modules]:
        # The fork meets the same error, and reports it.
        with contextlib.suppress(Exception):
            importlib.import_module(name)


def handle(request: Request) -> int:
    if request.get("compile_only"):
        return run_program(request)
    return STYLES[request["style"]](request)


def with_result(work: Callable[[Request, str], str], request: Request) -> int:
    with open(request["stdin"], encoding="utf-8") as file:
        test = file.read()
    try:
        result = work(request, test)
    except SystemExit:
        return 0
    except BaseException:
        traceback.print_exc()
        return 1
    # Only a test that came to its end leaves a result, and what the program prints never gets there.
    with open(request["stdout"], "w", encoding="utf-8") as file:
        file.write(result)
    return 0


def call(request: Request, arguments: str) -> str:
    values, name = json.loads(arguments), request["function"]
    if request["integer_keys"] and values and isinstance(values[0], dict):
        with contextlib.suppress(ValueError):
            values[0] = {int(key): value for key, value in values[0].items()}
    names = run_solution(request, new_module(request))
    function = getattr(names["Solution"](), name) if hasattr(names.get("Solution"), name) else find(names, name)
    return to_json(function(*values), lists_iterators=not request["exact_results"])


STYLES: dict[str, Callable[[Request], int]] = {
    "stdin": lambda request: run_program(request, compiled(request["prelude"])),
    "call": functools.partial(with_result, call),
    "assert": run_asserts,
    "unittest": run_asserts,
    "inputs": run_inputs,
    "expect": functools.partial(with_result, expect),
}

if __name__ == "__main__":
    line = Line()
    run_and_exit(lambda: handle(line.fork(prepare)))
