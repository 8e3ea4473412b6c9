from crates import gross_weight, lids_to_open


def test_flat_weight():
    assert gross_weight([4, 6]) == 12


def test_nested_weight():
    assert gross_weight([5, [3, 1]]) == 13
    assert gross_weight([[[[7]]], [1]]) == 18


def test_empty_crates():
    assert gross_weight([]) == 2
    assert gross_weight([[], 1, [[]]]) == 9


def test_object_on_top():
    assert lids_to_open([[3], 5], 5) == 1


def test_object_deep_down():
    assert lids_to_open([5, [3, 1]], 3) == 2
    assert lids_to_open([[1], [2, [[9]]]], 9) == 4


def test_several_matches():
    assert lids_to_open([[[4]], [4], [[[4]]]], 4) == 2
    assert lids_to_open([[4], 4], 4) == 1


def test_no_match():
    assert lids_to_open([1, [3, []]], 8) is None
    assert lids_to_open([], 2) is None


def test_input_is_kept():
    crate = [5, [3, [1]], 2]
    gross_weight(crate)
    lids_to_open(crate, 1)
    assert crate == [5, [3, [1]], 2]
