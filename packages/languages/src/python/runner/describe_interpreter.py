"""Prints what exgen must know of this interpreter. It runs outside the sandbox, and sees no candidate."""

import json
import os
import site
import sys
import sysconfig
from importlib import metadata

user_site = [folder for folder in [site.getusersitepackages()] if folder in sys.path]
libraries = [os.path.join(prefix, name) for prefix in (sys.prefix, sys.base_prefix) for name in ("lib", "lib64")]
sites = [folder for folder in sys.path[1:] if os.path.isdir(folder)]
pytest = next(iter(metadata.distributions(name="pytest")), None)
# A .pth file may add the packages of another environment. A project that it adds stays out of the sandbox.
packages = [folder for folder in sites if os.path.basename(folder) in ("site-packages", "dist-packages")]
packages += [str(pytest.locate_file(""))] if pytest else []
added = [folder for folder in dict.fromkeys(packages) if not folder.startswith(tuple(f"{lib}/" for lib in libraries))]
folders = list(dict.fromkeys([os.path.join(sys.prefix, "pyvenv.cfg"), *user_site, *libraries, *added]))
answer = {
    "executable": sys.executable,
    "version": ".".join(map(str, sys.version_info[:3])),
    "platform": f"{sys.implementation.cache_tag} {sysconfig.get_platform()}",
    "pytest": (pytest and pytest.version) or "",
    "mounts": [folder for folder in folders if os.path.exists(folder)],
    "path": user_site,
    "sites": sites,
}
print(json.dumps(answer))
