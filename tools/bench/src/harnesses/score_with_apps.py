"""Usage: SCORER SAMPLES RESULTS WORKERS. Scores the samples with APPS's scorer, and writes each test's result."""

from __future__ import annotations

import json
import multiprocessing
import os
import resource
import runpy
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType, SimpleNamespace

MEMORY_BYTES = 2 * 2**30
# Twice the scorer's own limit, which a program can catch.
SECONDS_PER_TEST = 8


def module_from_string(name: str, _doc: str, source: str) -> ModuleType:
    module = ModuleType(name)
    exec(compile(source, name, "exec", dont_inherit=True), vars(module))
    return module


def score(run_test: Callable[..., list[int]], line: str) -> list[int]:
    """In a process of its own, since the scorer disables much of Python."""
    sample = json.loads(line)
    tests = json.loads(sample["tests"]) if isinstance(sample["tests"], str) else sample["tests"]

    def work(pipe: Connection) -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
        pipe.send([int(result) for result in run_test({"input_output": tests}, test=sample["solution"])])

    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=work, args=(theirs,))
    process.start()
    process.join(SECONDS_PER_TEST * (1 + len(tests["inputs"])))
    process.kill()
    results: list[int] = ours.recv() if ours.poll() else [-1]
    return results


if __name__ == "__main__":
    scorer, source, target, workers = sys.argv[1:]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # The scorer needs one function of pyext, which does not install on Python 3.11 or later.
    sys.modules["pyext"] = pyext = ModuleType("pyext")
    vars(pyext)["RuntimeModule"] = SimpleNamespace(from_string=module_from_string)
    run_test = runpy.run_path(scorer)["run_test"]
    with ThreadPoolExecutor(int(workers)) as pool:
        scored = pool.map(lambda line: score(run_test, line), Path(source).read_bytes().decode().split("\n")[:-1])
        Path(target).write_text(json.dumps(list(scored)))
