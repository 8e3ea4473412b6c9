"""Usage: PEER SAMPLES VERDICTS WORKERS. Scores the samples, and writes whether each is accepted."""

from __future__ import annotations

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

Sample = dict[str, Any]


def eval_protocol(samples: list[Sample], workers: int) -> list[bool]:
    # Before the workers fork, so that it is paid for once.
    import eval_protocol.rewards.apps_coding_reward  # noqa: F401

    with ProcessPoolExecutor(workers) as pool:
        return list(pool.map(apps_reward, samples))


def apps_reward(sample: Sample) -> bool:
    from eval_protocol.rewards.apps_coding_reward import evaluate_apps_solution

    tests = sample["hidden"]["tests"]
    truth = {"inputs": [test["input"] for test in tests], "outputs": [test["output"] for test in tests]}
    messages = [{"role": "assistant", "content": f"```python\n{sample['program']}\n```"}]
    return bool(evaluate_apps_solution(messages=messages, ground_truth=json.dumps(truth)).score == 1)


def human_eval(samples: list[Sample], workers: int) -> list[bool]:
    from human_eval.data import stream_jsonl, write_jsonl
    from human_eval.evaluation import evaluate_functional_correctness

    problems = {}
    for sample in samples:
        # The scorer adds this call itself.
        test, _, callee = sample["hidden"]["tests"][0].rstrip().rpartition("\ncheck(")
        prompt = sample["hidden"].get("prompt", "")
        problems[sample["id"]] = {"task_id": sample["id"], "prompt": prompt, "test": test, "entry_point": callee[:-1]}
    write_jsonl("problems.jsonl", problems.values())
    write_jsonl("samples.jsonl", ({"task_id": each["id"], "completion": each["program"]} for each in samples))
    evaluate_functional_correctness("samples.jsonl", [1], workers, 10.0, "problems.jsonl")
    return [result["passed"] for result in stream_jsonl("samples.jsonl_results.jsonl")]


if __name__ == "__main__":
    peer, source, target, workers = sys.argv[1:]
    score = {"eval-protocol": eval_protocol, "human-eval": human_eval}[peer]
    Path(target).write_text(json.dumps(score(json.loads(Path(source).read_text()), int(workers))))
