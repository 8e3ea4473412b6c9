"""The pytest plug-in that fails a test whose body never runs, as its call only makes a coroutine or generator."""

from __future__ import annotations

import inspect
import sys
import unittest
from collections.abc import Callable, Generator
from typing import Any

import pytest


def refuse_unstarted(result: object) -> None:
    if inspect.iscoroutine(result):
        result.close()
        pytest.fail("Its body never ran: nothing awaits this async test. In unittest, use IsolatedAsyncioTestCase.")
    if inspect.isgenerator(result) or inspect.isasyncgen(result):
        pytest.fail("Its body never ran: with yield in it, a test only makes a generator.")


def checked(test: Callable[..., object]) -> Callable[..., object]:
    def call(*args: object, **keywords: object) -> object:
        result = test(*args, **keywords)
        refuse_unstarted(result)
        return result

    return call


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Generator[None, Any, None]:
    test = pyfuncitem.obj
    # One that is still async is for a plug-in to run, or for pytest to refuse.
    if not inspect.iscoroutinefunction(test) and not inspect.isasyncgenfunction(test):
        pyfuncitem.obj = checked(test)
    elif "pytest_asyncio" in sys.modules and "anyio_backend" not in pyfuncitem.funcargs:
        # pytest would say that a plug-in is missing.
        pyfuncitem.obj = lambda **_: pytest.fail("Its body never ran: it lacks the mark pytest.mark.asyncio.")
    yield
    pyfuncitem.obj = test


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    case: Any = getattr(item, "instance", None)
    if not isinstance(case, unittest.TestCase):
        return
    # unittest has no public place at which to see what a test returns.
    call = case._callTestMethod  # type: ignore[attr-defined]
    case._callTestMethod = lambda test: call(test if is_awaited(case, test) else checked(test))  # type: ignore[attr-defined]


def is_awaited(case: unittest.TestCase, test: object) -> bool:
    return hasattr(case, "asyncSetUp") and inspect.iscoroutinefunction(test)
