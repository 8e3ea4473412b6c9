"""The two processes of a test: the judge, which has the test, and its child, which has the program."""

from __future__ import annotations

import builtins
import contextlib
import ctypes
import json
import os
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

from fork_server import Request, run_and_exit
from solution_values import pack, unpack

# The judge's exit code is the verdict, which no program can write. 0 is a pass, and 1 a crash.
WRONG, TOO_SLOW = 42, 43

PR_SET_DUMPABLE = 4
PRCTL = getattr(ctypes.CDLL(None), "prctl", lambda *_: 0)
RAISED = b"!"


class Verdict(BaseException):
    """Ends the test, whatever it catches."""

    def __init__(self, code: int, detail: str) -> None:
        self.code, self.detail = code, detail


class Pipe:
    """Messages of bytes, in both directions."""

    def __init__(self, reading: int, writing: int) -> None:
        self.reader, self.writer = os.fdopen(reading, "rb"), os.fdopen(writing, "wb")

    def write(self, message: bytes) -> None:
        self.writer.write(len(message).to_bytes(4, "big") + message)

    def read(self) -> bytes:
        self.writer.flush()
        size = self.reader.read(4)
        if len(size) < 4:
            raise EOFError
        return self.reader.read(int.from_bytes(size, "big"))


class Program:
    """The judge's end of a child that runs `work`."""

    def __init__(self, work: Callable[[Pipe], None]) -> None:
        to_child, to_judge = os.pipe(), os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            PRCTL(PR_SET_DUMPABLE, 1)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            os.close(to_child[1])
            os.close(to_judge[0])
            run_and_exit(lambda: report_to(Pipe(to_child[0], to_judge[1]), work))
        os.close(to_child[0])
        os.close(to_judge[1])
        self.pipe = Pipe(to_judge[0], to_child[1])

    def ask(self, message: bytes | None = None) -> bytes:
        """Gives the next answer, or raises what the program raised."""
        try:
            if message is not None:
                self.pipe.write(message)
            answer = self.pipe.read()
        except (EOFError, OSError):
            self.explain_end()
        if answer[:1] == RAISED:
            raise as_exception(*unpack(answer[1:]))
        return answer

    def explain_end(self) -> NoReturn:
        status = self.stop()
        if os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGPROF:
            raise Verdict(TOO_SLOW, "One call took too long.")
        cause = signal.strsignal(os.WTERMSIG(status)) if os.WIFSIGNALED(status) else "It exited"
        raise Verdict(1, f"{cause} before the test had finished.")

    def stop(self) -> int:
        if not self.pid:
            return 0
        pid, self.pid = self.pid, 0
        os.kill(pid, signal.SIGKILL)
        return os.waitpid(pid, 0)[1]


def report_to(pipe: Pipe, work: Callable[[Pipe], None]) -> int:
    try:
        work(pipe)
    except Exception as error:
        pipe.write(raised(error))
    pipe.writer.flush()
    return 0


def raised(error: Exception) -> bytes:
    signal.setitimer(signal.ITIMER_PROF, 0)
    return RAISED + pack(([kind.__name__ for kind in type(error).__mro__], str(error)[:1000]))


def as_exception(names: list[str], message: str) -> Exception:
    """Of the same name and the nearest built-in kind, so that a test can expect it."""
    kinds = (getattr(builtins, name, None) for name in names)
    kind = next((each for each in kinds if isinstance(each, type) and issubclass(each, Exception)), Exception)
    members = {"__init__": Exception.__init__, "__str__": Exception.__str__, "__module__": "builtins"}
    error: Exception = type(names[0], (kind,), members)(message)
    return error


def timed_call(function: Callable[..., object], seconds: float, args: Any, keywords: dict[str, Any]) -> object:
    """The signal ends the process once the call has used so much CPU time. 0 is no limit."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    result = function(*args, **keywords)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return result


def judge(request: Request, work: Callable[[Pipe], None], test: Callable[[Program, Any], None]) -> int:
    """The program's process starts before the test is read, and the test's file is gone before the program runs."""
    # No other process of this user may now read this one's memory, or open its descriptors.
    PRCTL(PR_SET_DUMPABLE, 0)
    program = Program(work)
    with open(request["stdin"], "rb") as file:
        text = file.read()
    os.unlink(request["stdin"])
    try:
        with open(os.devnull, "w") as nothing, contextlib.redirect_stdout(nothing), contextlib.redirect_stderr(nothing):
            test(program, json.loads(text))
    except Verdict as verdict:
        print(verdict.detail, file=sys.stderr)
        return verdict.code
    except BaseException as error:
        places = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<test>"]
        place = f" (line {places[-1]} of the test)" if places else ""
        print(f"{type(error).__name__}: {str(error)[:1000]}{place}", file=sys.stderr)
        return WRONG if isinstance(error, AssertionError) else 1
    finally:
        program.stop()
    return 0


def shorten(value: object) -> str:
    import reprlib

    return reprlib.repr(value)
