"""The pytest plug-in that chooses the tests and writes one JSON line for each thing that happens to them."""

from __future__ import annotations

import os
import random
import traceback
from collections.abc import Generator
from json import dumps
from os import write
from typing import Any

import pytest

from fork_server import Request
from pytest_hooks import guard_hooks

# These only provide fixtures, run coroutines and limit time, so they are loaded where they are installed.
SET_UP_PLUGINS = (
    "pytest_mock",
    "pytest_asyncio.plugin",
    "pytest_subtests.plugin",
    "anyio.pytest_plugin",
    "pytest_timeout",
)
OUR_PACKAGES = tuple(f"{name}." for name in ("_pytest", "pytest_bodies", *SET_UP_PLUGINS))


class Recorder:
    pid: int | None = None

    def open(self, request: Request) -> None:
        """In the fork. Nothing is written before."""
        self.request = request
        self.folder: str = request["folder"]
        self.events = os.open(request["events"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.pid = os.getpid()

    def emit(self, event: str, **fields: object) -> None:
        # A test that forks must not report twice.
        if os.getpid() == self.pid:
            write(self.events, dumps({"event": event, **fields}).encode() + b"\n")

    def pytest_addoption(self, pluginmanager: pytest.PytestPluginManager) -> None:
        guard_hooks(pluginmanager, is_ours, self.record_failure)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if self.request["select"] is not None:
            wanted = set(self.request["select"])
            items[:] = [item for item in items if item.nodeid in wanted]
        if self.request["shuffle"]:
            random.Random(self.request["seed"]).shuffle(items)
        for item in items:
            file, line, _ = item.location
            self.emit("declared", id=item.nodeid, file=file, line=(line or 0) + 1)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.emit("declared", id=report.nodeid, file=report.nodeid)
            self.emit("result", id=report.nodeid, status="skipped", message=skip_reason(report))

    def pytest_exception_interact(self, call: pytest.CallInfo[Any], report: object) -> None:
        if isinstance(report, pytest.CollectReport) and call.excinfo:
            error = call.excinfo.value
            is_wrapped = isinstance(error, pytest.Collector.CollectError)
            self.emit("build-error", **self.describe((is_wrapped and error.__cause__) or error))

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.emit("started", id=nodeid)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[Any]) -> Generator[None, Any, None]:
        report: pytest.TestReport = (yield).get_result()
        if hasattr(report, "wasxfail"):
            self.emit("result", id=report.nodeid, status="skipped", message="It is expected to fail.")
        elif report.failed:
            # A doctest's error is no more than its place.
            error = call.excinfo.value if call.excinfo and "[doctest]" not in report.location[2] else None
            details = self.describe(error) if error else {"message": str(report.longrepr)}
            self.emit(
                "result", id=report.nodeid, status="memory" if isinstance(error, MemoryError) else "failed", **details
            )
        elif report.skipped:
            self.emit("result", id=report.nodeid, status="skipped", message=skip_reason(report))
        elif report.when == "call":
            self.emit("result", id=report.nodeid, status="passed")

    def record_failure(self, report: pytest.TestReport) -> None:
        self.emit("result", id=report.nodeid, status="failed", message=str(report.longrepr or "A hook failed it."))

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self.emit("ended", id=nodeid)

    def describe(self, error: BaseException) -> dict[str, object]:
        """The error in words, at the innermost line that is the candidate's."""
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        message = "".join(traceback.format_exception_only(type(error), error))
        if isinstance(error, pytest.FixtureLookupError):
            message = f"There is no fixture {error.argname!r}."
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            places.append((error.filename, error.lineno))
            message = f"{type(error).__name__}: {error.msg}"
        own = [(file, line) for file, line in places if file.startswith(self.folder + os.sep)]
        place = {"file": own[-1][0][len(self.folder) + 1 :], "line": own[-1][1]} if own else {}
        return {"message": message[:4000], **place}


def is_ours(plugin: object) -> bool:
    module = getattr(plugin, "__name__", None) or type(plugin).__module__
    return f"{module}.".startswith(OUR_PACKAGES) or isinstance(plugin, Recorder)


def skip_reason(report: pytest.TestReport | pytest.CollectReport) -> str:
    return str(report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr)
