"""Runs an exercise's tests with pytest, once per request. None of the candidate's pytest settings are read."""

from __future__ import annotations

import os
import random
import sys
import unittest  # noqa: F401 - imported once here, in place of once per fork
from importlib.util import find_spec

import pytest

from fork_server import Request, enter, serve
from pytest_recorder import SET_UP_PLUGINS, Recorder

FRAMEWORK = frozenset({"pytest", "_pytest", "pluggy", "unittest"})
UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise", "doctest")
INSTALLED_PLUGINS = [name for name in SET_UP_PLUGINS if find_spec(name.partition(".")[0])]


def run_tests(request: Request) -> int:
    folder = request["folder"]
    recorder = Recorder(request)
    enter(folder, keep=FRAMEWORK)
    random.seed(request["seed"])
    options = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", folder, "--capture=no", "--tb=no", "-qq"]
    options += [word for plugin in UNUSED_PLUGINS for word in ("-p", f"no:{plugin}")]
    options += [word for plugin in INSTALLED_PLUGINS for word in ("-p", plugin)]
    options += ["-o", "asyncio_mode=auto"] if "pytest_asyncio.plugin" in INSTALLED_PLUGINS else []
    options += ["--exitfirst"] if request["fail_fast"] else []
    # Programs that read their arguments must not see ours.
    sys.argv = ["pytest"]
    code = pytest.main([*options, *(os.path.join(folder, file) for file in request["files"])], plugins=[recorder])
    if code != pytest.ExitCode.INTERNAL_ERROR:
        recorder.emit("finished")
    return int(code)


if __name__ == "__main__":
    serve(run_tests)
