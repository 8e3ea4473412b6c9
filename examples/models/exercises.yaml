# yaml-language-server: $schema=../../schemas/benchmark.json
# Both approaches of the llm adapter, with a small model on this machine. docs/models.md says how to start its server.
id: model-exercises
dataset: ./briefs.yaml
concurrency: 1
limits: { model_calls: 2 }
systems:
  - id: single
    adapter: llm
    parameters: { base_url: "http://127.0.0.1:8000/v1", model: HuggingFaceTB/SmolLM2-135M-Instruct, max_tokens: 200 }
  - id: repair
    adapter: llm
    parameters:
      {
        base_url: "http://127.0.0.1:8000/v1",
        model: HuggingFaceTB/SmolLM2-135M-Instruct,
        max_tokens: 200,
        approach: repair,
      }
