label: sound
case:
  brief: "Transforming an array of objects in JavaScript without mutating it. The statement must show at least two worked examples, one of them with a negative shift of video captions."
  language: javascript
overlays:
  - id: order-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "Every test has captions sorted by time, so the promise to keep the order of unsorted ones, such as starts 50 then 10, is untested."
    edits:
      - file: tests/captions.test.js
        replace: "\n  test(\"keeps the order\", () => {\n    expect(shiftCaptions([cue(50, 60), cue(10, 20)], 5)).toEqual([cue(55, 65), cue(15, 25)]);\n  });\n"
        with: ""
  - id: captions-not-array
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "A test demands that shiftCaptions(null, 5) returns [], which the statement never mentions."
    edits:
      - file: solution/captions.js
        replace: "  return captions\n"
        with: "  return (captions ?? [])\n"
      - file: tests/captions.test.js
        replace: "expect(shiftCaptions([], 5)).toEqual([]);"
        with: "expect(shiftCaptions([], 5)).toEqual([]);\n    expect(shiftCaptions(null, 5)).toEqual([]);"
  - id: no-negative-example
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks for a worked example with a negative shift, but the two examples shift by 100 and 500."
    edits:
      - file: statement.md
        replace: "-500);\n// [{ start: 0, end: 400,"
        with: "500);\n// [{ start: 700, end: 1400,"
