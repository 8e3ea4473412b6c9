"""Given code. Do not change it."""


def normalise(ingredient):
    """Lower-case the name and tidy its white space."""
    words = ingredient.lower().split()
    return " ".join(words)
