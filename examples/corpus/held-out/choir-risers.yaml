label: sound
case:
  brief: "Sorting with a key and slicing lists, for beginners. One of the parameters must be optional, with a default value."
  language: python
overlays:
  - id: sorts-in-place
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The solution sorts the given list in place, so [(\"Ivo\", 180), (\"Mei\", 160)] is reordered by the call."
    edits:
      - file: solution/risers.py
        replace: "ordered = sorted(singers, key"
        with: "singers.sort(key"
      - file: solution/risers.py
        replace: "in ordered"
        with: "in singers"
      - file: tests/test_risers.py
        replace: "\n\ndef test_list_is_kept():\n    singers = [(\"Ivo\", 180), (\"Mei\", 160)]\n    arrange(singers, 2)\n    assert singers == [(\"Ivo\", 180), (\"Mei\", 160)]\n"
        with: ""
  - id: ties-by-name
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "A test demands Bea before Una when both are 170 tall, while the statement gives no rule for ties."
    edits:
      - file: statement.md
        replace: "Singers of equal height may be placed in any order among themselves."
        with: "Heights are whole centimetres."
      - file: solution/risers.py
        replace: "singer: singer[1]"
        with: "singer: (singer[1], singer[0])"
      - file: tests/test_risers.py
        replace: "sorted(rows[0])"
        with: "rows[0]"
  - id: no-default
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks for an optional parameter, but both parameters are required and arrange(singers) is not valid."
    edits:
      - file: statement.md
        replace: "width=4"
        with: "width"
      - file: statement.md
        replace: "If `width` is not given, it is 4."
        with: "Heights are whole centimetres."
      - file: solution/risers.py
        replace: "width=4"
        with: "width"
      - file: starter/risers.py
        replace: "width=4"
        with: "width"
      - file: tests/test_risers.py
        replace: "arrange(list(CHOIR)) =="
        with: "arrange(list(CHOIR), 4) =="
