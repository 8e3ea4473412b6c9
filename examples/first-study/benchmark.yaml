# yaml-language-server: $schema=../../schemas/benchmark.json
id: first-study
dataset: ./dataset.yaml
# dataset: exgen:core-1 # the 60 standard briefs, once the adapter calls your own system
repetitions: 2
limits: { wall_time: 10m }
systems:
  - id: mine
    version: "0.1"
    command: [bun, adapter.ts]
    env: [] # the variables that the adapter needs, such as MY_API_KEY
    parameters: {} # passed to the adapter in each request
# Generated code is executed in a sandbox, which needs Linux and bubblewrap; "exgen doctor" checks for it.
isolation: sandbox
