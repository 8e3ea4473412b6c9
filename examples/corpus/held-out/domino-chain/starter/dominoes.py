def is_chain(tiles):
    """Tell whether neighbouring tiles match."""
    raise NotImplementedError


def playable(hand, end):
    """List the tiles that fit the open end."""
    raise NotImplementedError


def penalty(hand):
    """Score the tiles left in a hand."""
    raise NotImplementedError
