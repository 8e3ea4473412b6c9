from folders import largest_file, total_size


def test_no_files():
    for folder in ({}, {"a": {"b": {}}}):
        assert total_size(folder) == 0
        assert largest_file(folder) is None


def test_flat():
    folder = {"a": 1, "b": 7, "c": 3}
    assert total_size(folder) == 11
    assert largest_file(folder) == "b"


def test_deep():
    folder = {"f": 9}
    for _ in range(30):
        folder = {"f": 1, "d": folder}
    assert total_size(folder) == 39
    assert largest_file(folder) == "d/" * 30 + "f"


def test_largest_file_not_largest_folder():
    assert largest_file({"a": {"x": 5, "y": 5}, "b": {"c": {"z": 6}}}) == "b/c/z"


def test_zero_size():
    assert largest_file({"a": {}, "b": {"x": 0}}) == "b/x"


def test_tie():
    assert largest_file({"a": 2, "b": {"c": 2}, "d": 1}) in ("a", "b/c")


def test_unchanged():
    folder = {"a": {"b": 1}}
    total_size(folder)
    largest_file(folder)
    assert folder == {"a": {"b": 1}}
