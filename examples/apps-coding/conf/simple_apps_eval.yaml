# Any key can be overridden after the command, as in: evaluation_params.limit_samples=null
defaults:
  - _self_

hydra:
  run:
    dir: ./outputs/apps_coding_eval/${now:%Y-%m-%d}/${now:%H-%M-%S}

dataset:
  source_type: jsonl
  path_or_name: development/CODING_DATASET.jsonl

# A row's own system_prompt replaces this one.
system_prompt: >-
  Solve the problem in Python 3. Unless it asks for a function, read from standard input and print to standard output.
  Give the whole program in one fenced code block.

generation:
  enabled: true # false scores the replies that are stored in the dataset, which are not this model's
  base_url: https://api.fireworks.ai/inference/v1 # with the key in FIREWORKS_API_KEY
  model_name: accounts/fireworks/models/deepseek-v3-0324
  max_new_tokens: 4000
  temperature: 0.0
  cache:
    enabled: true
  api_params:
    rate_limit_qps: 1.0
    max_retries: 3
    max_concurrent_requests: 5

reward:
  function_path: main.evaluate
  params:
    execution_timeout: 10 # seconds for each test

evaluation_params:
  limit_samples: 3 # null takes all 20

output:
  results_file: eval_results.jsonl
  preview_pairs_file: preview_samples.jsonl

seed: 42
