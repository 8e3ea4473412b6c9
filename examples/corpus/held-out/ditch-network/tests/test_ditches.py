import pytest

from ditches import water


def test_single_field():
    assert water("oats", 7) == {"oats": 7}


def test_nested():
    assert water(["oats", ["rye", "flax"]], 12) == {"oats": 6, "rye": 3, "flax": 3}
    assert water([[["rye"]]], 5) == {"rye": 5}


def test_leftovers():
    assert water(["oats", "rye", "flax"], 11) == {"oats": 4, "rye": 4, "flax": 3}
    assert water([["oats", "rye"], "flax"], 5) == {"oats": 2, "rye": 1, "flax": 2}


def test_repeated_field():
    assert water(["oats", ["rye", "oats"]], 8) == {"oats": 6, "rye": 2}


def test_dry_fields():
    assert water(["oats", ["rye", "flax"]], 0) == {"oats": 0, "rye": 0, "flax": 0}


def test_negative():
    for node in ("oats", ["oats", "rye"]):
        with pytest.raises(ValueError):
            water(node, -1)
