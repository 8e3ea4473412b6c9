import re
from collections import namedtuple

Ring = namedtuple("Ring", "site number leg")


def parse_ring(code):
    match = re.fullmatch(r"([A-Z]{2,3})-([0-9]{4})(?:/([LR]))?", code.strip(" "))
    if match is None:
        raise ValueError("not a ring code")
    site, digits, side = match.groups()
    if int(digits) == 0:
        raise ValueError("number is never issued")
    return Ring(site, int(digits), {"L": "left", "R": "right"}.get(side))
