label: sound
case:
  brief: "Students have just met the re module and named tuples. Write a parsing exercise from field biology in which a short code is checked with a regular expression and returned as a named tuple. Bad codes must raise an exception. Keep it to one function."
  language: python
overlays:
  - id: prefix-match
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The solution matches only a prefix, so \"SK-04123\" is read as number 412 instead of raising ValueError."
    edits:
      - file: solution/rings.py
        replace: "re.fullmatch"
        with: "re.match"
      - file: tests/test_rings.py
        replace: "\n\ndef test_bad_ending():\n    for code in (\"SK-04123\", \"SK-0412/X\", \"SK-0412/\", \"SK-0412/LR\"):\n        with pytest.raises(ValueError):\n            parse_ring(code)\n"
        with: ""
  - id: zero-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test has the number 0000, as in \"SK-0000/L\", which must raise ValueError."
    edits:
      - file: tests/test_rings.py
        replace: "\n\ndef test_number_zero():\n    with pytest.raises(ValueError):\n        parse_ring(\"SK-0000/L\")\n"
        with: ""
  - id: plain-tuple
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks for a named tuple, but parse_ring(\"SK-0412/L\") returns a plain tuple and no named tuple appears."
    edits:
      - file: statement.md
        replace: "a `Ring`, the named tuple with the fields `site`, `number` and `leg` that the starter defines."
        with: "the tuple `(site, number, leg)`."
      - file: solution/rings.py
        replace: "from collections import namedtuple\n\nRing = namedtuple(\"Ring\", \"site number leg\")\n"
        with: ""
      - file: starter/rings.py
        replace: "from collections import namedtuple\n\nRing = namedtuple(\"Ring\", \"site number leg\")\n"
        with: ""
      - file: solution/rings.py
        replace: "return Ring("
        with: "return ("
      - file: tests/test_rings.py
        replace: "(ring.site, ring.number, ring.leg)"
        with: "ring"
