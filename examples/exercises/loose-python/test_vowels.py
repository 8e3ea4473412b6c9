from vowels import count_vowels


def test_no_text() -> None:
    assert count_vowels("") == 0


def test_either_case() -> None:
    assert count_vowels("Orange") == 3


def test_every_vowel() -> None:
    assert count_vowels("education") == 5
