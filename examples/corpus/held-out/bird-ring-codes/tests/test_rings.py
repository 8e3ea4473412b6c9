import pytest

from rings import parse_ring


def test_fields():
    ring = parse_ring("SK-0412/L")
    assert (ring.site, ring.number, ring.leg) == ("SK", 412, "left")


def test_right_leg():
    assert parse_ring("FAI-9000/R") == ("FAI", 9000, "right")


def test_no_leg():
    assert parse_ring("SK-0001") == ("SK", 1, None)


def test_spaces():
    assert parse_ring("  SK-0412/R ") == ("SK", 412, "right")


def test_number_zero():
    with pytest.raises(ValueError):
        parse_ring("SK-0000/L")


def test_bad_form():
    for code in ("", "S-0412", "SKOM-0412", "sk-0412", "SK0412", "SK-412"):
        with pytest.raises(ValueError):
            parse_ring(code)


def test_bad_ending():
    for code in ("SK-04123", "SK-0412/X", "SK-0412/", "SK-0412/LR"):
        with pytest.raises(ValueError):
            parse_ring(code)
