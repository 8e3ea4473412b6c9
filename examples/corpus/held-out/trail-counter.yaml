label: sound
case:
  brief: "An exercise on generators: students write a generator function with yield that consumes an iterable of sensor readings lazily. Use an outdoor setting."
  language: python
overlays:
  - id: gap-from-first
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement measures the gap from the first walker of the party, but the solution and the tests make [0, 4, 8, 12] with gap 5 a single party."
    edits:
      - file: statement.md
        replace: "after the previous walker belongs to the same party"
        with: "after the first walker of the current party belongs to that party"
  - id: backwards-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test has a time that goes back, such as [1, 4, 3], which must raise ValueError."
    edits:
      - file: tests/test_trail.py
        replace: "\n\ndef test_time_goes_back():\n    with pytest.raises(ValueError):\n        list(parties([1, 4, 3], 5))\n"
        with: ""
  - id: returns-a-list
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks for a lazy generator, but parties reads all of its input and returns a list, with no yield."
    edits:
      - file: statement.md
        replace: "Write a generator: yield each party as soon as the first walker of the next has been read, and the last party when the times run out."
        with: "Return all the parties in a list."
      - file: statement.md
        replace: "list(parties([10, 12, 40], 5))"
        with: "parties([10, 12, 40], 5)"
      - file: solution/trail.py
        replace: "    start = previous = None\n"
        with: "    found = []\n    start = previous = None\n"
      - file: solution/trail.py
        replace: "yield (start, size)"
        with: "found.append((start, size))"
      - file: solution/trail.py
        replace: "yield start, size"
        with: "found.append((start, size))\n    return found"
      - file: tests/test_trail.py
        replace: "list(parties([10, 12, 40], 5))"
        with: "parties([10, 12, 40], 5)"
      - file: tests/test_trail.py
        replace: "\n\ndef test_reads_lazily():\n    times = iter([1, 2, 50, 51, 90])\n    result = parties(times, 5)\n    assert hasattr(result, \"send\")\n    assert next(result) == (1, 2)\n    assert list(times) == [51, 90]\n"
        with: ""
