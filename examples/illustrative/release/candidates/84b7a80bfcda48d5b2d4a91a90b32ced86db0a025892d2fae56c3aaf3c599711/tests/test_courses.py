from copy import deepcopy

import pytest
from courses import course_order


@pytest.mark.parametrize("prereqs", [
    {},
    {"a": [], "b": []},
    {"ai": ["maths", "python"]},
    {"b": ["c"], "a": ["d"], "d": ["b"], "c": []},
    {"a": ["b", "c"], "b": ["d"], "c": ["d"], "x": ["y"]},
])
def test_valid_order(prereqs):
    given = deepcopy(prereqs)
    order = course_order(given)
    assert given == prereqs
    assert isinstance(order, list)
    assert sorted(order) == sorted(set(prereqs).union(*prereqs.values()))
    for course, needs in prereqs.items():
        for need in needs:
            assert order.index(need) < order.index(course)


@pytest.mark.parametrize("prereqs", [
    {"a": ["a"]},
    {"a": ["b"], "b": ["a"]},
    {"x": [], "a": ["b"], "b": ["c"], "c": ["x", "a"]},
])
def test_cycle(prereqs):
    with pytest.raises(ValueError):
        course_order(prereqs)
