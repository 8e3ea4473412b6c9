"""What the servers share that run tests as a grading platform does."""

from __future__ import annotations

import contextlib
import json
import os
import random
import sys
import traceback
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import NoReturn

from fork_server import Request, enter, serve


class Report:
    """Writes one JSON line for each thing that happens to a test."""

    def __init__(self, request: Request) -> None:
        self.folder: str = request["folder"]
        self.events = os.open(request["events"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.pid = os.getpid()

    def emit(self, event: str, **fields: object) -> None:
        # A test that forks must not report twice.
        if os.getpid() == self.pid:
            os.write(self.events, json.dumps({"event": event, **fields}).encode() + b"\n")

    def describe(self, error: BaseException) -> dict[str, object]:
        """The error in words, at the innermost line that is the exercise's."""
        frames = [each for each in traceback.extract_tb(error.__traceback__) if self.is_own(each.filename)]
        places = [(each.filename, each.lineno) for each in frames]
        message = "".join(traceback.format_exception_only(type(error), error)).strip()
        if isinstance(error, SyntaxError) and error.filename and error.lineno and self.is_own(error.filename):
            places.append((error.filename, error.lineno))
            message = f"{type(error).__name__}: {error.msg}"
        if isinstance(error, AssertionError) and not error.args and frames:
            message = f"AssertionError: {frames[-1].line}"
        place = {"file": os.path.relpath(places[-1][0], self.folder), "line": places[-1][1]} if places else {}
        return {"message": message[:4000], **place}

    def is_own(self, file: str) -> bool:
        return file.startswith(self.folder + os.sep)


def seed_all(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        import_module("numpy.random").seed(seed)
    if "faker" in sys.modules:
        sys.modules["faker"].Faker.seed(seed)


def serve_tests(run: Callable[[Request, Report], None]) -> NoReturn:
    """The arguments name the libraries to import before the first fork."""
    os.environ["MPLBACKEND"] = "Agg"
    # The platform may have other versions of the libraries, which do not warn.
    warnings.simplefilter("ignore")
    for name in sys.argv[1:]:
        # The tests report one that is missing.
        with contextlib.suppress(Exception):
            import_module("matplotlib.pyplot" if name == "matplotlib" else name)
    del sys.argv[1:]

    def handle(request: Request) -> int:
        report = Report(request)
        enter(request["folder"], keep=frozenset())
        seed_all(request["seed"])
        run(request, report)
        report.emit("finished")
        return 0

    serve(handle)
