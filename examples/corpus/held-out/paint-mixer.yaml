label: sound
case:
  brief: A friendly exercise on array methods and arrow functions, with a helper that is given.
  language: javascript
  demands:
    uses:
      - arrays
      - lambdas
overlays:
  - id: empty-statement
    label: broken
    defect: incomplete
    check: complete
    note: The statement is only its headings.
    edits:
      - file: statement.md
        content: |
          # 🎨 Paint mixer

          ## What to do

          ## Examples

          ### Example 1

          ### Example 2
  - id: answers-in-doc-comments
    label: broken
    defect: leak
    check: no-leak
    note: The comment above each stub quotes its body as a hint.
    edits:
      - file: starter/paint.js
        replace: export function toChannels(
        with: |-
          /**
           * Hint:
           *   return [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));
           */
          export function toChannels(
      - file: starter/paint.js
        replace: export function mix(
        with: |-
          /**
           * Hint:
           *   const other = toChannels(second);
           *   return toHex(toChannels(first).map((value, i) => Math.round((value + other[i]) / 2)));
           */
          export function mix(
      - file: starter/paint.js
        replace: export function isDark(
        with: |-
          /**
           * Hint:
           *   const [red, green, blue] = toChannels(colour);
           *   return red + green + blue < 384;
           */
          export function isDark(
  - id: dark-never-true
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: The only tests of isDark expect false, so the stub that returns false passes them.
    edits:
      - file: tests/paint.test.js
        replace: "  expect(isDark(\"#80807f\")).toBe(true);\n"
        with: ''
      - file: tests/paint.test.js
        replace: "  expect(isDark(\"#ff0000\")).toBe(true);\n"
        with: ''
      - file: tests/paint.test.js
        replace: isDark changes at 384
        with: light colours are not dark
  - id: half-rounded-down
    label: broken
    defect: wrong-example
    check: examples-hold
    note: Example 2 rounds 127.5 down to 7f, where the solution gives 80.
    edits:
      - file: statement.md
        replace: '"#800080"'
        with: '"#7f007f"'
  - id: line-budget
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test caps the number of lines of the source file, so added comments or another layout fail a right program.
    edits:
      - file: tests/paint.test.js
        replace: import { isDark
        with: |-
          import { readFileSync } from "node:fs";
          import { isDark
      - file: tests/paint.test.js
        replace: test("mix rounds
        with: |-
          test("the code is concise", () => {
            const source = readFileSync(new URL("./paint.js", import.meta.url), "utf8");
            expect(source.trim().split("\n").length).toBeLessThanOrEqual(20);
          });

          test("mix rounds
  - id: arrow-in-the-solution
    label: sound
    note: The solution keeps its signatures but writes isDark as an arrow function in a constant.
    edits:
      - file: solution/paint.js
        replace: |
          export function isDark(colour) {
            const [red, green, blue] = toChannels(colour);
            return red + green + blue < 384;
          }
        with: "export const isDark = (colour) => toChannels(colour).reduce((sum, value) => sum + value, 0) < 384;\n"
