id: crash
dataset: ./cases.csv
repetitions: 2
concurrency: 3
systems:
  - { id: plain, version: "1", command: [sh, adapter.sh] }
  - { id: durable, version: "1", command: [sh, adapter.sh], supports: [recover] }
evaluators:
  - { id: checks, evaluator: checks }
  - { id: judge, version: "1", command: [sh, judge.sh] }
