"""Runs tests that need the program's own objects, in its process. They keep their own builtins and modules."""

from __future__ import annotations

import ast
import builtins
import contextlib
import functools
import importlib
import sys
import unittest
from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType
from typing import Any

from fork_server import Request
from solution_module import MODULE, Names, find, new_module, run_solution
from solution_process import Pipe, Program

OWN_NAMES = "__tests_own__"
UNEQUAL = [(object(), object()), (0, 1), (0.5, 1.5), ("a", "b"), ([0], [1]), ((0,), (1,)), ({0: 0}, {1: 1}), ({0}, {1})]


def run_inside(request: Request, source: str) -> None:
    program = Program(lambda pipe: run(request, source, pipe))
    try:
        if program.ask() != b"passed":
            raise AssertionError("The tests did not come to their end.")
    finally:
        program.stop()


def run(request: Request, source: str, pipe: Pipe) -> None:
    tree, names, function = ast.parse(source, "<test>"), new_module(request), request.get("function")
    modules = {name: value for name, value in names.items() if isinstance(value, ModuleType)}
    code = compile(keep_names(tree, {*vars(builtins), *modules} - {function}), "<test>", "exec", dont_inherit=True)
    watched = [builtins, unittest, unittest.TestCase, unittest.TestResult, *modules.values(), *imported_by(tree)]
    watched += [vars(each)["testing"] for each in watched if isinstance(vars(each).get("testing"), ModuleType)]
    with undoing_patches(watched):
        run_solution(request, names)
    named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for name in [function] if function else [each for each in named if isinstance(names.get(each), FunctionType)]:
        if not isinstance(find(names, name), type):
            names[name] = guarded(names[name], watched)
    names[OWN_NAMES] = OwnNames(modules)
    exec(code, names)
    if request["style"] == "unittest":
        run_test_cases(names)
    pipe.write(b"passed")


def run_test_cases(names: Names) -> None:
    # Tests patch the program by the names that BigCodeBench's harness and a script would give it.
    sys.modules["__test__"] = sys.modules[MODULE]
    result = unittest.TestResult()
    unittest.TestLoader().loadTestsFromTestCase(names["TestCases"]).run(result)
    for test, trace in [*result.errors, *result.failures]:
        raise AssertionError(f"{test.id().rpartition('.')[2]}: {trace.strip()[-400:]}")


class OwnNames:
    def __init__(self, modules: Names) -> None:
        vars(self).update(modules)

    def __getattr__(self, name: str) -> object:
        return getattr(builtins, name)


def keep_names(tree: ast.Module, names: set[Any]) -> ast.Module:
    """Has the tests look these names up where the program's definitions do not count, unless they bind them too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.discard(node.id)
        elif isinstance(node, ast.alias):
            names.discard(node.asname or node.name.partition(".")[0])
        else:
            names -= {getattr(node, "name", None), node.arg if isinstance(node, ast.arg) else None}

    class Keeper(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            # The compiler looks for `super` by its name.
            if node.id not in names or node.id == "super" or node.id.startswith("__"):
                return node
            return ast.copy_location(ast.Attribute(ast.Name(OWN_NAMES, ast.Load()), node.id, ast.Load()), node)

    kept: ast.Module = Keeper().visit(tree)
    return ast.fix_missing_locations(kept)


def imported_by(tree: ast.Module) -> Iterator[ModuleType]:
    for node in ast.walk(tree):
        wanted = [each.name for each in node.names] if isinstance(node, ast.Import) else []
        for name in [node.module] if isinstance(node, ast.ImportFrom) and node.module else wanted:
            # The tests raise it themselves, if they come to that import.
            with contextlib.suppress(ImportError):
                yield importlib.import_module(name)


@contextlib.contextmanager
def undoing_patches(watched: list[Any]) -> Iterator[None]:
    """Puts back the public functions and classes that were replaced meanwhile."""
    before = [(owner, vars(owner), list(vars(owner).items())) for owner in watched]
    put, is_callable = setattr, callable
    try:
        yield
    finally:
        for owner, now, members in before:
            for name, value in members:
                if now.get(name) is not value and is_callable(value) and name[0] != "_":
                    put(owner, name, value)


def guarded(function: Callable[..., object], watched: list[Any]) -> Callable[..., object]:
    @functools.wraps(function)
    def call(*args: object, **keywords: object) -> object:
        try:
            with undoing_patches(watched):
                result = function(*args, **keywords)
        except unittest.SkipTest:
            raise AssertionError("The program skipped its test.") from None
        if equals_anything(result):
            raise AssertionError("The result is equal to anything.")
        return result

    return call


def equals_anything(value: object, depth: int = 3) -> bool:
    for first, second in UNEQUAL if type(value).__module__ == MODULE else UNEQUAL[:1]:
        with contextlib.suppress(Exception):
            if (value == first) is True and (value == second) is True:
                return True
    items = value.values() if isinstance(value, dict) else value if isinstance(value, (list, tuple)) else ()
    return depth > 0 and any(equals_anything(item, depth - 1) for item in items)
