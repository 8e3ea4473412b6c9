# yaml-language-server: $schema=../../schemas/benchmark.json
# The same smallest adapter three times. Each answers every brief with one fixed exercise; put your system in its place.
id: adapters
illustrative: true
dataset: ./dataset.csv
limits: { wall_time: 1m }
systems:
  - { id: shell, command: [sh, adapter.sh], files: [./exercise] }
  - { id: python, command: [python3, adapter.py], files: [./exercise] }
  - { id: typescript, command: [bun, adapter.ts], files: [./exercise] }
