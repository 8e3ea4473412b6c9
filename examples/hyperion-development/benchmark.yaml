# yaml-language-server: $schema=../../schemas/benchmark.json
# As shipped, this is a rehearsal against "exgen artemis stand-in". README.md says what to change for a deployment.
id: hyperion-development
title: Two effort profiles of Hyperion, and a single prompt
illustrative: true
dataset: ./dataset.yaml
repetitions: 1
concurrency: 2
limits: { wall_time: 1h }
systems:
  - id: draft
    adapter: artemis
    parameters:
      <<: &artemis
        base_url: http://127.0.0.1:8080
        course_id: 1
        username_env: ARTEMIS_USERNAME
        password_env: ARTEMIS_PASSWORD
        mode: whole
        project_type: PLAIN_MAVEN
        cleanup: keep
        poll_interval: 200ms
      effort_profile: draft
  - id: standard
    adapter: artemis
    parameters:
      <<: *artemis
      effort_profile: standard
  - id: baseline
    adapter: llm
    parameters:
      base_url: http://127.0.0.1:8080/v1
      model: stand-in
      approach: single
analysis:
  contrasts:
    - [standard, draft]
    - [standard, baseline]
  strata: [difficulty, style]
