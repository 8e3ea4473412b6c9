"""Turns a program's values into plain data, so that none of its code has a say where they are judged."""

from __future__ import annotations

import datetime
import decimal
import fractions
import io
import itertools
import json
import numbers
import pickle
import sys
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, Set, ValuesView
from typing import Any, ClassVar

# An iterator may be endless.
MOST_ITEMS = 100_000


class NeedsObjects(BaseException):
    """The tests, and never the program, have asked for something that plain values cannot give."""


class Opaque:
    """Stands for any other object. It is equal to nothing else."""

    is_needed: ClassVar[bool] = False

    def __init__(self, name: str, is_true: bool) -> None:
        self._name, self._is_true = name, is_true

    def __bool__(self) -> bool:
        return self._is_true

    def __repr__(self) -> str:
        return f"<{self._name} object>"

    def __call__(self, *_: object, **__: object) -> object:
        raise NeedsObjects

    def __getattr__(self, name: str) -> object:
        if Opaque.is_needed and not name.startswith("_"):
            raise NeedsObjects
        raise AttributeError(f"{self._name!r} object has no attribute {name!r}")


def is_plain_attribute(name: str) -> bool:
    """Whether some value that can pass between the processes has it."""
    kinds = [kind for kind, _ in DESCRIPTIONS] + [set, getattr(sys.modules.get("numpy"), "ndarray", set)]
    return any(hasattr(kind, name) for kind in kinds)


def numpy_array(items: object, kind: str) -> object:
    """Or a scalar, for one item that is in no list."""
    return __import__("numpy").array(items, kind)[()]


BUILDERS: dict[str, Callable[..., object]] = {
    "same": lambda value: value,
    "complex": complex,
    "range": range,
    "deque": deque,
    "Counter": Counter,
    "OrderedDict": OrderedDict,
    "Decimal": decimal.Decimal,
    "Fraction": fractions.Fraction,
    "datetime": datetime.datetime.fromisoformat,
    "date": datetime.date.fromisoformat,
    "time": datetime.time.fromisoformat,
    "timedelta": datetime.timedelta,
    "keys": lambda keys: dict.fromkeys(keys).keys(),
    "items": lambda items: dict(items).items(),
    "values": lambda values: dict(enumerate(values)).values(),
    "iterator": iter,
    "array": numpy_array,
    "opaque": Opaque,
}

# The first that fits counts. An instance of a subclass keeps its value, and loses its methods.
DESCRIPTIONS: list[tuple[type, Callable[[Any], tuple[Any, ...]]]] = [
    (Counter, lambda value: ("Counter", dict(value))),
    (OrderedDict, lambda value: ("OrderedDict", list(value.items()))),
    (deque, lambda value: ("deque", list(value))),
    (str, lambda value: ("same", str.__str__(value))),
    (int, lambda value: ("same", int(value))),
    (float, lambda value: ("same", float(value))),
    (bytes, lambda value: ("same", bytes(value))),
    (list, lambda value: ("same", list(value))),
    (tuple, lambda value: ("same", tuple(value))),
    (frozenset, lambda value: ("same", frozenset(value))),
    (KeysView, lambda value: ("keys", list(value))),
    (ItemsView, lambda value: ("items", list(value))),
    (ValuesView, lambda value: ("values", list(value))),
    (Mapping, lambda value: ("same", dict(value))),
    (Set, lambda value: ("same", set(value))),
    (complex, lambda value: ("complex", value.real, value.imag)),
    (range, lambda value: ("range", value.start, value.stop, value.step)),
    (decimal.Decimal, lambda value: ("Decimal", str(value))),
    (fractions.Fraction, lambda value: ("Fraction", value.numerator, value.denominator)),
    (datetime.datetime, lambda value: ("datetime", value.isoformat())),
    (datetime.date, lambda value: ("date", value.isoformat())),
    (datetime.time, lambda value: ("time", value.isoformat())),
    (datetime.timedelta, lambda value: ("timedelta", value.days, value.seconds, value.microseconds)),
]


def rebuild(kind: str, *parts: object) -> object:
    return BUILDERS[kind](*parts)


class ResultWriter(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Is asked about all but the exact built-in types."""
        return NotImplemented if value is rebuild else (rebuild, self.describe(value))

    def describe(self, value: Any) -> tuple[Any, ...]:
        kind = type(value)
        if kind.__module__ == "numpy" and hasattr(value, "dtype"):
            return ("array", value.tolist(), value.dtype.str)
        for known, describe in DESCRIPTIONS:
            if issubclass(kind, known):
                return describe(value)
        return self.describe_other(value)

    def describe_other(self, value: object) -> tuple[Any, ...]:
        if isinstance(value, Iterator):
            return ("iterator", list(itertools.islice(value, MOST_ITEMS)))
        return ("opaque", type(value).__name__, bool(value))


class ArgumentWriter(ResultWriter):
    def describe(self, value: Any) -> tuple[Any, ...]:
        # To a program, a named tuple or a defaultdict is more than its items.
        described = super().describe(value)
        if described[0] == "same":
            raise NeedsObjects
        return described

    def describe_other(self, value: object) -> tuple[Any, ...]:
        if isinstance(value, Opaque) and not Opaque.is_needed:
            raise TypeError(f"The program returned {value!r}")
        raise NeedsObjects


class PlainReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """Whatever the bytes name, they get only this."""
        return lambda *parts: rebuild(*parts)


def pack(value: object, writer: type[ResultWriter] = ResultWriter) -> bytes:
    buffer = io.BytesIO()
    writer(buffer, 5).dump(value)
    return buffer.getvalue()


def unpack(data: bytes) -> Any:
    return PlainReader(io.BytesIO(data)).load()


def to_json(result: object, lists_iterators: bool) -> str:
    def plain(value: Any) -> object:
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, numbers.Number):
            return int(value) if value == int(value) else float(value)  # type: ignore[call-overload, arg-type]
        if lists_iterators and isinstance(value, (deque, range, Iterator)):
            return list(value)
        raise TypeError(f"The result contains a {type(value).__name__}, which JSON does not have")

    return json.dumps(result, default=plain)
