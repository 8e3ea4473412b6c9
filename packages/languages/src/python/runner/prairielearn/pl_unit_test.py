"""Stands in for the module of this name in PrairieLearn's Python grader."""

from __future__ import annotations

import sys
import unittest
from collections import namedtuple
from typing import Any, ClassVar

from code_feedback import Feedback
from pl_programs import Programs


class PLTestCase(unittest.TestCase):
    programs: ClassVar[Programs]
    include_plt = False
    student_code_file = "user_code.py"
    ipynb_key = "#grade"
    iter_num = 0
    total_iters = 1
    data: Any
    ref: Any
    st: Any
    plt: Any
    student_code_abs_path: str

    @classmethod
    def setUpClass(cls) -> None:
        Feedback.set_test(cls)
        cls.data = cls.programs.data
        cls.student_code_abs_path = str(cls.programs.folder / cls.programs.request["program"])
        cls.ref, cls.st = map(as_tuple, cls.programs.run(cls.iter_num, cls.include_plt))
        cls.plt = sys.modules.get("matplotlib.pyplot") if cls.include_plt else None

    @classmethod
    def tearDownClass(cls) -> None:
        if cls.plt:
            cls.plt.close("all")
        cls.iter_num += 1

    @classmethod
    def display_plot(cls) -> None:
        """Nobody looks at it."""

    def setUp(self) -> None:
        self.points = 0.0
        Feedback.set_test(self)


class PLTestCaseWithPlot(PLTestCase):
    include_plt = True

    def optional_test_plot_labels(self) -> None:
        axes = self.plt and self.plt.gca()
        labels = [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()] if axes else []
        Feedback.set_score(sum(map(bool, labels)) / 3)


def as_tuple(names: dict[str, Any]) -> Any:
    make: Any = namedtuple
    return make("Names", names)(**names)
