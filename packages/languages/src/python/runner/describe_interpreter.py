"""Prints what exgen must know of this interpreter. It runs outside the sandbox, and sees no candidate."""

import json
import os
import site
import sys
import sysconfig
from importlib import metadata

user_site = [folder for folder in [site.getusersitepackages()] if folder in sys.path]
libraries = [os.path.join(prefix, name) for prefix in (sys.prefix, sys.base_prefix) for name in ("lib", "lib64")]
folders = [os.path.join(sys.prefix, "pyvenv.cfg"), *user_site, *libraries]
answer = {
    "executable": sys.executable,
    "version": ".".join(map(str, sys.version_info[:3])),
    "platform": f"{sys.implementation.cache_tag} {sysconfig.get_platform()}",
    "pytest": next((each.version for each in metadata.distributions(name="pytest")), None) or "",
    "mounts": [folder for folder in folders if os.path.exists(folder)],
    "path": user_site,
    "sites": [folder for folder in sys.path[1:] if os.path.isdir(folder)],
}
print(json.dumps(answer))
