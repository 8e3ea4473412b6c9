# yaml-language-server: $schema=../../schemas/dataset.json
# Model-written briefs for development only. DATASHEET.md says how they were made.
id: hyperion-development
title: Java briefs for development
version: "1"
license: MIT
cases:
  - id: ferry-fares
    title: Ferry fares
    brief: ./briefs/ferry-fares.md
    language: java
    tags: [java]
    labels: { concept: conditionals, difficulty: introductory, style: terse }
    demands: { uses: [conditionals], forbids: [loops] }
  - id: tide-phases
    title: Tide phases
    brief: ./briefs/tide-phases.md
    language: java
    tags: [java]
    labels: { concept: enums, difficulty: introductory, style: terse }
    demands: { uses: [enums] }
  - id: race-clock
    title: Race clock
    brief: ./briefs/race-clock.md
    language: java
    tags: [java]
    labels: { concept: number-formatting, difficulty: introductory, style: detailed }
    demands: { uses: [exceptions], forbids: [loops] }
  - id: rain-barrel
    title: Rain barrel
    brief: ./briefs/rain-barrel.md
    language: java
    tags: [java]
    labels: { concept: encapsulation, difficulty: introductory, style: detailed }
    demands: { uses: [classes, exceptions] }
  - id: nested-crates
    title: Nested crates
    brief: ./briefs/nested-crates.md
    language: java
    tags: [java]
    labels: { concept: recursion, difficulty: intermediate, style: terse }
    demands: { uses: [recursion] }
  - id: bird-sightings
    title: Bird sightings
    brief: ./briefs/bird-sightings.md
    language: java
    tags: [java]
    labels: { concept: streams, difficulty: intermediate, style: terse }
    demands: { uses: [streams], forbids: [for, while] }
  - id: seed-library
    title: Seed library
    brief: ./briefs/seed-library.md
    language: java
    tags: [java]
    labels: { concept: collections, difficulty: intermediate, style: terse }
    demands: { uses: [maps, sets] }
  - id: weather-sensors
    title: Weather sensors
    brief: ./briefs/weather-sensors.md
    language: java
    tags: [java]
    labels: { concept: default-methods, difficulty: intermediate, style: terse }
    demands: { uses: [interfaces, classes] }
  - id: canal-lock
    title: Canal lock
    brief: ./briefs/canal-lock.md
    language: java
    tags: [java]
    labels: { concept: state-machines, difficulty: intermediate, style: terse }
    demands: { uses: [enums, exceptions] }
  - id: orchard-harvest
    title: Orchard harvest
    brief: ./briefs/orchard-harvest.md
    language: java
    tags: [java]
    labels: { concept: aggregating-records, difficulty: intermediate, style: terse }
    demands: { uses: [records, maps] }
  - id: stage-lights
    title: Stage lights
    brief: ./briefs/stage-lights.md
    language: java
    tags: [java]
    labels: { concept: inheritance, difficulty: intermediate, style: detailed }
    demands: { uses: [inheritance, abstract-classes, exceptions] }
  - id: knitting-rows
    title: Knitting rows
    brief: ./briefs/knitting-rows.md
    language: java
    tags: [java]
    labels: { concept: parsing, difficulty: intermediate, style: detailed }
    demands: { uses: [exceptions] }
  - id: tea-blend
    title: Tea blend
    brief: ./briefs/tea-blend.md
    language: java
    tags: [java]
    labels: { concept: immutability, difficulty: intermediate, style: detailed }
    demands: { uses: [classes, maps, exceptions] }
  - id: telescope-time
    title: Telescope time
    brief: ./briefs/telescope-time.md
    language: java
    tags: [java]
    labels: { concept: intervals, difficulty: intermediate, style: detailed }
    demands: { uses: [records, lists, exceptions] }
  - id: lift-dispatch
    title: Lift dispatch
    brief: ./briefs/lift-dispatch.md
    language: java
    tags: [java]
    labels: { concept: strategy, difficulty: intermediate, style: detailed }
    demands: { uses: [interfaces, classes, lists] }
  - id: repair-cafe
    title: Repair cafe
    brief: ./briefs/repair-cafe.md
    language: java
    tags: [java]
    labels: { concept: aggregating-records, difficulty: intermediate, style: detailed }
    demands: { uses: [records, lists] }
  - id: ranked-shelf
    title: Ranked shelf
    brief: ./briefs/ranked-shelf.md
    language: java
    tags: [java]
    labels: { concept: generics, difficulty: advanced, style: terse }
    demands: { uses: [generics] }
  - id: kiln-controller
    title: Kiln controller
    brief: ./briefs/kiln-controller.md
    language: java
    tags: [java]
    labels: { concept: state-machines, difficulty: advanced, style: detailed }
    demands: { uses: [enums, exceptions] }
  - id: cell-references
    title: Cell references
    brief: ./briefs/cell-references.md
    language: java
    tags: [java]
    labels: { concept: graph-cycles, difficulty: advanced, style: detailed }
    demands: { uses: [maps, lists, exceptions] }
