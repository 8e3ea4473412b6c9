# yaml-language-server: $schema=../../schemas/dataset.json
id: smoke-briefs
version: "1"
license: MIT
cases:
  - id: collatz
    title: Collatz steps
    brief: Write an exercise on while loops, in which students count the steps of the Collatz sequence.
    language: javascript
    tags: [loops]
    labels: { difficulty: intro }
  - id: leap-year
    title: Leap years
    brief: Write an exercise on conditions, in which students decide whether a year is a leap year.
    language: javascript
    tags: [conditions]
    labels: { difficulty: intro }
  - id: median
    title: The median
    brief: Write an exercise on sorting arrays, in which students find a median without changing their input.
    language: javascript
    tags: [arrays]
    labels: { difficulty: intro }
  - id: run-length
    title: Run-length encoding
    brief: Write an exercise on strings and nested loops, in which students compress runs of letters.
    language: javascript
    tags: [strings, loops]
    labels: { difficulty: intermediate }
  - id: brackets
    title: Balanced brackets
    brief: Write an exercise on stacks, in which students check that brackets are balanced.
    language: javascript
    tags: [stacks]
    labels: { difficulty: intermediate }
  - id: flatten
    title: Flatten a nested list
    brief: Write an exercise on recursion, in which students flatten a nested list.
    language: javascript
    tags: [recursion]
    labels: { difficulty: intermediate }
