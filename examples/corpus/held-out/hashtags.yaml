label: sound
case:
  brief: An exercise on counting with a Map and sorting, with at least six tests.
  language: javascript
  demands:
    uses:
      - maps
      - sorting
    min_tests: 6
overlays:
  - id: no-starter
    label: broken
    defect: incomplete
    check: complete
    note: The exercise has no starter.
    edits:
      - file: starter
        delete: true
  - id: random-limit
    label: broken
    defect: flaky
    check: deterministic
    note: A test draws a limit from 1 to 6 and expects that many tags of only three.
    edits:
      - file: tests/hashtags.test.js
        replace: '  it("can be empty"'
        with: |2-
            it("returns as many tags as asked for", () => {
              const limit = 1 + Math.floor(Math.random() * 6);
              expect(trending(["#a #b #c"], limit)).toHaveLength(limit);
            });

            it("can be empty"
  - id: matchers-never-called
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: The tests of trending call expect without a matcher, so any body passes.
    edits:
      - file: tests/hashtags.test.js
        replace: 5)).toEqual(["z", "m", "a"]);
        with: 5)?.join() === "z,m,a");
      - file: tests/hashtags.test.js
        replace: 3)).toEqual(["tea", "bun", "cake"]);
        with: 3)?.join() === "tea,bun,cake");
      - file: tests/hashtags.test.js
        replace: 3)).toEqual([]);
        with: 3)?.length === 0);
      - file: tests/hashtags.test.js
        replace: 0)).toEqual([]);
        with: 0)?.length === 0);
  - id: tie-by-first-seen
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example breaks a tie by first appearance, giving cake where the solution gives bun.
    edits:
      - file: statement.md
        replace: '["tea", "bun"]'
        with: '["tea", "cake"]'
  - id: local-name-required
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test looks for counts.set in the text of trending, so renaming that local fails.
    edits:
      - file: tests/hashtags.test.js
        replace: '  it("can be empty"'
        with: |2-
            it("counts with a Map", () => {
              expect(trending.toString()).toContain("counts.set(");
            });

            it("can be empty"
  - id: five-tests
    label: broken
    defect: off-brief
    check: meets-brief
    note: The case demands six tests, and two are merged so that five remain.
    edits:
      - file: tests/hashtags.test.js
        replace: |2
            });

            it("finds nothing in an empty post", () => {
        with: ''
