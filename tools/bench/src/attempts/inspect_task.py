"""Runs a command once for each line of requests.txt with Inspect AI, and prints what each run answered."""

import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import subprocess

concurrency, *command = sys.argv[1:]
requests = Path("requests.txt").read_text().splitlines()
answers: list[str] = []


@solver
def run_command() -> Solver:
    async def solve(state: TaskState, _generate: Generate) -> TaskState:
        result = await subprocess([*command, state.input_text])
        state.output = ModelOutput.from_content("adapter", result.stdout)
        answers.append(result.stdout.strip())
        return state

    return solve


[log] = eval(
    Task(dataset=[Sample(input=request) for request in requests], solver=run_command()),
    model="none",
    max_samples=int(concurrency),
    max_subprocesses=int(concurrency),
    # Its quickest settings that still keep a log: it is written once, at the end.
    log_dir="logs",
    log_buffer=len(requests),
    log_realtime=False,
    log_header_only=True,
    display="none",
    ctl_server=False,
    score=False,
)
print(json.dumps(answers if log.status == "success" else []))
