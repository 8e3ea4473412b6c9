label: sound
case:
  brief: "Write an exercise on a class with state, set in a cloakroom. Students must define their own exception class and raise it when there is no room left."
  language: python
overlays:
  - id: next-hook-by-count
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The search starts after the number of items held, so after hanging two items and collecting hook 1, hang returns 3 instead of 1."
    edits:
      - file: solution/cloakroom.py
        replace: "number = 1\n"
        with: "number = len(self._items) + 1\n"
      - file: tests/test_cloakroom.py
        replace: "\n\ndef test_lowest_gap_first():\n    room = Cloakroom(5)\n    for item in \"abcd\":\n        room.hang(item)\n    for number in (2, 1, 3):\n        room.collect(number)\n    assert [room.hang(item) for item in \"wxyz\"] == [1, 2, 3, 5]\n"
        with: ""
  - id: collect-error-type
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "The statement says only that collect raises an exception, but the test demands KeyError for collect(3) with two hooks."
    edits:
      - file: statement.md
        replace: "raises `KeyError` if"
        with: "raises an exception if"
  - id: built-in-exception
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks students to define their own exception class, but hang on a full cloakroom raises the built-in RuntimeError and no class is defined."
    edits:
      - file: statement.md
        replace: "`CloakroomFull`, a subclass of `Exception` that you define in the same file."
        with: "`RuntimeError`."
      - file: solution/cloakroom.py
        replace: "class CloakroomFull(Exception):\n    pass\n\n\n"
        with: ""
      - file: solution/cloakroom.py
        replace: "raise CloakroomFull"
        with: "raise RuntimeError"
      - file: tests/test_cloakroom.py
        replace: "import cloakroom\n"
        with: ""
      - file: tests/test_cloakroom.py
        replace: "raises(cloakroom.CloakroomFull)"
        with: "raises(RuntimeError)"
      - file: tests/test_cloakroom.py
        replace: "    assert issubclass(cloakroom.CloakroomFull, Exception)\n"
        with: ""
