import pytest

from kiln import firing_minutes


def test_one_segment():
    assert firing_minutes([(220, 100, 0)]) == 120


def test_two_segments():
    assert firing_minutes([(120, 100, 10), (420, 150, 0)]) == 190


def test_cooling():
    assert firing_minutes([(620, 300, 0), (520, 50, 5)]) == 245


def test_rounding():
    assert firing_minutes([(30, 70, 0)]) == 9
    assert firing_minutes([(21, 600, 0), (22, 600, 0)]) == 2


def test_hold_only():
    assert firing_minutes([(80, 60, 0), (80, 60, 25)]) == 85


def test_bad_rate():
    for rate in (0, -5):
        with pytest.raises(ValueError):
            firing_minutes([(100, 60, 0), (200, rate, 0)])


def test_hottest_target():
    assert firing_minutes([(1300, 60, 0)]) == 1280


def test_too_hot():
    with pytest.raises(ValueError):
        firing_minutes([(1301, 60, 0)])


def test_empty():
    assert firing_minutes([]) == 0
