from shiritori import first_violation


def test_no_violation():
    assert first_violation([]) == -1
    assert first_violation(["りす", "すいか", "からす"]) == -1
    assert first_violation(["き", "きんぎん"[:2] + "こ"]) == -1


def test_broken_chain():
    assert first_violation(["りす", "ねこ"]) == 1


def test_dakuten():
    assert first_violation(["りす", "すいか", "がらす"]) == 2


def test_repeat():
    assert first_violation(["とまと", "とまと"]) == 1
    assert first_violation(["りす", "すいか", "からす", "すいか"]) == 3


def test_ends_with_n():
    assert first_violation(["みかん"]) == 0
    assert first_violation(["りす", "すいか", "かばん"]) == 2


def test_first_of_several():
    assert first_violation(["りす", "ねこ", "りす", "みかん"]) == 1
