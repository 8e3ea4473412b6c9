"""Turns values into the terms of the search for witnesses, and terms into values."""

from __future__ import annotations

import collections
import datetime
import decimal
import dis
import enum
import fractions
import importlib
import json
import math
import os
from collections.abc import Callable, Mapping
from typing import Any

Term = dict[str, Any]

OPAQUE: Term = {"kind": "opaque"}
MOST_TERMS, LONGEST_TEXT, DEEPEST = 400, 2000, 8
RAISE = dis.opmap["RAISE_VARARGS"]
# Their `repr` is code, once this module is imported.
CONSTANT_MODULES = {"datetime": datetime, "decimal": decimal, "fractions": fractions}
SEQUENCES: dict[str, Callable[[list[Any]], Any]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "deque": collections.deque,
    "ndarray": lambda items: importlib.import_module("numpy").array(items),
    "Series": lambda items: importlib.import_module("pandas").Series(items),
    "DataFrame": lambda rows: importlib.import_module("pandas").DataFrame(rows),
}


class TooLarge(Exception):
    pass


def open_output() -> Callable[[dict[str, Any]], None]:
    descriptor = os.open(os.path.join(os.environ["HOME"], "exgen-output.jsonl"), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    write, dumps = os.write, json.dumps

    def report(line: dict[str, Any]) -> None:
        write(descriptor, dumps(line).encode() + b"\n")

    return report


def to_term(value: Any, describe_object: Callable[[Any], Term]) -> Term:
    room = MOST_TERMS

    def convert(value: Any, depth: int) -> Term:
        nonlocal room
        room -= 1
        if room < 0 or depth > DEEPEST:
            raise TooLarge
        kind = type(value)
        name, library = kind.__name__, kind.__module__.partition(".")[0]
        if library == "numpy" and name != "ndarray" and hasattr(value, "item"):
            return convert(value.item(), depth)
        if isinstance(value, Mapping) and library in ("builtins", "collections"):
            entries = [[convert(key, depth + 1), convert(item, depth + 1)] for key, item in value.items()]
            return {"kind": "map", "type": "dict", "entries": entries}
        items = items_of(value, name, library)
        if items is None:
            return to_scalar(value) or describe_object(value)
        terms = [convert(item, depth + 1) for item in items]
        if isinstance(value, (set, frozenset)):
            return {"kind": "set", "type": name, "items": sorted(terms, key=json.dumps)}
        return {"kind": "tuple" if isinstance(value, tuple) else "list", "type": name, "items": terms}

    try:
        return convert(value, 0)
    except TooLarge:
        return OPAQUE


def items_of(value: Any, name: str, library: str) -> Any:
    if name in SEQUENCES and library in ("builtins", "collections"):
        return value
    if library not in ("numpy", "pandas") or name not in SEQUENCES or value.ndim == 0 or value.size > MOST_TERMS:
        return None
    if name == "ndarray":
        return value.tolist()
    # The index is not kept, so it must say nothing.
    if list(value.index) != list(range(len(value))):
        return None
    return value.to_dict("records") if name == "DataFrame" else value.tolist()


def to_scalar(value: Any) -> Term | None:
    kind = type(value)
    if value is None:
        return {"kind": "none"}
    if kind is bool:
        return {"kind": "bool", "value": value}
    if kind is int:
        if abs(value) < 2**53:
            return {"kind": "number", "value": value}
        return {"kind": "constant", "code": str(value)} if value.bit_length() < LONGEST_TEXT else OPAQUE
    if kind is float:
        if math.isfinite(value):
            return {"kind": "number", "value": value, "isFloat": True}
        return {"kind": "constant", "code": f'float("{value}")'}
    if kind is str:
        return {"kind": "text", "value": value} if len(value) <= LONGEST_TEXT else OPAQUE
    if isinstance(value, enum.Enum):
        return {"kind": "constant", "code": f"{kind.__name__}.{value.name}", "module": kind.__module__}
    if kind in (bytes, complex, range):
        return {"kind": "constant", "code": repr(value)}
    if kind.__module__ in CONSTANT_MODULES:
        return {"kind": "constant", "code": repr(value).removeprefix("datetime."), "module": kind.__module__}
    return None


def to_value(term: Term, objects: list[Any]) -> Any:
    kind = term["kind"]
    if kind == "number":
        return float(term["value"]) if term.get("isFloat") else int(term["value"])
    if kind == "map":
        return {to_value(key, objects): to_value(item, objects) for key, item in term["entries"]}
    if "items" in term:
        return SEQUENCES[term["type"]]([to_value(item, objects) for item in term["items"]])
    if kind == "constant":
        return eval(term["code"], dict(vars(importlib.import_module(term.get("module", "builtins")))))
    return objects[term["id"]] if kind == "object" else term.get("value")


def describe_error(error: BaseException, own_files: set[str]) -> dict[str, Any]:
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code if last else None
    is_own = bool(last and code and code.co_filename in own_files and code.co_code[last.tb_lasti] == RAISE)
    # An `assert` states what the caller must ensure.
    is_raised = is_own and not isinstance(error, AssertionError)
    return {"types": [each.__name__ for each in type(error).__mro__], "isRaised": is_raised}
