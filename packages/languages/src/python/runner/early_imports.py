"""Imports slow packages once, in the server, in place of once per fork."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from importlib import import_module
from importlib.util import find_spec


def import_early() -> None:
    wanted = json.loads(os.environ.pop("EXGEN_EARLY_IMPORTS", "null"))
    # In a fresh interpreter, the package would get the exercise's calendar.py for the standard one.
    if not wanted or any(name in sys.modules or find_spec(name) for name in wanted["ownModules"]):
        return
    for name in wanted["modules"]:
        # The fork meets the error again, and reports it.
        with contextlib.suppress(Exception):
            import_module(name)
    # Otherwise every fork would draw the same numbers, and a test that depends on chance would seem not to.
    if generator := sys.modules.get("numpy.random"):
        os.register_at_fork(after_in_child=generator.seed)
