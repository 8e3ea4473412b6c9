"""Runs an exercise's tests with pytest, once per request. The candidate's settings cannot choose among them."""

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
from collections.abc import Generator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pytest
from _pytest.assertion import rewrite
from _pytest.capture import DontReadFromInput
from _pytest.pathlib import fnmatch_ex

import pytest_bodies
from early_imports import import_early
from fork_server import Line, Request, enter, run_and_exit
from pytest_recorder import SET_UP_PLUGINS, Recorder

UNUSED_PLUGINS = ("faulthandler", "pastebin", "stepwise")
INSTALLED_PLUGINS = [import_module(name) for name in SET_UP_PLUGINS if find_spec(name.partition(".")[0])]
FRAMEWORK = frozenset({"pytest", "_pytest", "pluggy", "unittest"})
# These settings could choose tests, or ask for plug-ins that are not loaded.
OVERRIDES = ("addopts=", "required_plugins=", "minversion=")
# In bytes. More would leave the server, and so each fork, with memory that the tests do not need.
MOST_COMPILED = 128 * 1024


def run_tests() -> int:
    folder = os.getcwd()
    recorder = Recorder()
    forker = Forker(recorder, has_conftest="--conftest" in sys.argv)
    import_early()
    # A config file can make pytest import the candidate's modules as it starts.
    options = list(forker.fork()["options"]) if "--config" in sys.argv else ["-c", os.devnull]
    options += ["--rootdir", folder, "--confcutdir", folder, "--capture=no", "--tb=no", "-qq"]
    options += [word for plugin in UNUSED_PLUGINS for word in ("-p", f"no:{plugin}")]
    options += [word for each in (*OVERRIDES, "cache_dir=~/.pytest_cache") for word in ("-o", each)]
    # Programs that read their arguments must not see ours.
    sys.argv = ["pytest"]
    # As when pytest captures output.
    sys.stdin = DontReadFromInput()
    # This returns once in each fork.
    code = pytest.main(options, plugins=[forker, recorder, pytest_bodies, *INSTALLED_PLUGINS])
    if code != pytest.ExitCode.INTERNAL_ERROR:
        recorder.emit("finished")
    return int(code)


class Forker:
    """The plug-in that forks for each request, as late as it can without running any of the candidate's code."""

    def __init__(self, recorder: Recorder, has_conftest: bool) -> None:
        self.recorder = recorder
        self.has_conftest = has_conftest
        self.line = Line()
        self.request: Request | None = None
        self.only_doctests: set[str] = set()

    def pytest_load_initial_conftests(self, early_config: pytest.Config, args: list[str]) -> None:
        if self.has_conftest:
            early_config.known_args_namespace.file_or_dir = files = list(self.fork(early_config)["files"])
            args += files

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        config = session.config
        skip_progress(config)
        request = self.request or self.fork(config)
        others = [file for file in request["other_files"] if Path(file).name != "conftest.py"]
        modules = [file for file in others if file.endswith(".py")]
        tests = {*request["files"], *matching(modules, config.getini("python_files"))}
        texts = matching([file for file in others if file not in modules], config.option.doctestglob or ["test*.txt"])
        self.only_doctests = {*texts, *(modules if config.option.doctestmodules else [])} - tests
        config.args = sorted(tests | self.only_doctests)
        if request["fail_fast"]:
            config.option.maxfail = 1

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collect_file(self, file_path: Path) -> Generator[None, Any, None]:
        """pytest would take any module that it is given by name for a test file."""
        outcome = yield
        if str(file_path) in self.only_doctests:
            outcome.force_result([each for each in outcome.get_result() if type(each) is not pytest.Module])

    def fork(self, config: pytest.Config | None = None) -> Request:
        """Returns in each fork."""
        compiler = config and Compiler(config)
        self.request = request = self.line.fork(
            lambda request: compiler.prepare(request["files"]) if compiler else None
        )
        self.recorder.open(request)
        names = {name[:-3] for name in os.listdir(request["folder"]) if name.endswith(".py")}
        if request["needs_pytest"] and any(name in sys.modules for name in names):
            self.require_pytest_starts()
        enter(request["folder"], keep=FRAMEWORK)
        random.seed(request["seed"])
        return request

    def require_pytest_starts(self) -> None:
        """A module such as string.py hides one that a student's pytest needs, and that is loaded here already."""
        import subprocess

        command = [sys.executable, "-B", "-s", "-c", "import pytest"]
        start = subprocess.run(command, cwd=self.recorder.folder, capture_output=True, text=True, check=False)
        if start.returncode > 0:
            cause = start.stderr.strip().rpartition("\n")[2]
            self.recorder.emit("build-error", message=f"A module hides one that pytest needs to start. {cause}")
            os._exit(1)


def skip_progress(config: pytest.Config) -> None:
    """Nobody reads pytest's dot for each test, and to pass one on wakes two other processes."""
    for hook in config.hook.pytest_runtest_logreport.get_hookimpls():
        if hook.plugin_name == "terminalreporter":
            hook.function = lambda *_: None  # type: ignore[misc]


def matching(files: list[str], patterns: list[str]) -> list[str]:
    return [file for file in files if any(fnmatch_ex(pattern, file) for pattern in patterns)]


class Compiler:
    """Rewrites the asserts of a test file once, in place of once per fork. pytest has no public way to do so."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.room = MOST_COMPILED
        self.compiled: dict[tuple[Path, bytes], Any] = {}
        self.original: Any = getattr(rewrite, "_rewrite_test", None)
        rewrite._rewrite_test = self.rewrite_test

    def prepare(self, files: list[str]) -> None:
        """Tests and probes take turns, and two probes have the same name, so files are known by their content."""
        for path in map(Path, files):
            # A file with an error or a warning is left to the fork, where pytest reports it.
            with contextlib.suppress(Exception), warnings.catch_warnings():
                warnings.simplefilter("error")
                if os.path.getsize(path) <= MOST_COMPILED:
                    self.compile(path, path.read_bytes())

    def compile(self, path: Path, source: bytes) -> None:
        if (path, source) not in self.compiled and len(source) <= self.room:
            self.room -= len(source)
            self.compiled[path, source] = None
            self.compiled[path, source] = self.original(path, self.config)

    def rewrite_test(self, fn: Path, config: pytest.Config) -> Any:
        return self.compiled.get((fn, fn.read_bytes())) or self.original(fn, config)


if __name__ == "__main__":
    run_and_exit(run_tests)
