# yaml-language-server: $schema=../../schemas/benchmark.json
# Put your agent's command line under "command", and the variables that it needs under "env".
id: coding-agent
dataset: ../models/briefs.yaml
limits: { wall_time: 15m }
systems:
  - id: agent
    command: [bun, --no-env-file, agent.ts]
    env: []
    parameters:
      command: [your-agent, --non-interactive, "{prompt}"]
      # The text that the llm adapter sends. As it starts with ./, its content is part of the plan's digest.
      bundle: ./../../packages/adapters/prompts/bundle.md
      outage: rate limit|overloaded|quota|credit balance|api key|connection error
