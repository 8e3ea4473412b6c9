import crates


def test_empty_crate():
    assert crates.gross_weight([]) == 2


def test_flat_crate():
    assert crates.gross_weight([3, 4]) == 9


def test_every_crate_counts():
    assert crates.gross_weight([5, [1, [], [10]]]) == 24


def test_parcel_on_top():
    assert crates.depth_of([[3], 3], 3) == 1


def test_parcel_deep_down():
    assert crates.depth_of([1, [2], [4, [8]]], 8) == 3


def test_nearest_parcel_wins():
    assert crates.depth_of([[[6]], [6], [[[6]]]], 6) == 2


def test_missing_parcel():
    assert crates.depth_of([1, [2]], 9) is None
    assert crates.depth_of([], 2) is None
