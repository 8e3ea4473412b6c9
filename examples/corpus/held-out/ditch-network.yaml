label: sound
case:
  brief: "Recursion over a tree."
  language: python
overlays:
  - id: share-overwritten
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "A later share replaces an earlier one, so water([\"oats\", [\"rye\", \"oats\"]], 8) gives oats 2 instead of 6."
    edits:
      - file: solution/ditches.py
        replace: "        for name, received in water(branch, amount).items():\n            fields[name] = fields.get(name, 0) + received\n"
        with: "        fields.update(water(branch, amount))\n"
      - file: tests/test_ditches.py
        replace: "\n\ndef test_repeated_field():\n    assert water([\"oats\", [\"rye\", \"oats\"]], 8) == {\"oats\": 6, \"rye\": 2}\n"
        with: ""
  - id: leftovers-to-first
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement gives all leftovers to the first branch, so 11 litres over three fields would be 5, 3, 3, but the solution and the tests give 4, 4, 3."
    edits:
      - file: statement.md
        replace: "go one each to the first branches"
        with: "all go to the first branch"
  - id: leftover-rule-missing
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "The statement does not say which branches get the spare litres, but a test demands 4, 4, 3 for 11 litres over three fields."
    edits:
      - file: statement.md
        replace: "Litres left over from the division go one each to the first branches."
        with: "No water is lost, and the shares at a junction differ by at most one litre."
