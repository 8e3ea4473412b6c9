"""Compares a program with a reference on many inputs, as EvalPlus does.

The reference runs once, and leaves a digest of each result. Only where a program's result has another digest does the
judge run the reference again, and compare the two values by the benchmark's rules.
"""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable
from typing import Any

from fork_server import Request
from solution_module import Names, compiled, find, new_module, run_solution
from solution_process import Pipe, Program, judge, shorten, timed_call
from solution_values import ResultWriter, pack, unpack

# A call may take so many times as long as the reference's.
SLOWDOWN = 4
# A longer result is sent only if the judge asks for it.
SHORT_BYTES = 4096
SHORT, LONG = b"s", b"l"
SEND_SECONDS = 0.01


class Recorder:
    """Gives a short value as it is, and of a long one the digest, without ever holding all of its bytes."""

    def __init__(self) -> None:
        self.writer = ResultWriter(self, 5)
        # Without the memo, the bytes do not depend on which objects are shared.
        self.writer.fast = True

    def write(self, data: bytes) -> None:
        if self.hash is None and len(self.start) + len(data) <= SHORT_BYTES:
            self.start += data
            return
        self.hash: Any = self.hash or hashlib.sha256(self.start)
        self.hash.update(data)

    def record(self, value: object) -> bytes:
        self.start, self.hash = SHORT, None
        self.writer.dump(value)
        return LONG + self.hash.digest() if self.hash else self.start


def digest(record: bytes) -> str:
    return hashlib.sha256(record).hexdigest()[:20]


def open_rules(request: Request) -> Any:
    names: Names = {"__name__": "rules"}
    exec(compiled(request["rules"]), names)
    return names["Rules"](request["function"], **request["task"])


def load_reference(request: Request, source: str) -> Callable[..., object]:
    names: Names = {"__name__": "reference"}
    exec(compile(source, "<reference>", "exec", dont_inherit=True), names)
    function: Callable[..., object] = find(names, request["function"])
    return function


def expect(request: Request, text: str) -> str:
    """For each input: the digest of the reference's result, the time that it took, and the tolerance."""
    test, rules, recorder = json.loads(text), open_rules(request), Recorder()
    reference, expected = load_reference(request, test["reference"]), []
    # The reference may change its arguments.
    for at, (given, kept) in enumerate(zip(json.loads(test["inputs"]), json.loads(test["inputs"]))):
        args = rules.arguments(given)
        started = time.process_time()
        result = reference(*args)
        seconds = time.process_time() - started
        record, tolerance = recorder.record(result), rules.next_tolerance(result)
        plain = unpack(record[1:]) if record[:1] == SHORT else result
        if not rules.is_right(plain, result, rules.arguments(kept), tolerance):
            raise AssertionError(f"Its result for input {at + 1}, {shorten(result)}, does not count as right.")
        expected.append((digest(record), round(seconds, 2), tolerance))
    return json.dumps(expected, separators=(",", ":"))


def run_inputs(request: Request) -> int:
    return judge(request, lambda pipe: answer_inputs(request, pipe), lambda program, test: run(request, program, test))


def run(request: Request, program: Program, test: dict[str, Any]) -> None:
    expected = json.loads(test["expected"])
    limits = [max(request["call_seconds"], SLOWDOWN * seconds) for _, seconds, _ in expected]
    program.ask(pack((test["inputs"], limits)))
    rules, reference, inputs = open_rules(request), None, []
    for at, (wanted, _, tolerance) in enumerate(expected):
        record = program.ask()
        is_same = digest(record) == wanted
        value = program.ask(b"next" if is_same else b"send") if record[:1] == LONG else record[1:]
        if is_same:
            continue
        if not reference:
            reference, inputs = load_reference(request, test["reference"]), json.loads(test["inputs"])
        given = json.dumps(inputs[at])
        result, answer = unpack(value), reference(*rules.arguments(json.loads(given)))
        args = rules.arguments(inputs[at])
        if not rules.is_right(result, answer, args, tolerance):
            raise AssertionError(
                f"Input {at + 1}, {shorten(args)}: expected {shorten(answer)}, and got {shorten(result)}."
            )


def answer_inputs(request: Request, pipe: Pipe) -> None:
    """In the program's process."""
    text, limits = unpack(pipe.read())
    rules, recorder, inputs = open_rules(request), Recorder(), json.loads(text)
    function = find(run_solution(request, new_module(request)), request["function"])
    pipe.write(b"loaded")
    clock, due = time.monotonic, 0.0
    for at, (given, seconds) in enumerate(zip(inputs, limits)):
        # Most wrong programs are wrong early, and the judge should know that before one of them hangs.
        if at & (at - 1) == 0 or at < 16 or clock() > due:
            pipe.writer.flush()
            due = clock() + SEND_SECONDS
        result = timed_call(function, seconds, rules.arguments(given), {})
        record = recorder.record(result)
        pipe.write(record)
        if record[:1] == LONG:
            pipe.write(pack(result) if pipe.read() == b"send" else b"")
