"""Stands in for the module of this name in PrairieLearn's Python grader. It judges alike, in words of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, NoReturn

import pl_comparisons as compare


class GradingComplete(Exception):
    pass


class TestComplete(Exception):
    pass


def check(find_fault: Callable[..., str | None], *parameters: str) -> Any:
    """A check whose arguments, after the name, the reference and the value, come in the order of `parameters`."""

    def run(name: str, *values: Any, **options: Any) -> bool:
        options.update(zip(("ref", "plot" if find_fault is compare.plots else "data", *parameters), values))
        is_critical = options.pop("accuracy_critical", False)
        for wording in ("report_failure", "report_success", "display_input"):
            options.pop(wording, None)
        fault = find_fault(**options)
        if fault:
            (Feedback.finish if is_critical else Feedback.add_feedback)(f"{name} {fault}.")
        return not fault

    return staticmethod(run)


USUAL = ("accuracy_critical", "report_failure", "report_success")
CLOSENESS = ("accuracy_critical", "rtol", "atol", "report_success", "report_failure")


class Feedback:
    test: Any = None
    messages: ClassVar[list[str]] = []

    check_scalar = check(compare.scalars, *CLOSENESS)
    check_list = check(compare.lists, "entry_type", *USUAL)
    check_tuple = check(compare.tuples, *USUAL)
    check_dict = check(compare.dicts)
    check_numpy_array_features = check(compare.array_features, *USUAL)
    check_numpy_array_allclose = check(compare.arrays, *CLOSENESS)
    check_plot = check(compare.plots, "check_axes_scale", *USUAL)
    check_dataframe = check(
        compare.frames, "subset_columns", "check_values", "allow_order_variance", "display_input", "report_success"
    )

    # These only say where feedback is shown.
    set_name = set_main_output = add_iteration_prefix = clear_iteration_prefix = staticmethod(lambda *_: None)

    @classmethod
    def set_test(cls, test: Any) -> None:
        cls.test = test

    @classmethod
    def set_score(cls, score: float) -> None:
        cls.test.points = min(max(score, 0.0), 1.0)

    @classmethod
    def add_feedback(cls, text: str) -> None:
        cls.messages.append(text[:300])

    @classmethod
    def finish(cls, fb_text: str) -> NoReturn:
        cls.add_feedback(fb_text)
        raise GradingComplete

    @classmethod
    def finish_test(cls, fb_text: str) -> NoReturn:
        cls.add_feedback(fb_text)
        raise TestComplete

    @staticmethod
    def not_allowed(*_: Any, **__: Any) -> NoReturn:
        raise RuntimeError("The question forbids this function.")

    @classmethod
    def check_numpy_array_sanity(cls, name: str, num_axes: int, data: Any) -> None:
        if not compare.is_array(data) or data.ndim != num_axes or data.dtype.kind not in "fc":
            cls.finish(f"{name} is not an array of floats with {num_axes} axes.")

    @classmethod
    def call_user(cls, f: Callable[..., Any], *args: Any, stop_on_exception: bool = True, **kwargs: Any) -> Any:
        try:
            return f(*args, **kwargs)
        except Exception as error:
            cls.set_score(0)
            raise (GradingComplete if stop_on_exception else TestComplete) from error
