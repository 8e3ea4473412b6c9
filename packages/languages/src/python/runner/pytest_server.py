"""Runs an exercise's tests with pytest, once per request. None of the candidate's pytest settings are read."""

# ruff: noqa: E402
from __future__ import annotations

import gc

# Imports leave little garbage, and looking for it takes a tenth of their time. Each fork has the collector again.
gc.disable()

import os
import sys
import unittest  # noqa: F401 - imported once here, in place of once per fork
from importlib.util import find_spec

import pytest

from fork_server import run_and_exit
from pytest_forker import Forker
from pytest_recorder import SET_UP_PLUGINS, Recorder

UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise", "doctest")
INSTALLED_PLUGINS = [name for name in SET_UP_PLUGINS if find_spec(name.partition(".")[0])]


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


if __name__ == "__main__":
    run_and_exit(run_tests)
