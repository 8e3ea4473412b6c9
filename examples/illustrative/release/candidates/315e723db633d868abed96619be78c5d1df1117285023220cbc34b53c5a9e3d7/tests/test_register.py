import ast
import inspect

import pytest
import register as r

ROWS = (("Zoe", 80), ("ann", 50), ("Al", 49), ("Zoe", 60))


@pytest.mark.parametrize("name, args, expected", [
    ("names", (), ["Zoe", "ann", "Al", "Zoe"]),
    ("passed", (50,), ["Zoe", "ann", "Zoe"]),
    ("passed", (61,), ["Zoe"]),
    ("initials", (), {"Z", "A"}),
    ("marks_by_name", (), {"Zoe": 60, "ann": 50, "Al": 49}),
])
def test_behaviour(name, args, expected):
    rows = list(ROWS)
    assert getattr(r, name)(rows, *args) == expected
    assert rows == list(ROWS)
    assert getattr(r, name)([], *args) == type(expected)()


def kinds(code):
    return {type(node) for node in ast.walk(ast.parse(inspect.getsource(code)))}


def test_no_loop_statements():
    assert not kinds(r) & {ast.For, ast.While}


def test_comprehensions():
    assert ast.ListComp in kinds(r.names)
    assert ast.ListComp in kinds(r.passed)
    assert ast.SetComp in kinds(r.initials)
    assert ast.DictComp in kinds(r.marks_by_name)
