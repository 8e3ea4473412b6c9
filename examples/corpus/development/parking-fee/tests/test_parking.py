import pytest

from parking import parking_fee, started_hours


@pytest.mark.parametrize("minutes, hours", [(0, 0), (1, 1), (60, 1), (61, 2), (180, 3)])
def test_started_hours(minutes, hours):
    assert started_hours(minutes) == hours


def test_negative_minutes_are_refused():
    with pytest.raises(ValueError):
        started_hours(-1)
    with pytest.raises(ValueError):
        parking_fee(-1)


def test_short_stay_is_free():
    assert parking_fee(0) == 0
    assert parking_fee(15) == 0


def test_first_hour_is_charged_after_the_free_time():
    assert parking_fee(16) == 250


def test_each_started_hour_counts():
    assert parking_fee(121) == 750


def test_weekend_rate():
    assert parking_fee(121, weekend=True) == 300
    assert parking_fee(15, weekend=True) == 0


def test_fee_is_capped():
    assert parking_fee(420) == 1750
    assert parking_fee(421) == 1800
    assert parking_fee(1440, weekend=True) == 1800
