"""Runs an exercise's tests with pytest, once per request. None of the candidate's pytest settings are read."""

from __future__ import annotations

import os
import random
import sys
import unittest  # noqa: F401 - imported once here, in place of once per fork

import pytest

from fork_server import Request, enter, serve
from pytest_recorder import Recorder

FRAMEWORK = frozenset({"pytest", "_pytest", "pluggy", "unittest"})
UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise", "doctest")


def run_tests(request: Request) -> int:
    folder = request["folder"]
    recorder = Recorder(request)
    enter(folder, keep=FRAMEWORK)
    random.seed(request["seed"])
    options = ["-c", os.devnull, "--rootdir", folder, "--confcutdir", folder, "--capture=no", "--tb=no", "-qq"]
    options += [word for plugin in UNUSED_PLUGINS for word in ("-p", f"no:{plugin}")]
    options += ["--exitfirst"] if request["fail_fast"] else []
    # Programs that read their arguments must not see ours.
    sys.argv = ["pytest"]
    code = pytest.main([*options, *(os.path.join(folder, file) for file in request["files"])], plugins=[recorder])
    recorder.emit("finished", code=int(code))
    return int(code)


if __name__ == "__main__":
    serve(run_tests)
