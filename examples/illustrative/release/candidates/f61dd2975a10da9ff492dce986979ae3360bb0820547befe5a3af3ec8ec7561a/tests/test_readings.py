import inspect

import pytest
from readings import drop_repeats, moving_average


def only(values):
    yield from values
    pytest.fail("read further than needed")


def test_averages():
    assert list(moving_average([1, 2, 6, 4], 2)) == pytest.approx([1.5, 4, 5])
    assert list(moving_average([-1.5, 0], 1)) == pytest.approx([-1.5, 0])


def test_short_input():
    assert list(moving_average([1, 2], 3)) == []
    assert list(moving_average([], 1)) == []
    assert list(drop_repeats([])) == []


def test_bad_window():
    for window in (0, -2):
        with pytest.raises(ValueError):
            list(moving_average([1], window))


def test_repeats():
    assert list(drop_repeats([3, 3, 3, 5, 5, 3])) == [3, 5, 3]
    assert list(drop_repeats([None, None, 0, [1], [1]])) == [None, 0, [1]]


def test_average_is_lazy():
    result = moving_average(only(range(1002)), 3)
    assert inspect.isgenerator(result)
    assert [next(result) for _ in range(1000)] == pytest.approx(list(range(1, 1001)))


def test_filter_is_lazy():
    result = drop_repeats(only([1, 1, 2, 2, 1]))
    assert inspect.isgenerator(result)
    assert [next(result) for _ in range(3)] == [1, 2, 1]
