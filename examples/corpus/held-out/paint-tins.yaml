label: sound
case:
  brief: "Objects and Map in JavaScript: total some quantities by key."
  language: javascript
overlays:
  - id: zero-coats-become-two
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The solution treats coats: 0 as missing, so a wall of area 30 with 0 coats and coverage 10 needs 6 tins instead of none."
    edits:
      - file: solution/paint.js
        replace: "wall.coats ?? 2"
        with: "wall.coats || 2"
      - file: tests/paint.test.js
        replace: "\n  test(\"skips walls with zero coats\", () => {\n    expect(tins([wall(\"sage\", 30, 0), wall(\"sage\", 5, 1), wall(\"plum\", 9, 0)])).toEqual({ sage: 1 });\n  });\n"
        with: ""
  - id: default-coats-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "Every wall in the tests has coats, so the default of two for { colour: \"sage\", area: 20 } is untested."
    edits:
      - file: tests/paint.test.js
        replace: "\n  test(\"gives two coats by default\", () => {\n    expect(tins([{ colour: \"sage\", area: 20 }])).toEqual({ sage: 4 });\n  });\n"
        with: ""
  - id: range-error-unstated
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "The statement says only that a bad coverage throws an error, but the test demands a RangeError for coverage 0."
    edits:
      - file: statement.md
        replace: "throws a `RangeError`"
        with: "throws an error"
