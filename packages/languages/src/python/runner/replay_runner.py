"""Runs a batch of recorded calls on the solution and on changed copies of it, as one test."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import io
import itertools
import json
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from exgen_terms import OPAQUE, Term, describe_error, open_output, to_term, to_value

Outcomes = list[dict[str, Any]]

# In lines that the program executes.
MOST_STEPS, LEAST_STEPS, STEP_FACTOR = 20_000, 1000, 10
MOST_ITEMS, LONGEST_PRINTED, MOST_OVERRUNS = 100, 4000, 3
BATCH_FILE = next(Path(__file__).parent.rglob("exgen-batch.json"))
BATCH = json.loads(BATCH_FILE.read_text(encoding="utf-8"))
OWN_FILES = {str(BATCH_FILE.parent / file) for file in BATCH["files"]}
MODULES = sorted({step["module"] for steps in BATCH["inputs"] for step in steps if "module" in step})

steps_left = 0


class OutOfSteps(BaseException):
    pass


def count_line(frame: FrameType, event: str, argument: Any) -> Any:
    global steps_left
    steps_left -= 1
    if steps_left < 0:
        raise OutOfSteps
    return count_line


def enter_frame(frame: FrameType, event: str, argument: Any) -> Any:
    return count_line if frame.f_code.co_filename in OWN_FILES else None


def test_batch() -> None:
    report = open_output()
    sys.dont_write_bytecode = True
    sys.path.extend(sorted({str(Path(file).parent) for file in OWN_FILES}))
    sys.stdin = io.StringIO()
    warnings.simplefilter("ignore")
    load_steps = load(100 * MOST_STEPS)
    if load_steps is None:
        return
    expected = []
    for number, steps in enumerate(BATCH["inputs"]):
        expected.append(run(steps, MOST_STEPS))
        if not BATCH["programs"]:
            report({"program": -1, "input": number, "outcomes": expected[-1][0]})
    for number, program in enumerate(BATCH["programs"]):
        file = BATCH_FILE.parent / program["path"]
        original = file.read_bytes()
        file.write_text(program["text"], encoding="utf-8")
        if load(LEAST_STEPS + STEP_FACTOR * load_steps) is None:
            report({"program": number, "input": 0, "outcomes": None})
        else:
            for deviation in itertools.islice(deviations(expected), BATCH["most"]):
                report({"program": number, **deviation})
        file.write_bytes(original)
        report({"program": number, "isDone": True})


def deviations(expected: list[tuple[Outcomes | None, int]]) -> Iterator[dict[str, Any]]:
    overruns = 0
    for number, (steps, (wanted, effort)) in enumerate(zip(BATCH["inputs"], expected)):
        if wanted is None:
            continue
        outcomes, _ = run(steps, LEAST_STEPS + STEP_FACTOR * effort)
        if outcomes == wanted or without_floats(outcomes) == without_floats(wanted):
            continue
        yield {"input": number, "outcomes": outcomes}
        overruns += outcomes is None
        if number < BATCH["decisive"] or overruns == MOST_OVERRUNS:
            return


def without_floats(data: Any) -> Any:
    """A test takes 2 for 2.0."""
    if isinstance(data, dict):
        return {key: without_floats(item) for key, item in data.items() if key != "isFloat"}
    return [without_floats(item) for item in data] if isinstance(data, list) else data


def load(limit: int) -> int | None:
    """Imports the program afresh. Gives the steps that this took, or None if it fails."""
    global steps_left
    for name in [name for name, module in sys.modules.items() if name not in FOREIGN and is_own(module)]:
        del sys.modules[name]
    FOREIGN.update(sys.modules)
    steps_left = limit
    sys.settrace(enter_frame)
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            for name in MODULES:
                importlib.import_module(name)
    except BaseException:
        return None
    finally:
        sys.settrace(None)
    return limit - steps_left


# The modules that are known not to be the program's. To ask each of pandas's again takes longer than a program does.
FOREIGN: set[str] = set()


def is_own(module: Any) -> bool:
    return getattr(module, "__dict__", {}).get("__file__") in OWN_FILES


def run(steps: list[dict[str, Any]], limit: int) -> tuple[Outcomes | None, int]:
    global steps_left
    steps_left = limit
    results: list[Any] = []
    outcomes: Outcomes = []
    for step in steps:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            result, outcome = run_step(step, results)
        # The program may have caught the error, and gone on without being traced.
        if steps_left < 0:
            return None, limit
        results.append(result)
        outcomes.append({**outcome, "printed": printed.getvalue()[:LONGEST_PRINTED]} if printed.tell() else outcome)
    return outcomes, limit - steps_left


def run_step(step: dict[str, Any], results: list[Any]) -> tuple[Any, dict[str, Any]]:
    try:
        args = [to_value(term, results) for term in step["args"]]
        sys.settrace(enter_frame)
        result = call(step, args, results)
        if inspect.iscoroutine(result):
            # To import it takes as long as all the rest of most runs.
            result = importlib.import_module("asyncio").run(result)
        if isinstance(result, Iterator) and not is_own(sys.modules.get(type(result).__module__)):
            items = list(itertools.islice(result, MOST_ITEMS))
            term = {**describe(items), "type": "iterator"} if len(items) < MOST_ITEMS else OPAQUE
            return result, {"value": term}
    except BaseException as error:
        return None, {"error": describe_error(error, OWN_FILES)}
    finally:
        sys.settrace(None)
    outcome: dict[str, Any] = {"value": describe(result)}
    if result is None:
        after = [term if term["kind"] == "object" else describe(arg) for term, arg in zip(step["args"], args)]
        if any("items" in term or "entries" in term for term, before in zip(after, step["args"]) if term != before):
            outcome["changed"] = after
    return result, outcome


def call(step: dict[str, Any], args: list[Any], results: list[Any]) -> Any:
    if "receiver" in step:
        holder = results[step["receiver"]]
    else:
        holder = sys.modules[step["module"]]
        holder = getattr(holder, step["owner"]) if "owner" in step else holder
    member = getattr(holder, step["name"])
    if step["kind"] == "get":
        return member
    names = step.get("keywords", [])
    positional = len(args) - len(names)
    return member(*args[:positional], **dict(zip(names, args[positional:])))


def describe(value: Any) -> Term:
    return to_term(value, describe_object)


def describe_object(value: Any) -> Term:
    return {"kind": "object", "id": 0} if is_own(sys.modules.get(type(value).__module__)) else OPAQUE
