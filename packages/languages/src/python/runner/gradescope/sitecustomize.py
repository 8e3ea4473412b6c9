"""Seeds each Python that a Gradescope autograder starts, but not those that its tests start in turn."""

import os

if seed := os.environ.pop("EXGEN_SEED", ""):
    import random

    random.seed(int(seed))
