"""Runs assert statements in the judge. Each call of the program goes to the other process, and back as plain values."""

from __future__ import annotations

import builtins
import contextlib
import importlib
import random
import re
from collections.abc import Callable
from typing import Any

from fork_server import Request
from solution_module import Names, find, new_module, run_prompt, run_solution
from solution_process import Pipe, Program, Verdict, judge, raised, shorten, timed_call
from solution_values import ArgumentWriter, NeedsObjects, Opaque, is_plain_attribute, pack, unpack

# The exit code for a test that is itself at fault.
UNREADABLE = 44

CLASS = re.compile(r"^class +(\w+)", re.MULTILINE)
LACKING = re.compile(r"object has no attribute '([a-zA-Z]\w*)'")
WATCHES_PROCESS = re.compile(r"\bimport .*\b(mock|patch|redirect_stdout)\b|\.redirect_stdout\(|\bsys\.std(in|out)\b")


def run_asserts(request: Request) -> int:
    return judge(request, lambda pipe: answer_calls(request, pipe), lambda program, test: run(request, program, test))


def run(request: Request, program: Program, test: dict[str, str]) -> None:
    source, known = test["code"], f"{request.get('prompt', '')}\n{test['reference']}"
    try:
        code = compile(source, "<test>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise Verdict(UNREADABLE, f"{type(error).__name__}: {error}") from None
    classes = CLASS.findall(known)
    Opaque.is_needed = bool(classes)
    uses_class = any(re.search(rf"\b{name}\b", source) for name in classes)
    try:
        if request["style"] == "unittest" or uses_class or watches_process(source):
            raise NeedsObjects
        tests = Tests(request, program, source, test["reference"])
        try:
            exec(code, tests.names)
        except AssertionError as error:
            error.args = (f"{error} {tests.describe_last_call()}".strip(),)
            raise
        except AttributeError as error:
            # What the program itself raised comes as a subclass.
            lacking = type(error) is AttributeError and LACKING.search(str(error))
            if lacking and not is_plain_attribute(lacking[1]):
                raise NeedsObjects from None
            raise
    except NeedsObjects:
        from solution_inside import run_inside

        program.stop()
        with open(request["stdout"], "w") as note:
            note.write("inside")
        run_inside(request, source)


def watches_process(source: str) -> bool:
    # The pattern is slow on half a megabyte of inputs.
    return any(word in source for word in ("mock", "stdout", "stdin")) and bool(WATCHES_PROCESS.search(source))


class Tests(dict[str, Any]):
    """The built-in names of the tests. A name that is neither theirs nor Python's is the program's."""

    def __init__(self, request: Request, program: Program, source: str, reference: str) -> None:
        super().__init__(vars(builtins))
        self.program, self.source, self.reference = program, source, reference
        self.last_call: tuple[str, object, object] | None = None
        self.names: Names = {"__name__": "__tests__", "__builtins__": self}
        program.ask(b"load")
        random.seed(request["seed"])
        run_prompt(request.get("prompt", ""), self.names)
        if name := request.get("function"):
            self.names[name] = self.of_program(name)

    def __missing__(self, name: str) -> object:
        self[name] = self.imported(name) or self.module(name) or self.of_program(name)
        return self[name]

    def imported(self, name: str) -> object:
        """Tests may count on an import of their reference solution."""
        names: Names = {}
        for line in re.findall(rf"^(?:from \S+ )?import .*\b{name}\b.*", self.reference, re.MULTILINE):
            with contextlib.suppress(ImportError, SyntaxError):
                exec(line, names)
        return names.get(name)

    def module(self, name: str) -> object:
        try:
            return re.search(rf"\b{name}\.\w", self.source) and importlib.import_module(name)
        except ImportError:
            return None

    def of_program(self, name: str) -> object:
        kind, value = unpack(self.program.ask(pack((name, None))))
        # Where there is a reference, that alone says which names are classes.
        if kind == "class" and name[0].isupper() and not self.reference:
            raise NeedsObjects
        return value if kind == "value" else self.function(name)

    def function(self, name: str) -> Callable[..., object]:
        def call(*args: Any, **keywords: Any) -> object:
            arguments = [*args, *keywords.values()]
            message = pack((name, pack((arguments, list(keywords)), ArgumentWriter)))
            result, same_as, changed = unpack(self.program.ask(message))
            for own, theirs in zip(arguments, changed):
                copy_into(own, theirs)
            self.last_call = (name, args, result)
            return result if same_as is None else arguments[same_as]

        call.__name__ = name
        return call

    def describe_last_call(self) -> str:
        if not self.last_call:
            return ""
        name, args, result = self.last_call
        return f"The last call, of {name} with {shorten(args)}, gave {shorten(result)}."


def copy_into(own: Any, theirs: Any) -> Any:
    """Makes in the test's argument the changes that the program made to its copy."""
    if type(own) is not type(theirs):
        return theirs
    if isinstance(own, list):
        own[:] = [*map(copy_into, own, theirs), *theirs[len(own) :]]
    elif isinstance(own, (dict, set)):
        own.clear()
        own.update(theirs)
    elif hasattr(own, "extend"):
        own.clear()
        own.extend(theirs)
    elif hasattr(own, "dtype") and own.shape and own.shape == theirs.shape:
        own[...] = theirs
    else:
        return theirs
    return own


def answer_calls(request: Request, pipe: Pipe) -> None:
    """In the program's process."""
    pipe.read()
    names = run_solution(request, new_module(request))
    pipe.write(b"loaded")
    while True:
        name, call = unpack(pipe.read())
        try:
            found = find(names, name)
            pipe.write(describe(found) if call is None else make_call(found, call, request["call_seconds"]))
        except Exception as error:
            pipe.write(raised(error))


def describe(value: object) -> bytes:
    if callable(value):
        return pack(("class" if isinstance(value, type) else "function", None))
    return pack(("value", value))


def make_call(function: Callable[..., object], call: bytes, seconds: float) -> bytes:
    arguments, keywords = unpack(call)
    before, plain = pack(arguments), len(arguments) - len(keywords)
    result = timed_call(function, seconds, arguments[:plain], dict(zip(keywords, arguments[plain:])))
    is_mutable = isinstance(result, (list, dict, set))
    same_as = next((at for at, each in enumerate(arguments) if each is result), None) if is_mutable else None
    return pack((result, same_as, [] if pack(arguments) == before else arguments))
