import re
from collections import namedtuple

Ring = namedtuple("Ring", "site number leg")


def parse_ring(code):
    """Return the parts of a ring code."""
    raise NotImplementedError
