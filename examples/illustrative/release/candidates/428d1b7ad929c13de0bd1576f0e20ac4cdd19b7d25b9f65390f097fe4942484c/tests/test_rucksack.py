from rucksack import pack


def check(items, capacity, expected):
    given = list(items)
    value, chosen = pack(given, capacity)
    assert given == items
    assert value == expected
    assert len(set(chosen)) == len(chosen)
    assert all(0 <= i < len(items) for i in chosen)
    assert sum(items[i][0] for i in chosen) <= capacity
    assert sum(items[i][1] for i in chosen) == expected


def test_nothing_fits():
    check([], 5, 0)
    check([(1, 4)], 0, 0)
    check([(6, 4)], 5, 0)


def test_exact_fit():
    check([(5, 4)], 5, 4)


def test_each_item_once():
    check([(1, 10), (2, 1)], 9, 11)


def test_greedy_fails():
    check([(6, 9), (5, 7), (5, 7)], 10, 14)
    check([(1, 2), (10, 10), (4, 3)], 10, 10)


def test_large():
    check([(40, v) for v in range(1, 101)], 2000, sum(range(51, 101)))
