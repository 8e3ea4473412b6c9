from departures import count_between, first_at_or_after, last_at_or_before, nearest

T = [10, 20, 30]
R = [10, 20, 20, 20, 30]


def test_first_inside():
    assert [first_at_or_after(T, t) for t in (10, 15, 20, 30)] == [0, 1, 1, 2]


def test_first_outside():
    assert [first_at_or_after(T, t) for t in (5, 31)] == [0, 3]


def test_first_repeats():
    assert first_at_or_after(R, 20) == 1


def test_last_inside():
    assert [last_at_or_before(T, t) for t in (10, 20, 25, 30)] == [0, 1, 1, 2]


def test_last_outside():
    assert [last_at_or_before(T, t) for t in (5, 31)] == [-1, 2]


def test_last_repeats():
    assert last_at_or_before(R, 20) == 3
    assert last_at_or_before([7, 7], 7) == 1


def test_count_ends():
    assert count_between(T, 10, 20) == 2


def test_count_repeats():
    assert count_between(R, 20, 20) == 3


def test_count_none():
    for start, end in ((30, 10), (11, 19), (40, 50), (1, 5)):
        assert count_between(T, start, end) == 0


def test_nearest_inside():
    assert [nearest(T, t) for t in (14, 16, 20, 28)] == [10, 20, 20, 30]


def test_nearest_tie():
    assert [nearest(T, t) for t in (15, 25)] == [10, 20]


def test_nearest_outside():
    assert [nearest(T, t) for t in (0, 99)] == [10, 30]
