"""Runs the setup code, the reference and the program of a question, each with the names that it may see."""

from __future__ import annotations

import contextlib
import io
import random
import re
import sys
from copy import deepcopy
from pathlib import Path
from types import ModuleType
from typing import Any

from fork_server import Request
from platform_server import seed_all

Names = dict[str, Any]

# The reader adds this line to the solution, so that it can also be imported alone.
SETUP_IMPORT = re.compile(r"^from\s+setup_code\s+import\b.*", re.MULTILINE)


class Programs:
    def __init__(self, request: Request, data: dict[str, Any]) -> None:
        self.request, self.data = request, data
        self.folder = Path(request["folder"])

    def run(self, round_number: int, closes_plots: bool) -> tuple[Names, Names]:
        """What the reference defines, and what the program hands in."""
        seed = random.randrange(2**32)
        setup = self.execute(
            self.read("setup_code.py"), "setup_code.py", {"test_iter_num": round_number, "data": self.data}
        )
        reference = self.request["reference"]
        expected = self.execute(reference["text"], reference["file"], self.visible(setup, True), seed)
        if closes_plots and "matplotlib.pyplot" in sys.modules:
            sys.modules["matplotlib.pyplot"].close("all")
        # The reference and its mutants see all of the setup, and are not wrapped. The reader has wrapped the starter.
        file, is_reference, is_whole = (self.request[key] for key in ("program", "is_reference", "is_whole"))
        leading, trailing = ("" if is_whole else self.read(f"{end}_code.py") for end in ("leading", "trailing"))
        source = "\n".join(part for part in (leading, self.read(file), trailing) if part)
        names = self.visible(setup, is_reference)
        if (self.folder / "exgen_recorder.py").exists():
            names.update(__name__=Path(file).stem, __file__=str(self.folder / file))
        try:
            self.execute(source, file, names, seed)
        except SyntaxError as error:
            error.lineno = max(1, (error.lineno or 1) - (leading.count("\n") + 1 if leading else 0))
            raise
        seed_all(seed ^ 1)
        wanted = self.listed("names_from_user")
        return public(expected), public(names) if wanted is None else {name: names.get(name) for name in wanted}

    def visible(self, setup: Names, sees_all: bool) -> Names:
        if callable(setup.get("repeated_setup")):
            setup["repeated_setup"]()
        values = {
            name: value for name, value in setup.items() if name != "__builtins__" and not isinstance(value, ModuleType)
        }
        given = self.listed("names_for_user") or []
        copies = deepcopy({name: value for name, value in values.items() if name in given})
        # A question that lists no names at all is taken to share them all.
        return {**values, **copies} if sees_all or self.listed("names_from_user") is None else copies

    def listed(self, key: str) -> list[str] | None:
        entries = self.data["params"].get(key)
        return None if entries is None else [entry["name"] for entry in entries]

    def read(self, file: str) -> str:
        path = self.folder / file
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def execute(self, source: str, file: str, names: Names, seed: int | None = None) -> Names:
        code = compile(SETUP_IMPORT.sub("", source), self.folder / file, "exec", dont_inherit=True)
        if seed is not None:
            seed_all(seed)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, names)
        # The program runs last, and tests may read what it has printed.
        (self.folder / "output.txt").write_text(printed.getvalue(), encoding="utf-8")
        return names


def public(names: Names) -> Names:
    return {
        name: value for name, value in names.items() if not name.startswith("_") and not isinstance(value, ModuleType)
    }
