from swap import find_givers


def test_one_giver():
    assert find_givers({"Ada": ["kale", "leek"]}, "Bo", ["kale"]) == {"kale": ["Ada"]}


def test_several_givers():
    offers = {"Ada": ["kale"], "Cy": ["pea", "kale"]}
    result = find_givers(offers, "Bo", ["kale", "pea"])
    assert set(result) == {"kale", "pea"}
    assert sorted(result["kale"]) == ["Ada", "Cy"]
    assert result["pea"] == ["Cy"]


def test_case_is_ignored():
    assert find_givers({"Ada": ["KALE"]}, "Bo", ["Kale"]) == {"kale": ["Ada"]}


def test_own_packets():
    offers = {"Bo": ["kale", "pea"], "Ada": ["kale"]}
    assert find_givers(offers, "Bo", ["kale", "pea"]) == {"kale": ["Ada"]}


def test_repeated_packets():
    assert find_givers({"Ada": ["pea", "pea"]}, "Bo", ["pea"]) == {"pea": ["Ada"]}


def test_repeated_in_mixed_case():
    assert find_givers({"Ada": ["Pea", "pea"]}, "Bo", ["pea", "PEA"]) == {"pea": ["Ada"]}


def test_not_on_offer():
    assert find_givers({"Ada": ["pea"]}, "Bo", ["okra"]) == {}
    assert find_givers({}, "Bo", ["okra"]) == {}
