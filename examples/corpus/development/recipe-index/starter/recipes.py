from text import normalise


def shopping_list(needed: list[str], pantry: list[str]) -> list[str]:
    ...


def cookable(cookbook: dict[str, list[str]], pantry: list[str]) -> list[str]:
    ...


def usage(cookbook: dict[str, list[str]]) -> dict[str, int]:
    ...
