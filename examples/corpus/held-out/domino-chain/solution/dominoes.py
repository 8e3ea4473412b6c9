def is_chain(tiles):
    for left, right in zip(tiles, tiles[1:]):
        if left[1] != right[0]:
            return False
    return True


def playable(hand, end):
    return [(a, b) if a == end else (b, a) for a, b in hand if end in (a, b)]


def penalty(hand):
    total = 0
    for a, b in hand:
        if (a, b) == (0, 0):
            total += 25
        elif a == b:
            total += 2 * (a + b)
        else:
            total += a + b
    return total
