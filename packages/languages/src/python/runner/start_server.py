"""Starts the server that the first argument names. With --isolate, its forks cannot reach it or the supervisor."""

from __future__ import annotations

import os
import signal
import sys
from typing import NoReturn

CLONE_NEWNS, CLONE_NEWPID = 0x20000, 0x20000000
MS_RDONLY, MS_NOSUID, MS_NODEV, MS_NOEXEC, MS_REMOUNT, MS_BIND = 1, 2, 4, 8, 32, 4096
CAPABILITY_VERSION = 0x20080522


def isolate_forks() -> None:
    """Later forks start in a process namespace that this process is not in, so they cannot name it."""
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)

    def check(result: int) -> None:
        if result != 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

    check(libc.unshare(CLONE_NEWNS | CLONE_NEWPID))
    # Otherwise a program could take the permissions from /dev/pts/ptmx.
    check(libc.mount(None, b"/dev/pts", None, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NOEXEC, None))
    waiting, telling = os.pipe()
    if os.fork() == 0:
        # This shows only the new namespace, and lets nobody write to a process or a sysctl.
        check(libc.mount(b"proc", b"/proc", b"proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, None))
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGCHLD})
        # The filter of system calls guards the limits of number 2, so no program gets that number.
        if os.fork() == 0:
            os._exit(0)
        os.wait()
        os.write(telling, b"!")
        os.closerange(0, telling + 1)
        reap_orphans()
    os.close(telling)
    if not os.read(waiting, 1):
        raise OSError("The namespace has no init.")
    os.close(waiting)
    check(libc.capset((ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()))


def reap_orphans() -> NoReturn:
    """The namespace's init. No signal from inside reaches it, and its capability bars tracing and renicing."""
    while True:
        try:
            os.wait()
        except ChildProcessError:
            signal.sigwait({signal.SIGCHLD})


if __name__ == "__main__":
    if sys.argv[-1] == "--isolate":
        sys.argv.pop()
        isolate_forks()
    # A candidate chooses these packages, so they come into play only now that the capability is gone.
    if packages := os.environ.pop("EXGEN_PYTHONPATH", ""):
        os.environ["PYTHONPATH"] = packages
        sys.path[1:1] = packages.split(os.pathsep)
    os.environ.pop("EXGEN_PACKAGES", None)
    del sys.argv[0]
    with open(sys.argv[0], "rb") as source:
        server = compile(source.read(), sys.argv[0], "exec", dont_inherit=True)
    exec(server, {"__name__": "__main__", "__file__": sys.argv[0]})
