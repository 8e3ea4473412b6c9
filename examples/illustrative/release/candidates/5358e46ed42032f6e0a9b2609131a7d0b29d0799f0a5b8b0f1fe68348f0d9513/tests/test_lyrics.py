from lyrics import count_words


def test_repeats():
    assert count_words("row row your boat row") == {"row": 3, "your": 1, "boat": 1}


def test_case():
    assert count_words("La LA la") == {"la": 3}


def test_spacing():
    assert count_words(" hey  ho\nhey\n") == {"hey": 2, "ho": 1}


def test_whole_words():
    assert count_words("a star") == {"a": 1, "star": 1}


def test_no_words():
    assert count_words("") == {}
    assert count_words(" \n") == {}
