"""How PrairieLearn compares a value with the reference's. Each function gives the fault in words, or None."""

from __future__ import annotations

import sys
from importlib import import_module
from typing import Any


def scalars(ref: Any, data: Any, rtol: float | None = 1e-5, atol: float | None = 1e-8) -> str | None:
    is_number = isinstance(data, (int, float, complex)) or is_of(data, "numpy", "number")
    if not is_number and not getattr(data, "is_number", False):
        return "is not a number"
    error = abs(ref - data)
    is_close = (rtol is not None and error < abs(ref) * rtol) or (atol is not None and error < atol)
    return None if is_close else f"is {data}, and should be {ref}"


def lists(ref: Any, data: Any, entry_type: Any = None) -> str | None:
    """The grader does not compare the entries."""
    if not isinstance(data, list) or len(data) != len(ref):
        return f"is not a list of {len(ref)} entries"
    is_typed = entry_type is None or all(isinstance(entry, entry_type) for entry in data)
    return None if is_typed else "has an entry of another type"


def tuples(ref: Any, data: Any) -> str | None:
    if not isinstance(data, tuple) or len(data) != len(ref):
        return f"is not a tuple of {len(ref)} entries"
    return f"is {data}, and should be {ref}" if any(map(differ, ref, data)) else None


def dicts(ref: Any, data: Any, target_keys: Any = None) -> str | None:
    if not isinstance(data, dict):
        return "is not a dict"
    if target_keys is None and set(data) != set(ref):
        return "has other keys"
    keys = ref if target_keys is None else target_keys
    wrong = [key for key in keys if key not in data or differ(ref[key], data[key])]
    return f"is wrong at {wrong[0]!r}" if wrong else None


def array_features(ref: Any, data: Any) -> str | None:
    if not is_array(data):
        return "is not an array"
    return None if (ref.shape, ref.dtype.kind) == (data.shape, data.dtype.kind) else "has another shape or type"


def arrays(ref: Any, data: Any, rtol: float = 1e-5, atol: float = 1e-8) -> str | None:
    fault = array_features(ref, data)
    return fault or (None if import_module("numpy").allclose(ref, data, rtol, atol) else "has other values")


def plots(ref: Any, plot: Any, check_axes_scale: str | None = None) -> str | None:
    if not is_of(plot, "matplotlib.axes", "Axes"):
        return "is not a plot"
    scales = [f"get_{axis}scale" for axis in "xy" if axis in (check_axes_scale or "")]
    if any(getattr(ref, scale)() != getattr(plot, scale)() for scale in scales):
        return "has another scale"
    wanted, drawn = ([sorted_points(line) for line in axes.get_lines()] for axes in (ref, plot))
    for points in drawn:
        same = [at for at, each in enumerate(wanted) if each.shape == points.shape and not arrays(points, each)]
        if not same:
            return "has a line too many, or a wrong one"
        del wanted[same[0]]
    return "lacks a line" if wanted else None


def frames(
    ref: Any, data: Any, subset_columns: Any = None, check_values: bool = True, allow_order_variance: bool = True
) -> str | None:
    if not is_of(data, "pandas", "DataFrame") or len(data) != len(ref):
        return f"is not a DataFrame of {len(ref)} rows"
    columns = list(subset_columns or [])
    if any(column not in data for column in columns):
        return "lacks a column"
    pair = (ref[columns], data[columns]) if columns else (ref, data)
    try:
        if check_values:
            import_module("pandas.testing").assert_frame_equal(*pair, check_like=allow_order_variance)
    except Exception:
        return "has other values"
    return None


def sorted_points(line: Any) -> Any:
    numpy = import_module("numpy")
    points = numpy.array(line.get_data(), dtype=float)
    return points[numpy.lexsort(points.T)]


def differ(wanted: object, value: object) -> bool:
    return type(wanted) is not type(value) or bool(wanted != value)


def is_array(value: object) -> bool:
    return is_of(value, "numpy", "ndarray") and not is_of(value, "numpy", "matrix")


def is_of(value: object, module: str, kind: str) -> bool:
    """A library that nobody has imported has made no value."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], kind))
