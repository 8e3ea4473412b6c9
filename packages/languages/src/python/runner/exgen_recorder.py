"""Records the calls that reach a program from outside. Each of its modules ends by calling `watch`."""

from __future__ import annotations

import enum
import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

from exgen_terms import OPAQUE, Term, describe_error, open_output, to_term

MOST_CALLS = 3000
# The interpreter and the test runner call these for reasons of their own.
UNWATCHED = {"__new__", "__del__", "__hash__", "__getattr__", "__getattribute__", "__setattr__", "__init_subclass__"}

report = open_output()
own_files: set[str] = set()
own_modules: set[str] = set()
# It keeps each object alive, so that no other gets its id.
objects: dict[int, tuple[int, Any]] = {}
depth, calls = 0, 0


def watch(names: dict[str, Any]) -> None:
    module = names["__name__"]
    own_files.add(names["__file__"])
    own_modules.add(module)
    for name, value in list(names.items()):
        if getattr(value, "__module__", None) != module:
            continue
        if not inspect.isclass(value):
            if inspect.isroutine(value) or hasattr(value, "__wrapped__"):
                names[name] = wrap(value, {"kind": "call", "name": name, "module": module}, False)
        elif not issubclass(value, (BaseException, enum.Enum)):
            watch_class(value)


def watch_class(owner: type) -> None:
    for name, member in list(vars(owner).items()):
        step = {"kind": "call", "name": name}
        if isinstance(member, property) and member.fget:
            setattr(owner, name, member.getter(wrap(member.fget, {"kind": "get", "name": name}, True)))
        elif isinstance(member, staticmethod) and name not in UNWATCHED:
            static = {**step, "owner": owner.__name__, "module": owner.__module__}
            setattr(owner, name, staticmethod(wrap(member.__func__, static, False)))
        elif isinstance(member, classmethod) and name not in UNWATCHED:
            setattr(owner, name, classmethod(wrap(member.__func__, step, True)))
        elif inspect.isfunction(member) and name not in UNWATCHED:
            setattr(owner, name, wrap(member, step, True))


def wrap(function: Callable[..., Any], step: dict[str, Any], is_bound: bool) -> Callable[..., Any]:
    @functools.wraps(function)
    def recorded(*args: Any, **keywords: Any) -> Any:
        global depth, calls
        # A generator of the program runs after its call has ended.
        if depth > 0 or calls >= MOST_CALLS or sys._getframe(1).f_code.co_filename in own_files:
            return function(*args, **keywords)
        depth, calls = 1, calls + 1
        try:
            line = {**step, **(locate(args[0], step["name"]) if is_bound else {})}
            line["args"] = [describe(each) for each in (*args[is_bound:], *keywords.values())]
            if keywords:
                line["keywords"] = list(keywords)
            try:
                result = function(*args, **keywords)
            except BaseException as error:
                report({"step": line, "outcome": {"error": describe_error(error, own_files)}})
                raise
            report({"step": line, "outcome": {"value": describe(args[0] if line["kind"] == "new" else result)}})
            return result
        finally:
            depth = 0

    return recorded


def locate(receiver: Any, name: str) -> dict[str, Any]:
    if inspect.isclass(receiver):
        return {"owner": receiver.__name__, "module": receiver.__module__}
    kind = type(receiver)
    construction = {"kind": "new", "name": kind.__name__, "module": kind.__module__}
    if name == "__init__":
        return construction
    # Without a constructor, nothing has told of the object yet.
    if id(receiver) not in objects and kind.__init__ is object.__init__:
        report({"step": {**construction, "args": []}, "outcome": {"value": describe_object(receiver)}})
    return {"owner": kind.__name__, "receiver": describe_object(receiver).get("id", -1)}


def describe(value: Any) -> Term:
    return to_term(value, describe_object)


def describe_object(value: Any) -> Term:
    if type(value).__module__ not in own_modules:
        return OPAQUE
    number, _ = objects.setdefault(id(value), (len(objects), value))
    fields = getattr(value, "_fields", None) or getattr(value, "__dict__", ())
    return {"kind": "object", "id": number, "fields": [name for name in fields if not name.startswith("_")]}
