from dates import is_valid_date


def ends_on(day, month, year):
    assert is_valid_date(day, month, year) is True
    assert is_valid_date(day + 1, month, year) is False


def test_first_date():
    assert is_valid_date(1, 1, 1) is True

def test_low_day():
    assert is_valid_date(0, 5, 2023) is False
    assert is_valid_date(-1, 5, 2023) is False

def test_bad_month():
    assert is_valid_date(1, 0, 2023) is False
    assert is_valid_date(1, 13, 2023) is False

def test_bad_year():
    assert is_valid_date(1, 1, 0) is False

def test_long_months():
    for month in (1, 3, 5, 7, 8, 10, 12):
        ends_on(31, month, 2023)

def test_short_months():
    for month in (4, 6, 9, 11):
        ends_on(30, month, 2024)

def test_common_year():
    ends_on(28, 2, 2022)

def test_leap_year():
    ends_on(29, 2, 2020)

def test_1900():
    ends_on(28, 2, 1900)

def test_2000():
    ends_on(29, 2, 2000)

def test_1800():
    ends_on(28, 2, 1800)
