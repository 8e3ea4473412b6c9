"""Stands in for the module of this name in PrairieLearn's Python grader."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

Test = Callable[..., Any]


class DoNotRunError(Exception):
    pass


def points(points: float) -> Callable[[Test], Test]:
    return lambda test: marked(test, points=points)


def name(name: str) -> Callable[[Test], Test]:
    return lambda test: marked(test, name=name)


def not_repeated(test: Test) -> Test:
    @wraps(test)
    def in_first_round(case: Any) -> None:
        if case.iter_num > 0:
            raise DoNotRunError
        test(case)

    return marked(in_first_round, is_repeated=False)


def print_student_code(st_code: str = "user_code.py", ipynb_key: str = "", as_feedback: bool = True) -> str | None:
    return None if as_feedback else Path(st_code).read_text(encoding="utf-8")


def save_plot(plt: object, iternum: int = 0) -> None:
    """Nobody looks at it."""


def marked(test: Test, **marks: object) -> Test:
    vars(test).update(marks)
    return test
