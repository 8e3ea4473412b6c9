"""When EvalPlus takes a result for right, and which of MBPP's arguments JSON has turned into lists."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

Restore = Callable[[Any], Any]


def each(restore: Restore) -> Restore:
    return lambda items: [restore(item) for item in items]


def at(*restores: Restore | None) -> Restore:
    """For the first few arguments."""
    return lambda args: [*(do(arg) if do else arg for do, arg in zip(restores, args)), *args[len(restores) :]]


def inner_tuples(items: Any) -> tuple[Any, ...]:
    return tuple(tuple(item) if isinstance(item, list) else item for item in items)


def all_tuples(value: Any) -> Any:
    return tuple(map(all_tuples, value)) if isinstance(value, list) else value


MBPP_ARGUMENTS: dict[str, Restore] = {
    "2 116 132 143 222 261 273 394 399 421 424 429 470 560 579 596 616 630 726 740 744 809": each(tuple),
    "63 64 70 94 120 237 272 299 400 409 417 438 473 614 780": each(each(tuple)),
    "259 401 445": each(lambda rows: tuple(map(tuple, rows))),
    "580 615 791": each(all_tuples),
    "250 307 405 446 617 720 763 808": at(tuple),
    "75 413 444 753": at(each(tuple)),
    "106 750": at(None, tuple),
    "278": at(inner_tuples),
    "722": at(lambda mapping: {key: tuple(value) for key, value in mapping.items()}),
    "115": at(each(lambda item: set(item) if isinstance(item, list) and item else {})),
    "124": at(float, complex),
    "252": at(complex),
}

# MBPP's functions whose results may come in any order, and those that may return a match for True.
AS_SETS = "similar_elements find_char_long common_in_nested_lists extract_singly larg_nnum intersection_array"
AS_SETS += " find_dissimilar Diff"
AS_MATCHES = "check_str text_match_three text_starta_endb"


def pyramid_area(edge: float, height: float) -> int:
    return round(edge**2 + 2 * edge * math.sqrt((edge / 2) ** 2 + height**2))


def digit_distance(first: int, second: int) -> int:
    width = max(len(str(first)), len(str(second)))
    return sum(abs(int(a) - int(b)) for a, b in zip(str(first).zfill(width), str(second).zfill(width)))


def is_close(result: Any, answer: Any, tolerance: float) -> bool:
    """As numpy's `allclose` at a relative 1e-7, but that two integers must be equal."""
    if isinstance(answer, (list, tuple)):
        is_alike = isinstance(result, (list, tuple)) and len(result) == len(answer)
        return is_alike and all(is_close(got, wanted, tolerance) for got, wanted in zip(result, answer))
    if isinstance(answer, int) and isinstance(result, int):
        return result == answer
    return bool(
        result == answer or (abs(answer) != math.inf and abs(result - answer) <= tolerance + 1e-7 * abs(answer))
    )


class Rules:
    def __init__(self, function: str, benchmark: str, number: int, atol: float) -> None:
        self.function, self.is_mbpp, self.tolerance = function, benchmark == "mbpp", atol
        restores = [restore for numbers, restore in MBPP_ARGUMENTS.items() if str(number) in numbers.split()]
        self.arguments: Restore = restores[0] if restores and self.is_mbpp else list

    def next_tolerance(self, answer: object) -> float:
        """A problem without one has it from its first answer of floats on."""
        items = answer if isinstance(answer, (list, tuple)) and answer else [answer]
        if not self.tolerance and all(isinstance(item, float) for item in items):
            self.tolerance = 1e-6
        return self.tolerance

    def is_right(self, result: Any, answer: Any, args: list[Any], tolerance: float) -> bool:
        try:
            if not self.is_mbpp and self.function == "find_zero":
                return bool(abs(sum(c * math.pow(result, power) for power, c in enumerate(args[0]))) <= tolerance)
            if self.is_mbpp_answer(result, answer, args, tolerance) if self.is_mbpp else result == answer:
                return True
            return bool(tolerance) and type(result) is type(answer) and is_close(result, answer, tolerance)
        except (ArithmeticError, TypeError, ValueError):
            return False

    def is_mbpp_answer(self, result: Any, answer: Any, args: list[Any], tolerance: float) -> bool:
        if self.function in AS_SETS.split():
            return set(result) == set(answer)
        if self.function in AS_MATCHES.split():
            return (result if isinstance(result, bool) else result is not None) == (answer is not None)
        if result == answer:
            return True
        # These two statements can be read in a second way.
        if self.function == "surface_Area":
            return bool(abs(result - pyramid_area(*args)) <= tolerance)
        return self.function == "digit_distance_nums" and bool(result == digit_distance(*args))
