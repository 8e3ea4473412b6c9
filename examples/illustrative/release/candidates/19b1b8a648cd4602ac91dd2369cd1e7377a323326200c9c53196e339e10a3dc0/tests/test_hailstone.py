from hailstone import peak, steps


def test_one():
    assert steps(1) == 0
    assert peak(1) == 1


def test_steps():
    assert steps(2) == 1
    assert steps(6) == 8
    assert steps(27) == 111


def test_peak():
    assert peak(6) == 16
    assert peak(27) == 9232
    assert isinstance(peak(6), int)


def test_peak_at_start():
    assert peak(32) == 32
