"""Turns a program's values into text, so that exgen can judge them outside the program's sandbox."""

from __future__ import annotations

import ast
import contextlib
import json
import numbers
import sys
from collections import deque
from collections.abc import Iterator, Mapping, Set
from typing import Any

RECORD = "__exgen_record__"


@contextlib.contextmanager
def unlimited_digits() -> Iterator[None]:
    """The interpreter's limit on the length of an integer's text is for the program, and not for its tests."""
    limit = getattr(sys, "get_int_max_str_digits", int)()
    set_limit = getattr(sys, "set_int_max_str_digits", int)
    set_limit(0)
    try:
        yield
    finally:
        set_limit(limit)


def to_json(result: object) -> str:
    def plain(value: Any) -> object:
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, numbers.Number):
            return int(value) if value == int(value) else float(value)  # type: ignore[call-overload, arg-type]
        if isinstance(value, (deque, range, Iterator)):
            return list(value)
        raise TypeError(f"The result contains a {type(value).__name__}, which JSON does not have")

    with unlimited_digits():
        return json.dumps(result, default=plain)


def canonical(value: Any, by_identity: bool = False) -> str:
    """The same text for values that are equal to the same literal. An object's own `__eq__` has no say in it."""
    if by_identity:
        return repr(value) if value is None or isinstance(value, bool) else "<another object>"
    with unlimited_digits():
        return spell(value)


def spell(value: Any) -> str:
    if type(value).__module__ == "numpy" and value.shape == ():
        value = value.item()
    if value is None:
        return "None"
    if isinstance(value, str):
        return json.dumps(value)
    if isinstance(value, (bytes, bytearray)):
        return repr(bytes(value))
    if isinstance(value, numbers.Number):
        return spell_number(value)
    if isinstance(value, (list, tuple)):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(spell, value)))
    if isinstance(value, Mapping):
        return "{" + ", ".join(sorted(f"{spell(key)}: {spell(item)}" for key, item in value.items())) + "}"
    if isinstance(value, Set):
        return "set(" + ", ".join(sorted(map(spell, value))) + ")"
    return f"<{type(value).__name__}>"


def spell_number(value: Any) -> str:
    if isinstance(value, complex):
        return f"{spell(value.real)}+{spell(value.imag)}j" if value.imag else spell(value.real)
    for kind in (int, float):
        with contextlib.suppress(ArithmeticError, ValueError):
            if kind(value) == value:
                return repr(kind(value))
    return f"<{value!r}>"


def split_asserts(test: str) -> dict[str, object]:
    """Takes the literal out of each `assert x == literal` that is sure to run, and has `x` recorded in its place."""
    try:
        module = ast.parse(test)
    except (SyntaxError, ValueError) as error:
        return {"error": f"{type(error).__name__}: {error}"}
    checks = [node for node in module.body if isinstance(node, ast.FunctionDef) and node.name == "check"]
    straight = [node for node in checks[-1:] if not any(isinstance(each, ast.Return) for each in ast.walk(node))]
    expected: list[str] = []
    for body in [module.body, *(node.body for node in straight)]:
        for place, statement in enumerate(body):
            if found := compared_literal(statement):
                actual, literal, by_identity = found
                arguments = [ast.Constant(len(expected)), actual, ast.Constant(by_identity)]
                body[place] = ast.Expr(ast.Call(ast.Name(RECORD, ast.Load()), arguments, []))
                expected.append(canonical(literal, by_identity))
    return {"code": ast.unparse(module), "expected": expected}


def compared_literal(statement: ast.stmt) -> tuple[ast.expr, object, bool] | None:
    test = statement.test if isinstance(statement, ast.Assert) else None
    if not isinstance(test, ast.Compare) or len(test.ops) != 1 or not isinstance(test.ops[0], (ast.Eq, ast.Is)):
        return None
    by_identity = isinstance(test.ops[0], ast.Is)
    for actual, other in ((test.left, test.comparators[0]), (test.comparators[0], test.left)):
        with contextlib.suppress(ValueError, TypeError):
            literal = ast.literal_eval(other)
            if not by_identity or literal is None or isinstance(literal, bool):
                return actual, literal, by_identity
    return None
