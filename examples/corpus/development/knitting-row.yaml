label: sound
case:
  brief: "String parsing for CS1."
  language: python
overlays:
  - id: empty-is-skipped
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement says that an empty instruction is skipped, but the solution and a test raise ValueError for \"k2,,p2\"."
    edits:
      - file: statement.md
        replace: "Any other instruction, including an empty one between two commas, raises `ValueError`."
        with: "An empty instruction between two commas is skipped. Any other instruction raises `ValueError`."
  - id: capitals-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test has a capital letter, as in \"K2, P\", although the statement promises to accept them."
    edits:
      - file: tests/test_knitting.py
        replace: "\n\ndef test_capitals():\n    assert expand_row(\"K2, P\") == \"kkp\"\n"
        with: ""
  - id: message-names-stitch
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "A test demands that the message for \"k2, x3\" contains x3, which the statement never asks for."
    edits:
      - file: tests/test_knitting.py
        replace: "(ValueError):\n        expand_row(\"k2, x3\")"
        with: "(ValueError, match=\"x3\"):\n        expand_row(\"k2, x3\")"
