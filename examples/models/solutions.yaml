# yaml-language-server: $schema=../../schemas/benchmark.json
# A small model on this machine solves three problems. docs/models.md says how to start its server.
id: model-solutions
task: solution
dataset: ./problems.yaml
concurrency: 1
systems:
  - id: smol
    adapter: llm
    parameters: { base_url: "http://127.0.0.1:8000/v1", model: HuggingFaceTB/SmolLM2-135M-Instruct, max_tokens: 120 }
