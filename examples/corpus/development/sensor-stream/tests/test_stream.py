from pytest import approx

from greenhouse.stream import alarms, smooth


def test_smooth_slides_by_one():
    assert list(smooth([1, 2, 4, 9], 3)) == approx([7 / 3, 5])


def test_smooth_with_width_one():
    assert list(smooth([4, -2], 1)) == approx([4, -2])


def test_smooth_short_stream():
    assert list(smooth([1, 2], 3)) == []


def test_smooth_is_lazy():
    source = iter([2, 4, 99])
    assert next(smooth(source, 2)) == approx(3)
    assert list(source) == [99]


def test_one_alarm_for_each_rise():
    assert list(alarms([20, 31, 33, 25, 35], 30)) == [1, 4]


def test_first_reading_can_raise_an_alarm():
    assert list(alarms([31, 32], 30)) == [0]


def test_the_limit_itself_is_fine():
    assert list(alarms([30, 29, 30], 30)) == []


def test_alarms_is_lazy():
    source = iter([0, 5, 99])
    assert next(alarms(source, 1)) == 1
    assert list(source) == [99]
