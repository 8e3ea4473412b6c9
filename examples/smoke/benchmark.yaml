# yaml-language-server: $schema=../../schemas/benchmark.json
id: smoke
title: A careful and a sloppy generator
illustrative: true
dataset: ./dataset.yaml
repetitions: 2
seed: 1
limits: { wall_time: 1m }
systems:
  - id: careful
    version: "1"
    command: [bun, generator.ts]
    files: [./exercises]
    parameters: { style: careful }
  - id: sloppy
    version: "1"
    command: [bun, generator.ts]
    files: [./exercises]
    parameters: { style: sloppy }
analysis:
  contrasts: [[careful, sloppy]]
  strata: [difficulty]
# All code that runs here is in this folder, so the example needs no sandbox and nothing but Bun.
isolation: none
