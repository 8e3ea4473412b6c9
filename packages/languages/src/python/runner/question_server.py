"""Runs the tests of a question as PrairieLearn's Python grader does, on stand-ins for that grader's modules."""

from __future__ import annotations

import inspect
import json
import os
import sys
import unittest
from pathlib import Path
from types import ModuleType
from typing import Any

from fork_server import Request
from platform_server import Report, seed_all, serve_tests

sys.path.append(str(Path(__file__).with_name("prairielearn")))

from code_feedback import Feedback, GradingComplete, TestComplete
from pl_helpers import DoNotRunError
from pl_programs import Programs
from pl_unit_test import PLTestCase

Result = dict[str, Any]


def run_question(request: Request, report: Report) -> None:
    folder = request["folder"]
    os.environ.update(MERGE_DIR=folder, FILENAMES_DIR=folder)
    sys.path.append(os.path.join(folder, "serverFilesCourse"))
    try:
        data = generate(Path(folder, "server.py"), request)
    except Exception as error:
        cause = report.describe(error)["message"]
        return report.emit("build-error", message=f"exgen cannot run generate() of server.py here: {cause}")
    PLTestCase.programs = Programs(request, data)
    try:
        case = load(Path(folder, "test.py")).Test
        names = unittest.TestLoader().getTestCaseNames(case)
        for name in names:
            report.emit("declared", id=name, **declaration(case, name))
        results = run_rounds(case, list(names), report, request["fail_fast"])
    except BaseException as error:
        return report.emit("build-error", **report.describe(error))
    for name, rounds in results.items():
        failure = next((each for each in rounds if "message" in each), {})
        earned = sum(each["earned"] for each in rounds)
        report.emit("result", id=name, status="failed" if failure else "passed", **{**failure, "earned": earned})


def generate(path: Path, request: Request) -> dict[str, Any]:
    """The variant of the question for this seed."""
    data: dict[str, Any] = {"params": {}, "correct_answers": {}, "options": {"question_path": request["folder"]}}
    data.update(variant_seed=request["seed"], submitted_answers={}, raw_submitted_answers={})
    if path.exists():
        sys.modules["prairielearn"] = ModuleType("prairielearn")
        server = load(path)
        seed_all(request["seed"])
        for phase in ("generate", "prepare"):
            getattr(server, phase, lambda _: None)(data)
    for key, names in request["variables"].items():
        data["params"].setdefault(key, [{"name": name} for name in names])
    copy: dict[str, Any] = json.loads(json.dumps(data, default=lambda value: value.tolist()))
    return copy


def load(path: Path) -> Any:
    module = sys.modules[f"filenames.{path.stem}"] = ModuleType(f"filenames.{path.stem}")
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def declaration(case: Any, name: str) -> dict[str, object]:
    test = getattr(case, name)
    rounds = case.total_iters if getattr(test, "is_repeated", True) else 1
    line = inspect.unwrap(test).__code__.co_firstlineno
    title = getattr(test, "name", name)
    return {"title": str(title), "points": rounds * getattr(test, "points", 1), "file": "test.py", "line": line}


def run_rounds(case: Any, names: list[str], report: Report, fail_fast: bool) -> dict[str, list[Result]]:
    results: dict[str, list[Result]] = {}
    for _ in range(case.total_iters):
        case.setUpClass()
        is_stopped = False
        for name in names:
            report.emit("started", id=name)
            skipped = {"earned": 0, "message": "An earlier test ended the grading."}
            result, is_stopped = (skipped, True) if is_stopped else run_test(case(name), name, report)
            report.emit("ended", id=name)
            results.setdefault(name, []).append(result)
            if fail_fast and "message" in result:
                return results
        case.tearDownClass()
    return results


def run_test(test: Any, name: str, report: Report) -> tuple[Result, bool]:
    """Gives its result, which has a message if it failed, and whether it ends the grading."""
    worth = getattr(getattr(test, name), "points", 1)
    Feedback.messages.clear()
    stop: BaseException | None = None
    try:
        test.setUp()
        getattr(test, name)()
        test.tearDown()
    except (DoNotRunError, unittest.SkipTest):
        return {"earned": 0}, False
    except (GradingComplete, TestComplete, AssertionError) as error:
        stop = error
    except BaseException as error:
        return {"earned": 0, **report.describe(error)}, False
    score = getattr(test, "points", None)
    score = (0 if stop else 1) if score is None else score
    result: Result = {"earned": float(score * worth)}
    # A test without points often sets no score, and only stops the grading of a wrong program.
    if score < 1 - 1e-9 and (worth > 0 or stop):
        said = " ".join([f"It scores {float(score):.0%}.", *Feedback.messages[:3]])
        cause = stop if isinstance(stop, AssertionError) else stop and stop.__cause__
        result.update(report.describe(cause) if cause else {"message": said})
    return result, isinstance(stop, GradingComplete)


if __name__ == "__main__":
    serve_tests(run_question)
