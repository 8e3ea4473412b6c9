"""Calls one reward function, inside the sandbox. The request is on stdin, and the report goes to the file in argv."""

from __future__ import annotations

import asyncio
import dataclasses
import importlib
import inspect
import json
import os
import sys
import traceback
from importlib import metadata
from typing import Any


class Message(dict[str, Any]):
    """Like eval-protocol's, it answers to both `message.content` and `message["content"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def call(request: dict[str, Any]) -> Any:
    reward = getattr(importlib.import_module(request["module"]), request["function"])
    if not callable(reward):
        raise TypeError(f"{request['function']} is not a function")
    if request["messages"] is None:
        return None
    message_class = getattr(sys.modules.get("eval_protocol.models"), "Message", Message)
    messages = [message_class(**message) for message in request["messages"]]
    result = reward(**{**request["params"], "messages": messages, "ground_truth": request["ground_truth"]})
    return asyncio.run(result) if inspect.iscoroutine(result) else result


def plain(value: Any) -> Any:
    """JSON for pydantic's models, dataclasses, numpy's numbers and plain objects."""
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value.tolist() if hasattr(value, "tolist") else vars(value)


def versions() -> dict[str, str]:
    try:
        return {"eval-protocol": metadata.version("eval-protocol")} if "eval_protocol" in sys.modules else {}
    except metadata.PackageNotFoundError:
        return {}


def main() -> None:
    request, pid = json.load(sys.stdin), os.getpid()
    # Saved at the start, since a reward that runs the reply may take `open` and `os` apart to guard itself.
    leave, own_pid = os._exit, os.getpid
    with open(sys.argv[1], "w", encoding="utf-8") as file:
        try:
            report = json.dumps({"result": call(request), "versions": versions()}, default=plain, allow_nan=False)
        except BaseException as error:
            traceback.print_exc()
            report = json.dumps({"error": f"It raised {type(error).__name__}: {error}"[:2000], "versions": {}})
        if own_pid() == pid:
            file.write(report)
    # A thread that the reward left running is not waited for.
    leave(0)


if __name__ == "__main__":
    main()
