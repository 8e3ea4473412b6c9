"""Runs the calls of the probe on a program. Each call is a test, which fails with what was observed."""

from __future__ import annotations

import contextlib
import decimal
import enum
import importlib
import inspect
import io
import itertools
import json
import math
import numbers
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping, Set
from pathlib import Path
from typing import Any

import pytest

DEEPEST, MOST_ITEMS = 8, 1000
PLAN_FILE = next(Path(__file__).parent.rglob("exgen-calls.json"))
PLAN = json.loads(PLAN_FILE.read_text(encoding="utf-8"))
OWN_FILES = {str(PLAN_FILE.parent / file) for file in PLAN["files"]}


def load_program() -> dict[str, Any]:
    """Its modules and all that they name. What a module defines comes before what another imports."""
    imported: dict[str, Any] = {"true": True, "false": False, "null": None, "math": math}
    defined: dict[str, Any] = {}
    for file in sorted(map(Path, OWN_FILES)):
        sys.path.append(str(file.parent))
        parts = file.relative_to(Path(__file__).parent).with_suffix("").parts
        with contextlib.suppress(BaseException), contextlib.redirect_stdout(io.StringIO()):
            module = importlib.import_module(".".join(part for part in parts if part != "__init__"))
            imported[file.stem] = module
            for name, value in vars(module).items():
                is_own = getattr(value, "__module__", None) == module.__name__
                if not name.startswith("__"):
                    (defined if is_own else imported)[name] = value
    return {**imported, **defined}


PROGRAM = load_program()
TASKS = [(task, scope) for tasks in PLAN["sequences"] for scope in [dict(PROGRAM)] for task in tasks]


@pytest.mark.parametrize(("task", "scope"), TASKS, ids=[f"task_{task['id']}" for task, _ in TASKS])
def test_call(task: dict[str, Any], scope: dict[str, Any]) -> None:
    report: dict[str, Any] = {}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            code = compile(task["code"], "<call>", "eval" if task["isExpression"] else "exec")
            value = eval(code, scope)
            if inspect.iscoroutine(value):
                # To import it takes as long as all the rest of most runs.
                value = importlib.import_module("asyncio").run(value)
            if isinstance(value, Iterator) and "items" in task:
                value = list(itertools.islice(value, MOST_ITEMS))
            if task["wantsValue"]:
                report["value"] = describe(value)
        except BaseException as error:
            files = {frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)}
            types = [each.__name__ for each in type(error).__mro__]
            report["error"] = {"types": types, "message": str(error), "isOwn": bool(files & OWN_FILES)}
    raise AssertionError(f"observed {task['id']} {json.dumps({**report, 'printed': printed.getvalue()})}")


def describe(value: Any, depth: int = 0) -> Any:
    def each(items: Iterable[Any]) -> list[Any]:
        return [describe(item, depth + 1) for item in itertools.islice(items, MOST_ITEMS)]

    kind = type(value)
    if isinstance(value, enum.Enum):
        texts = [f"{kind.__name__}.{value.name}", repr(value), str(value.value)]
        return {"name": kind.__name__, "texts": texts, "fields": [], "isConstant": True}
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, (float, decimal.Decimal)):
        return {"number": json.dumps(value) if isinstance(value, float) else str(value)}
    if depth >= DEEPEST:
        return {"name": kind.__name__, "texts": [], "fields": []}
    if isinstance(value, (bytes, bytearray)):
        return value.decode("latin-1")
    if isinstance(value, Mapping):
        return {"map": [each(pair) for pair in value.items()]}
    if isinstance(value, Set):
        return {"set": each(value)}
    if kind in (list, tuple):
        return each(value)
    if kind.__module__ == "numpy":
        return describe(value.tolist(), depth + 1)
    texts = [text for text in (repr(value), str(value)) if " at 0x" not in text]
    fields = value._asdict() if hasattr(value, "_asdict") else getattr(value, "__dict__", {})
    # Anything without a length might be used up by being read.
    items = {"items": each(value)} if hasattr(value, "__len__") and isinstance(value, Iterable) else {}
    shown = [] if callable(value) else [[name, describe(item, depth + 3)] for name, item in fields.items()]
    return {"name": kind.__name__, "texts": texts, "fields": shown, **items}
