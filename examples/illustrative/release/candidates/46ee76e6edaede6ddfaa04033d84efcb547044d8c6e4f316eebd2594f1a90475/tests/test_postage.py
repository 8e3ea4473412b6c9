from postage import postage


def test_lightest() -> None:
    assert postage(1) == 3


def test_last_letter() -> None:
    assert postage(100) == 3


def test_first_packet() -> None:
    assert postage(101) == 5


def test_last_packet() -> None:
    assert postage(2000) == 5


def test_first_parcel() -> None:
    assert postage(2001) == 9


def test_heaviest() -> None:
    assert postage(30000) == 9
