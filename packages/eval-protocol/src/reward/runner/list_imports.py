"""Prints the files under the working folder that importing a module may load. It parses them, and runs none."""

from __future__ import annotations

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path


def module_files(module: list[str]) -> Iterator[Path]:
    for length in range(1, len(module) + 1):
        stem = Path(*module[:length])
        yield from (file for file in (stem / "__init__.py", Path(f"{stem}.py")) if file.is_file())


def imported_modules(file: Path) -> Iterator[list[str]]:
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return  # Loading it reports this.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = list(file.parts[: -node.level]) if node.level else []
            base = package + (node.module.split(".") if node.module else [])
            yield from ([*base, alias.name] for alias in node.names)


def main() -> None:
    found: set[Path] = set()
    modules = [sys.argv[1].split(".")]
    while modules:
        for file in set(module_files(modules.pop())) - found:
            found.add(file)
            modules += imported_modules(file)
    print(json.dumps(sorted(map(str, found))))


if __name__ == "__main__":
    main()
