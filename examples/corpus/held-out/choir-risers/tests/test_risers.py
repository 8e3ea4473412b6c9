import pytest

from risers import arrange

CHOIR = [("Ivo", 180), ("Mei", 160), ("Una", 170), ("Al", 190), ("Zed", 150)]


def test_short_back_row():
    assert arrange(list(CHOIR), 2) == [["Zed", "Mei"], ["Una", "Ivo"], ["Al"]]


def test_full_rows():
    assert arrange([("Ivo", 180), ("Mei", 160)], 1) == [["Mei"], ["Ivo"]]
    assert arrange([("Ivo", 180), ("Mei", 160)], 2) == [["Mei", "Ivo"]]


def test_four_to_a_row():
    assert arrange(list(CHOIR)) == [["Zed", "Mei", "Una", "Ivo"], ["Al"]]


def test_equal_heights():
    rows = arrange([("Una", 170), ("Al", 190), ("Bea", 170)], 2)
    assert sorted(rows[0]) == ["Bea", "Una"]
    assert rows[1:] == [["Al"]]


def test_bad_width():
    for width in (0, -2):
        with pytest.raises(ValueError):
            arrange(list(CHOIR), width)
        with pytest.raises(ValueError):
            arrange([], width)


def test_no_singers():
    assert arrange([], 3) == []


def test_list_is_kept():
    singers = [("Ivo", 180), ("Mei", 160)]
    arrange(singers, 2)
    assert singers == [("Ivo", 180), ("Mei", 160)]
