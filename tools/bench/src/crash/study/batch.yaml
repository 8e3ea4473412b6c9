id: batch
dataset: ./cases.csv
concurrency: 3
systems:
  - { id: llm, adapter: llm, parameters: { model: writer, batch: to-write } }
evaluators:
  - id: checks
    evaluator: checks
    parameters:
      # They ask no model, and would only make a kill cost more.
      skip:
        [
          no-leak,
          deterministic,
          kills-mutants,
          accepts-rewrites,
          accepts-alternatives,
          consistent,
          meets-brief,
          examples-hold,
        ]
      solver: { model: solver, batch: to-solve, samples: 2 }
