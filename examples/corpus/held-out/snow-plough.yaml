label: sound
case:
  brief: "A C program on standard input and output for the week on arrays. It should update ranges of an array, and the last line of its output must give an average as a floating-point number with two decimals."
  language: c
overlays:
  - id: reversed-range-ignored
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement says that an event with a greater than b does nothing, but the solution and a test apply S 5 2 9 to sections 2 to 5."
    edits:
      - file: statement.md
        replace: "which means the same sections"
        with: "and then the event has no effect"
  - id: decimals-unstated
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "The statement gives no format for the mean, but the tests demand two decimals, such as 6.67 for the depths 4 10 6."
    edits:
      - file: statement.md
        replace: " with two decimals, as `%.2f` does"
        with: ""
      - file: statement.md
        replace: "the output is\n\n```\n5 2 5 0\nmean: 3.00\n```"
        with: "the first line of the output is\n\n```\n5 2 5 0\n```"
  - id: total-not-average
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks for a floating-point average on the last line, but the program prints an integer total, such as total: 12."
    edits:
      - file: statement.md
        replace: "`mean: ` and the mean depth with two decimals, as `%.2f` does"
        with: "`total: ` and the sum of the depths"
      - file: statement.md
        replace: "mean: 3.00"
        with: "total: 12"
      - file: solution/main.c
        replace: "\"mean: %.2f\\n\", (double)total / sections"
        with: "\"total: %d\\n\", total"
      - file: tests/01.ans
        content: "5 2 5 0\ntotal: 12\n"
      - file: tests/02.ans
        content: "0 0 0\ntotal: 0\n"
      - file: tests/03.ans
        content: "4 10 6\ntotal: 20\n"
      - file: tests/04.ans
        content: "1 0 2 3\ntotal: 6\n"
      - file: tests/05.ans
        content: "0 9 2 2 9\ntotal: 22\n"
      - file: tests/06.ans
        content: "9\ntotal: 9\n"
      - file: tests/07.ans
        content: "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 50\ntotal: 50\n"
