import pytest

from dominoes import is_chain, penalty, playable


@pytest.mark.parametrize("tiles", [[], [(2, 5)], [(2, 5), (5, 1)], [(1, 4), (4, 4), (4, 0)]])
def test_chains(tiles):
    assert is_chain(tiles) is True


@pytest.mark.parametrize("tiles", [[(1, 4), (0, 4)], [(1, 2), (3, 4), (4, 5)], [(1, 2), (2, 3), (4, 5)]])
def test_broken_chains(tiles):
    assert is_chain(tiles) is False


def test_playable_turns_tiles_and_keeps_order():
    assert playable([(6, 3), (1, 2), (3, 5)], 3) == [(3, 6), (3, 5)]


def test_playable_lists_a_double_once():
    assert playable([(0, 0), (4, 1)], 0) == [(0, 0)]


def test_nothing_playable():
    assert playable([(1, 2)], 6) == []
    assert playable([], 6) == []


@pytest.mark.parametrize(
    "hand, points",
    [([], 0), ([(2, 5)], 7), ([(1, 1)], 4), ([(0, 1), (1, 0)], 2), ([(1, 2), (4, 4)], 19), ([(0, 3), (0, 0)], 28)],
)
def test_penalty(hand, points):
    assert penalty(hand) == points
