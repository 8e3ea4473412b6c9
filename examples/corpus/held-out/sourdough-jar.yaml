label: sound
case:
  brief: "A first exercise on objects that change over time."
  language: python
overlays:
  - id: hungry-at-twelve
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement makes the culture hungry at exactly 12 hours, but the solution and the tests call it ready."
    edits:
      - file: statement.md
        replace: "from 4 to 12 hours inclusive, and `\"hungry\"` after that"
        with: "from 4 hours on, and `\"hungry\"` once 12 or more hours have passed"
  - id: refeed-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test feeds the jar after waiting, as in wait(20) then feed(10), so the promise that feeding makes it freshly fed is untested."
    edits:
      - file: tests/test_jar.py
        replace: "\n\ndef test_feed_restarts_the_clock():\n    jar = Jar(50)\n    jar.wait(20)\n    jar.feed(10)\n    assert jar.state() == \"rising\"\n    jar.wait(4)\n    assert jar.state() == \"ready\"\n"
        with: ""
  - id: take-returns-rest
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "A test demands that Jar(100).take(80) returns 20, but the statement gives take no return value."
    edits:
      - file: solution/jar.py
        replace: "        self.grams -= grams\n"
        with: "        self.grams -= grams\n        return self.grams\n"
      - file: tests/test_jar.py
        replace: "jar.take(80)"
        with: "assert jar.take(80) == 20"
