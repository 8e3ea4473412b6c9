"""The pytest plug-in that forks for each request, as late as it can without running any of the candidate's code."""

from __future__ import annotations

import contextlib
import os
import random
import warnings
from pathlib import Path
from typing import Any

import pytest
from _pytest.assertion import rewrite

from fork_server import Line, enter
from pytest_recorder import Recorder

FRAMEWORK = frozenset({"pytest", "_pytest", "pluggy", "unittest"})
# In bytes. More would leave the server, and so each fork, with memory that the tests do not need.
MOST_COMPILED = 128 * 1024


class Forker:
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
