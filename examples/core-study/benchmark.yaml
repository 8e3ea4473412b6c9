# yaml-language-server: $schema=../../schemas/benchmark.json
# "exgen study" stops with exit code 3 whenever batch/*/requests.jsonl waits for replies. See docs/core-1.md.
id: core-study
title: An unnamed model and a baseline on exgen:core-1
dataset: exgen:core-1
repetitions: 1
systems:
  - id: model
    adapter: llm
    # Put in the name of the model that answers, here and for the solver.
    parameters: { model: unnamed-model, batch: batch/model, approach: single }
  - id: baseline
    version: "1"
    command: [bun, --no-env-file, baseline.ts]
    files: [./baseline]
evaluators:
  - id: checks
    evaluator: checks
    parameters:
      solver: { model: unnamed-model, batch: batch/solver }
analysis:
  contrasts: [[model, baseline]]
  strata: [language, level, kind, area, rules]
