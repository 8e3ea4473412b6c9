import pytest

import cloakroom
from cloakroom import Cloakroom


def test_hooks_fill_in_order():
    room = Cloakroom(3)
    assert [room.hang("coat") for _ in range(3)] == [1, 2, 3]
    assert room.free() == 0


def test_free_counts():
    room = Cloakroom(3)
    assert room.free() == 3
    room.hang("coat")
    assert room.free() == 2
    room.collect(1)
    assert room.free() == 3


def test_collect():
    room = Cloakroom(2)
    room.hang("coat")
    room.hang("hat")
    assert room.collect(2) == "hat"
    assert room.hang("bag") == 2
    assert room.collect(1) == "coat"


def test_lowest_gap_first():
    room = Cloakroom(5)
    for item in "abcd":
        room.hang(item)
    for number in (2, 1, 3):
        room.collect(number)
    assert [room.hang(item) for item in "wxyz"] == [1, 2, 3, 5]


def test_full():
    room = Cloakroom(1)
    room.hang("coat")
    with pytest.raises(cloakroom.CloakroomFull):
        room.hang("hat")
    assert issubclass(cloakroom.CloakroomFull, Exception)


def test_nothing_to_collect():
    room = Cloakroom(2)
    room.hang("coat")
    room.collect(1)
    for number in (0, 1, 2, 3):
        with pytest.raises(KeyError):
            room.collect(number)


def test_separate_rooms():
    first, second = Cloakroom(2), Cloakroom(2)
    first.hang("coat")
    assert second.free() == 2
