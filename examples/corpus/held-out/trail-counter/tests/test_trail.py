import pytest

from trail import parties


def test_two_parties():
    assert list(parties([10, 12, 40], 5)) == [(10, 2), (40, 1)]


def test_gap_boundary():
    assert list(parties([0, 5, 11], 5)) == [(0, 2), (11, 1)]


def test_long_party():
    assert list(parties(iter([0, 4, 8, 12]), 5)) == [(0, 4)]


def test_same_second():
    assert list(parties([3, 3, 3, 9], 2)) == [(3, 3), (9, 1)]


def test_no_times():
    assert list(parties([], 5)) == []


def test_time_goes_back():
    with pytest.raises(ValueError):
        list(parties([1, 4, 3], 5))


def test_reads_lazily():
    times = iter([1, 2, 50, 51, 90])
    result = parties(times, 5)
    assert hasattr(result, "send")
    assert next(result) == (1, 2)
    assert list(times) == [51, 90]
