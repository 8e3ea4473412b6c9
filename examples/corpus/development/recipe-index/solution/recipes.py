from text import normalise


def _as_set(ingredients: list[str]) -> set[str]:
    return {normalise(item) for item in ingredients}


def shopping_list(needed: list[str], pantry: list[str]) -> list[str]:
    return sorted(_as_set(needed) - _as_set(pantry))


def cookable(cookbook: dict[str, list[str]], pantry: list[str]) -> list[str]:
    return sorted(name for name, needed in cookbook.items() if not shopping_list(needed, pantry))


def usage(cookbook: dict[str, list[str]]) -> dict[str, int]:
    counts = {}
    for ingredients in cookbook.values():
        for item in _as_set(ingredients):
            counts[item] = counts.get(item, 0) + 1
    return counts
