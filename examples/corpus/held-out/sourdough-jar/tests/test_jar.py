import pytest

from jar import Jar


def test_new_jar():
    jar = Jar(50)
    assert (jar.grams, jar.state()) == (50, "rising")


def test_feed_adds_weight():
    jar = Jar(50)
    jar.feed(30)
    assert jar.grams == 110


def test_feed_restarts_the_clock():
    jar = Jar(50)
    jar.wait(20)
    jar.feed(10)
    assert jar.state() == "rising"
    jar.wait(4)
    assert jar.state() == "ready"


def test_states():
    jar = Jar(50)
    for hours, state in [(3, "rising"), (1, "ready"), (8, "ready"), (1, "hungry")]:
        jar.wait(hours)
        assert jar.state() == state


def test_take():
    for hours, state in [(1, "rising"), (5, "ready"), (15, "hungry")]:
        jar = Jar(100)
        jar.wait(hours)
        jar.take(80)
        assert (jar.grams, jar.state()) == (20, state)


def test_take_too_much():
    jar = Jar(100)
    with pytest.raises(ValueError):
        jar.take(81)
    assert jar.grams == 100
