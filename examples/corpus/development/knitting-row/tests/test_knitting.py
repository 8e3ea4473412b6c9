import pytest

from knitting import expand_row


def test_mixed_row():
    assert expand_row("k2, p3, k") == "kkpppk"


def test_spaces():
    assert expand_row("  p1 ,k2,p2  ") == "pkkpp"


def test_long_count():
    assert expand_row("k12") == "k" * 12


def test_no_count():
    assert expand_row("p,k,p") == "pkp"


def test_capitals():
    assert expand_row("K2, P") == "kkp"


def test_zero():
    assert expand_row("k2, p0, k1") == "kkk"


def test_unknown_letter():
    with pytest.raises(ValueError):
        expand_row("k2, x3")


def test_bad_count():
    for text in ("k-1", "kp", "p2x", "k 2"):
        with pytest.raises(ValueError):
            expand_row(text)


def test_empty_instruction():
    with pytest.raises(ValueError):
        expand_row("k2,,p2")
