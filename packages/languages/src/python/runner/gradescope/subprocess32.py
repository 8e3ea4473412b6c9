"""Gradescope's samples import this backport, which in Python 3 is only another name for subprocess."""

import subprocess
import sys

sys.modules[__name__] = subprocess
