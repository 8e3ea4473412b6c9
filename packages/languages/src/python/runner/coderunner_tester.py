"""Runs a CodeRunner answer and then the code of the named cases, as if they were one script."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from types import ModuleType


def main(separator: str, *cases: str) -> None:
    answer = Path("answer.py").resolve()
    # Recorded calls are replayed on the answer as a module of this name.
    module = ModuleType("answer" if os.path.exists("exgen_recorder.py") else "__main__")
    vars(module).update(__file__=str(answer), __student_answer__=answer.read_text(encoding="utf-8"))
    sys.modules[module.__name__] = module
    del sys.argv[1:]
    for path in (*Path("cases").glob("prelude.py"), answer):
        run(path, module)
    for at, name in enumerate(cases):
        if at > 0:
            print(separator)
        run(Path("cases", f"{name}.py"), module)


def run(path: Path, module: ModuleType) -> None:
    exec(compile(path.read_bytes(), path.resolve(), "exec", dont_inherit=True), vars(module))


if __name__ == "__main__":
    main(*sys.argv[1:])
