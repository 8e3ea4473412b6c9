label: sound
case:
  brief: "A CS2 exercise that practises recursion on nested lists. It should have two functions, and the reference solution must be recursive in both. Use a setting other than file systems."
  language: python
overlays:
  - id: first-match-wins
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement picks the leftmost matching object, so lids_to_open([[4], 4], 4) would be 2, but the solution and the tests give 1."
    edits:
      - file: statement.md
        replace: "it returns the smallest number of lids."
        with: "it returns the number for the one that comes first when the crate is written out from left to right."
  - id: mutation-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test checks that a list such as [5, [3, [1]], 2] is unchanged after the calls, as rule 7 promises."
    edits:
      - file: tests/test_crates.py
        replace: "\n\ndef test_input_is_kept():\n    crate = [5, [3, [1]], 2]\n    gross_weight(crate)\n    lids_to_open(crate, 1)\n    assert crate == [5, [3, [1]], 2]\n"
        with: ""
  - id: search-by-levels
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief wants both functions recursive, but lids_to_open is a loop over levels and the statement no longer asks for recursion."
    edits:
      - file: statement.md
        replace: "two recursive functions"
        with: "two functions"
      - file: solution/crates.py
        replace: "    if weight in crate:\n        return 1\n    inner = [lids_to_open(item, weight) for item in crate if isinstance(item, list)]\n    found = [lids for lids in inner if lids is not None]\n    return 1 + min(found) if found else None\n"
        with: "    level, lids = crate, 1\n    while level:\n        if weight in level:\n            return lids\n        level = [part for item in level if isinstance(item, list) for part in item]\n        lids += 1\n    return None\n"
