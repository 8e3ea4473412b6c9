"""Runs the hooks of a candidate's conftest.py and plug-ins so that they can fail a test, but not save or drop one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

import pytest

PHASES = frozenset({"pytest_runtest_setup", "pytest_runtest_call", "pytest_runtest_teardown"})
# The others would stand in for pytest in finding or running tests, or only add to what it prints.
HOOKS_FOR_CANDIDATES = PHASES | {
    "pytest_addoption",
    "pytest_assertrepr_compare",
    "pytest_collection_finish",
    "pytest_collection_modifyitems",
    "pytest_configure",
    "pytest_fixture_post_finalizer",
    "pytest_generate_tests",
    "pytest_make_parametrize_id",
    "pytest_runtest_logfinish",
    "pytest_runtest_logreport",
    "pytest_runtest_logstart",
    "pytest_runtest_makereport",
    "pytest_sessionstart",
    "pytest_unconfigure",
}
EXCUSES = ("skip", "skipif", "xfail")


def guard_hooks(manager: Any, is_ours: Callable[[object], bool], record: Callable[[pytest.TestReport], None]) -> None:
    """pluggy has no public way to leave out a plug-in's hook, or to call some hooks apart from the others."""
    parse, execute = manager.parse_hookimpl_opts, manager._inner_hookexec

    def parse_if_allowed(plugin: object, name: str) -> Any:
        return parse(plugin, name) if name in HOOKS_FOR_CANDIDATES or is_ours(plugin) else None

    def execute_guarded(name: str, hooks: Sequence[Any], given: dict[str, Any], is_first: bool) -> Any:
        ours = [hook for hook in hooks if is_ours(hook.plugin)]
        if len(ours) == len(hooks):
            return execute(name, hooks, given, is_first)

        def run_ours() -> Any:
            return execute(name, ours, given, is_first)

        def run_theirs(core: Callable[[], object]) -> Any:
            """With `core` in the place of pytest's own hook."""
            rest = [stand_in(hook, core) if hook in ours else hook for hook in hooks if is_kept(hook)]
            return execute(name, rest, given, is_first)

        def is_kept(hook: Any) -> bool:
            return hook not in ours or hook.plugin_name == "runner"

        if name in PHASES:
            return run_phase(given["item"], run_ours, run_theirs)
        if name == "pytest_runtest_makereport":
            # It is on record before any hook of the candidate sees it.
            report = run_ours()
            outcome, changed = report.outcome, run_theirs(lambda: report)
            if changed.failed and outcome != "failed":
                record(changed)
            else:
                changed.outcome = outcome
            return changed
        if name == "pytest_collection_modifyitems":
            items, before = given["items"], list(given["items"])
            drop_excuses = watch_marks(before)
            run_theirs(lambda: None)
            drop_excuses()
            kept = set(items)
            items += [item for item in before if item not in kept]
            return run_ours()
        return execute(name, hooks, given, is_first)

    manager.parse_hookimpl_opts, manager._inner_hookexec = parse_if_allowed, execute_guarded


def stand_in(hook: Any, function: Callable[[], object]) -> Any:
    other = copy(hook)
    other.function, other.argnames = function, ()
    return other


def run_phase(item: pytest.Item, run_ours: Callable[[], Any], run_theirs: Callable[[Callable[[], None]], Any]) -> None:
    """The phase runs although a hook skips it, and its error stands although a hook swallows it."""
    drop_excuses = watch_marks([item])
    outcomes: list[BaseException | None] = []

    def core() -> None:
        drop_excuses()
        try:
            run_ours()
        except BaseException as error:
            outcomes.append(error)
            raise
        outcomes.append(None)

    with suppress(pytest.skip.Exception, pytest.xfail.Exception):
        run_theirs(core)
    if not outcomes:
        core()
    if outcomes[0] is not None:
        raise outcomes[0]


def watch_marks(items: list[pytest.Item]) -> Callable[[], None]:
    """Gives a function that takes off the marks that have excused one of these tests since."""
    before = {node: list(node.own_markers) for item in items for node in item.listchain()}

    def drop_excuses() -> None:
        for node, marks in before.items():
            node.own_markers[:] = [mark for mark in node.own_markers if mark.name not in EXCUSES or mark in marks]

    return drop_excuses
