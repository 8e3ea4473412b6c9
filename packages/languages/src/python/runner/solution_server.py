"""Runs one hidden test of a solution per request: as a whole program, as a call, or as assert statements."""

from __future__ import annotations

import importlib
import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from typing import Any

from fork_server import Request, enter, serve
from program_server import run_program
from solution_values import RECORD, canonical, split_asserts, to_json, unlimited_digits

# What starter code for a call takes for granted, as the judges that it comes from do. Loading these here also spares
# each fork the import.
MODULES = "bisect collections fractions functools heapq itertools math operator random re string sys typing"
NAMES = {
    "bisect": "bisect_left bisect_right insort",
    "collections": "ChainMap Counter OrderedDict defaultdict deque",
    "functools": "cache cmp_to_key lru_cache reduce",
    "heapq": "heapify heappop heappush heappushpop heapreplace nlargest nsmallest",
    "itertools": "accumulate combinations permutations product",
    "math": "ceil cos exp fabs floor gcd inf log log2 sin sqrt tan",
    "typing": "Any Callable Dict Iterable List Optional Set Tuple Union",
}
GRANTED = {name: importlib.import_module(name) for name in MODULES.split()}
GRANTED |= {name: getattr(GRANTED[module], name) for module, names in NAMES.items() for name in names.split()}


def handle(request: Request) -> int:
    if request.get("compile_only") or request["style"] == "stdin":
        return run_program(request)
    with open(request["stdin"], encoding="utf-8") as file:
        test = file.read()
    try:
        result = STYLES[request["style"]](request, test)
    except SystemExit:
        return 0
    except BaseException:
        traceback.print_exc()
        return 1
    # Only a test that came to its end leaves a result, and what the program prints never gets there.
    with open(request["stdout"], "w", encoding="utf-8") as file:
        file.write(result)
    return 0


def load(request: Request, names: dict[str, Any]) -> dict[str, Any]:
    """Runs the program as a module, so that its `__main__` guard stays shut."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    main = os.path.join(request["folder"], request["main"])
    enter(os.path.dirname(main), keep=frozenset())
    random.seed(request["seed"])
    sys.argv = [main]
    module = sys.modules["__solution__"] = type(sys)("__solution__")
    vars(module).update(names, __file__=main)
    if request.get("prompt"):
        run_prompt(request["prompt"], vars(module))
    with open(main, "rb") as source:
        exec(compile(source.read(), main, "exec", dont_inherit=True), vars(module))
    return vars(module)


def run_prompt(prompt: str, names: dict[str, Any]) -> None:
    """A prompt brings imports and helpers. It may end in a function that has no body yet."""
    for text in (prompt, prompt.rstrip() + " pass"):
        try:
            code = compile(text, "<prompt>", "exec", dont_inherit=True)
        except SyntaxError:
            continue
        exec(code, names)
        return


def call(request: Request, arguments: str) -> str:
    with unlimited_digits():
        values = json.loads(arguments)
    name = request["function"]
    names = load(request, {key: value for key, value in GRANTED.items() if key != name})
    if hasattr(names.get("Solution"), name):
        return to_json(getattr(names["Solution"](), name)(*values))
    if name not in names:
        raise NameError(f"The program does not define {name}")
    return to_json(names[name](*values))


def run_asserts(request: Request, test: str) -> str:
    records: list[tuple[int, str]] = []
    names = load(request, {})
    names[RECORD] = lambda number, value, by_identity: records.append((number, canonical(value, by_identity)))
    exec(compile(test, "<test>", "exec", dont_inherit=True), names)
    return json.dumps(records)


def split(_: Request, tests: str) -> str:
    """Asked for only in a sandbox that never runs a program."""
    return json.dumps([split_asserts(test) for test in json.loads(tests)])


STYLES: dict[str, Callable[[Request, str], str]] = {"call": call, "assert": run_asserts, "split": split}

if __name__ == "__main__":
    serve(handle)
