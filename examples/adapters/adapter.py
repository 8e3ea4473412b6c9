"""Reads one request from stdin, writes a candidate to its output_dir, and prints one response."""

import json
import shutil
import sys


def main() -> None:
    request = json.load(sys.stdin)
    print(f"brief: {request['case']['brief']}", file=sys.stderr)
    shutil.copytree("exercise", request["output_dir"], dirs_exist_ok=True)
    print(json.dumps({"status": "completed", "usage": {"model_calls": 0}}))


if __name__ == "__main__":
    main()
