label: sound
case:
  brief: "A stdin/stdout exercise in Python on grouping records with a dictionary, about beehives. The input should include malformed lines, which the program has to detect and count. Output is sorted."
  language: python
overlays:
  - id: first-seen-order
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement orders hives by first appearance, but for a log that starts yew, ash, oak the solution and the tests print ash, oak, yew."
    edits:
      - file: statement.md
        replace: "in alphabetical order"
        with: "sorted by the position of their first reading in the log"
  - id: empty-log-message
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "A test demands the line \"no hives\" before the count for an empty log, which the statement never mentions."
    edits:
      - file: solution/main.py
        replace: "for name in sorted"
        with: "if not weights:\n    print(\"no hives\")\nfor name in sorted"
      - file: tests/06.ans
        content: "no hives\nskipped: 0\n"
  - id: no-malformed-lines
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks for malformed lines to be detected and counted, but every line is promised to be valid and nothing like \"ash 7 kg\" is handled."
    edits:
      - file: statement.md
        replace: "5. A line with the wrong number of fields or a bad weight is skipped. End the report with `skipped: N`, the number of such lines, even if it is 0."
        with: "5. Every line is a valid reading. End the report with `hives: N`, the number of hives, even if it is 0."
      - file: statement.md
        replace: "skipped: 0"
        with: "hives: 1"
      - file: solution/main.py
        replace: "skipped = 0\n"
        with: ""
      - file: solution/main.py
        replace: "    if len(fields) != 2 or not fields[1].isdigit():\n        skipped += 1\n        continue\n"
        with: ""
      - file: solution/main.py
        replace: "skipped: {skipped}"
        with: "hives: {len(weights)}"
      - file: tests/05.in
        content: "ash 5\nash 9\n"
      - file: tests/01.ans
        content: "ash +6\nhives: 1\n"
      - file: tests/02.ans
        content: "elm -5\nhives: 1\n"
      - file: tests/03.ans
        content: "ash +1\noak -4\nyew +15\nhives: 3\n"
      - file: tests/04.ans
        content: "fir 0\noak 0\nhives: 2\n"
      - file: tests/05.ans
        content: "ash +4\nhives: 1\n"
      - file: tests/06.ans
        content: "hives: 0\n"
