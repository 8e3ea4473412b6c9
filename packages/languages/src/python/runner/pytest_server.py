"""Runs an exercise's tests with pytest, once per request. None of the candidate's pytest settings are read."""

# ruff: noqa: E402
from __future__ import annotations

import gc

# Imports leave little garbage, and looking for it takes a tenth of their time. Each fork has the collector again.
gc.disable()

import contextlib
import os
import random
import sys
import unittest  # noqa: F401 - imported once here, in place of once per fork
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pytest
from _pytest.assertion import rewrite

from fork_server import Line, enter, run_and_exit
from pytest_recorder import SET_UP_PLUGINS, Recorder

UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise", "doctest")
INSTALLED_PLUGINS = [name for name in SET_UP_PLUGINS if find_spec(name.partition(".")[0])]
FRAMEWORK = frozenset({"pytest", "_pytest", "pluggy", "unittest"})
# In bytes. More would leave the server, and so each fork, with memory that the tests do not need.
MOST_COMPILED = 128 * 1024


def run_tests() -> int:
    folder = os.getcwd()
    has_conftest = "--conftest" in sys.argv
    options = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", folder, "--capture=no", "--tb=no", "-qq"]
    options += [word for plugin in UNUSED_PLUGINS for word in ("-p", f"no:{plugin}")]
    options += [word for plugin in INSTALLED_PLUGINS for word in ("-p", plugin)]
    options += ["-o", "asyncio_mode=auto"] if "pytest_asyncio.plugin" in INSTALLED_PLUGINS else []
    # Programs that read their arguments must not see ours.
    sys.argv = ["pytest"]
    recorder = Recorder()
    # This returns once in each fork.
    code = pytest.main(options, plugins=[Forker(recorder, has_conftest), recorder])
    if code != pytest.ExitCode.INTERNAL_ERROR:
        recorder.emit("finished")
    return int(code)


class Forker:
    """The plug-in that forks for each request, as late as it can without running any of the candidate's code."""

    def __init__(self, recorder: Recorder, has_conftest: bool) -> None:
        self.recorder = recorder
        self.has_conftest = has_conftest
        self.line = Line()

    def pytest_load_initial_conftests(self, early_config: pytest.Config, args: list[str]) -> None:
        if self.has_conftest:
            early_config.known_args_namespace.file_or_dir = files = self.fork(early_config)
            args += files

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        if not self.has_conftest:
            session.config.args = self.fork(session.config)
        if self.recorder.request["fail_fast"]:
            session.config.option.maxfail = 1

    def fork(self, config: pytest.Config) -> list[str]:
        """Returns in each fork, with the test files."""
        compiler = Compiler(config)
        request = self.line.fork(lambda request: compiler.prepare(request["files"]))
        self.recorder.open(request)
        enter(request["folder"], keep=FRAMEWORK)
        random.seed(request["seed"])
        return list(request["files"])


class Compiler:
    """Rewrites the asserts of a test file once, in place of once per fork. pytest has no public way to do so."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.files: list[str] = []
        self.compiled: dict[tuple[Path, bytes], Any] = {}
        self.original: Any = getattr(rewrite, "_rewrite_test", None)
        rewrite._rewrite_test = self.rewrite_test

    def prepare(self, files: list[str]) -> None:
        if files == self.files:
            return
        self.files, self.compiled, size = files, {}, 0
        for path in map(Path, files):
            # A file with an error or a warning is left to the fork, where pytest reports it.
            with contextlib.suppress(Exception), warnings.catch_warnings():
                warnings.simplefilter("error")
                size += os.path.getsize(path)
                if size <= MOST_COMPILED:
                    self.compiled[path, path.read_bytes()] = self.original(path, self.config)

    def rewrite_test(self, fn: Path, config: pytest.Config) -> Any:
        return self.compiled.get((fn, fn.read_bytes())) or self.original(fn, config)


if __name__ == "__main__":
    run_and_exit(run_tests)
