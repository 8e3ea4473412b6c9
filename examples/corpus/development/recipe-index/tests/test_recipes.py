from recipes import cookable, shopping_list, usage


class TestShoppingList:
    def test_is_sorted(self):
        assert shopping_list(["rice", "leek", "egg", "oil"], ["egg"]) == ["leek", "oil", "rice"]

    def test_ignores_spelling_and_repeats(self):
        assert shopping_list(["Olive  Oil", "olive oil", "salt"], [" SALT"]) == ["olive oil"]

    def test_nothing_needed(self):
        assert shopping_list([], ["salt"]) == []


class TestCookable:
    def test_needs_every_ingredient(self, cookbook):
        assert cookable(cookbook, ["Egg", "butter"]) == ["boiled egg", "omelette"]

    def test_empty_pantry(self, cookbook):
        assert cookable(cookbook, []) == []


class TestUsage:
    def test_counts_a_recipe_once(self, cookbook):
        assert usage(cookbook) == {"bread": 1, "butter": 2, "egg": 2}

    def test_empty_cookbook(self):
        assert usage({}) == {}
