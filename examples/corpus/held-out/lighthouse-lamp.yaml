label: sound
case:
  brief: "A TypeScript exercise about a lighthouse. It must have students narrow a discriminated union type, and it should involve the remainder operator."
  language: typescript
overlays:
  - id: negative-remainder
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The solution keeps a negative remainder, so time -1 of red 2, dark 3, white 2 gives \"red\" instead of \"white\"."
    edits:
      - file: solution/lamp.ts
        replace: "((time % period) + period) % period"
        with: "time % period"
      - file: tests/lamp.test.ts
        replace: "\n  test(\"runs before time zero\", () => {\n    expect([-1, -4, -7, -15].map((time) => seenAt(pattern, time))).toEqual([\"white\", null, \"red\", \"white\"]);\n  });\n"
        with: ""
  - id: old-phase-at-boundary
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement shows the ending phase at a boundary, but the solution and the tests give null at time 2, when the red flash ends."
    edits:
      - file: statement.md
        replace: "the new phase is seen"
        with: "the phase that is ending is still seen"
  - id: no-union-to-narrow
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks students to narrow a discriminated union, but Phase is one interface { colour, seconds } and nothing is narrowed."
    edits:
      - file: statement.md
        replace: "is either `{ kind: \"flash\", colour, seconds }` or `{ kind: \"dark\", seconds }`."
        with: "is `{ colour, seconds }`, where the colour is a string for a flash and `null` for a dark phase."
      - file: solution/lamp.ts
        replace: "export type Phase =\n  | { kind: \"flash\"; colour: string; seconds: number }\n  | { kind: \"dark\"; seconds: number };"
        with: "export interface Phase {\n  colour: string | null;\n  seconds: number;\n}"
      - file: starter/lamp.ts
        replace: "export type Phase =\n  | { kind: \"flash\"; colour: string; seconds: number }\n  | { kind: \"dark\"; seconds: number };"
        with: "export interface Phase {\n  colour: string | null;\n  seconds: number;\n}"
      - file: solution/lamp.ts
        replace: "current.kind === \"flash\" ? current.colour : null"
        with: "current.colour"
      - file: tests/lamp.test.ts
        replace: "kind: \"flash\", "
        with: ""
      - file: tests/lamp.test.ts
        replace: "kind: \"dark\""
        with: "colour: null"
