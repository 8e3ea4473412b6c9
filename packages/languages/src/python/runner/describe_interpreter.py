"""Prints what exgen must know of this interpreter. It runs outside the sandbox, and sees no candidate."""

from __future__ import annotations

import json
import os
import site
import sys
import sysconfig
from importlib import metadata


def pytest_version() -> str | None:
    try:
        return metadata.version("pytest")
    except metadata.PackageNotFoundError:
        return None


def main() -> None:
    user_site = site.getusersitepackages()
    has_user_site = user_site in sys.path
    folders = [os.path.join(sys.prefix, "pyvenv.cfg"), *([user_site] if has_user_site else [])]
    for prefix in (sys.prefix, sys.base_prefix):
        folders += [os.path.join(prefix, name) for name in ("lib", "lib64")]
    answer = {
        "executable": sys.executable,
        "version": ".".join(map(str, sys.version_info[:3])),
        "platform": f"{sys.implementation.cache_tag} {sysconfig.get_platform()}",
        "folders": [folder for folder in folders if os.path.exists(folder)],
        "user_site": user_site if has_user_site else None,
        "pytest": pytest_version(),
    }
    print(json.dumps(answer))


if __name__ == "__main__":
    main()
