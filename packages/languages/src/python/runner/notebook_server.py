"""Runs the cells of a notebook from top to bottom, and grades those with tests as nbgrader does."""

from __future__ import annotations

import ast
import builtins
import contextlib
import inspect
import io
import re
import sys
import warnings
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from fork_server import Request
from platform_server import Report, serve_tests

CELL_MARK = re.compile(r"^__cell__\s*=\s*(\d+)")
# These lines end a program that records its calls. Here each cell must be watched as soon as it has run.
RECORDER_LINES = re.compile(r'^__import__\("sys"\).*\n__import__\("exgen_recorder"\).*', re.MULTILINE)

Failure = dict[str, object]


def run_notebook(request: Request, report: Report) -> None:
    path = Path(request["folder"], request["program"])
    text, is_recorded = RECORDER_LINES.subn("", path.read_text(encoding="utf-8"))
    names = open_namespace(path, path.stem if is_recorded else "__main__")
    code = split_cells(text)
    tests = {cell["number"]: cell for cell in request["cells"]}
    for _, test in sorted(tests.items()):
        report.emit("declared", id=test["id"], file=test["files"][0], line=1, points=test["points"])
    earlier: Failure | None = None
    # No test can tell what the cells after the last one do.
    for number in sorted(each for each in {*code, *tests} if each <= max(tests)):
        if number not in tests:
            before = dict(names)
            try:
                run_cell(code[number], path, names)
            except BaseException as error:
                earlier = report.describe(error)
            if is_recorded:
                watch_new_names(names, before)
        elif not grade(tests[number], names, report, earlier) and request["fail_fast"]:
            return


def open_namespace(path: Path, name: str) -> dict[str, Any]:
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    vars(builtins)["display"] = lambda *values, **_: print(*values, sep="\n")
    warnings.showwarning = lambda *_, **__: None
    return vars(module)


def split_cells(text: str) -> dict[int, str]:
    """Each is preceded by empty lines, so that it keeps its place in the file."""
    cells, number = {0: ""}, 0
    for at, line in enumerate(text.split("\n")):
        if mark := CELL_MARK.match(line):
            number = int(mark[1])
            cells[number] = "\n" * (at + 1)
        else:
            cells[number] += f"{line}\n"
    return cells


def run_cell(source: str, path: Path, names: dict[str, Any]) -> object:
    """Gives the value that the cell would show."""
    module = ast.parse(source, str(path))
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr) or source.rstrip().endswith(";"):
        return evaluate(module, "exec", path, names)
    module.body.pop()
    evaluate(module, "exec", path, names)
    return evaluate(ast.Expression(last.value), "eval", path, names)


def evaluate(tree: ast.Module | ast.Expression, mode: str, path: Path, names: dict[str, Any]) -> object:
    code = compile(tree, str(path), mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    value = eval(code, names)
    return import_module("asyncio").run(value) if code.co_flags & inspect.CO_COROUTINE else value


def watch_new_names(names: dict[str, Any], before: dict[str, Any]) -> None:
    new = {name: value for name, value in names.items() if before.get(name) is not value}
    new.update(__name__=names["__name__"], __file__=names["__file__"])
    import_module("exgen_recorder").watch(new)
    names.update(new)


def grade(test: dict[str, Any], names: dict[str, Any], report: Report, earlier: Failure | None) -> bool:
    report.emit("started", id=test["id"])
    failure: Failure | None
    try:
        with contextlib.redirect_stderr(io.StringIO()) as complaints:
            paths = [Path(report.folder, file) for file in test["files"]]
            values = [run_cell(path.read_text(encoding="utf-8"), path, names) for path in paths]
        failure = judge_output(complaints.getvalue(), values[-1], test["points"])
    except BaseException as error:
        failure = report.describe(error)
        # A name is missing because the cell that defines it has failed.
        if earlier and isinstance(error, NameError):
            failure = {**earlier, "message": f"{failure['message']}, after an earlier cell's {earlier['message']}"}
    report.emit("result", id=test["id"], status="failed" if failure else "passed", **(failure or {}))
    report.emit("ended", id=test["id"])
    return not failure


def judge_output(stderr: str, value: object, points: float) -> Failure | None:
    if stderr:
        return {"message": f"It writes to stderr, for which nbgrader gives no points: {stderr[:300]}"}
    try:
        earned = float(repr(value))
    except ValueError:
        return None
    if earned > points:
        return {"message": f"nbgrader takes its last value, {value}, for a score, and stops: it is worth {points}."}
    if 0 <= earned < points:
        return {"message": f"Its last value gives {value} of {points} points.", "earned": earned}
    return None


if __name__ == "__main__":
    serve_tests(run_notebook)
