label: sound
case:
  brief: "A first-semester exercise on looping over a list of tuples, with some input validation."
  language: python
overlays:
  - id: cooling-is-free
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The solution counts no time for cooling, so [(620, 300, 0), (520, 50, 5)] gives 125 instead of 245."
    edits:
      - file: solution/kiln.py
        replace: "abs(target - temperature)"
        with: "max(target - temperature, 0)"
      - file: tests/test_kiln.py
        replace: "\n\ndef test_cooling():\n    assert firing_minutes([(620, 300, 0), (520, 50, 5)]) == 245\n"
        with: ""
  - id: rounds-once
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement rounds only the total, so [(21, 600, 0), (22, 600, 0)] would give 1, but the solution and the tests give 2."
    edits:
      - file: statement.md
        replace: "The moving time of each segment is rounded up to a whole minute before it is added."
        with: "The exact moving times are added together, and their sum is rounded up to a whole minute."
  - id: heat-limit-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test has a target above 1300, such as [(1301, 60, 0)], which must raise ValueError."
    edits:
      - file: tests/test_kiln.py
        replace: "\n\ndef test_too_hot():\n    with pytest.raises(ValueError):\n        firing_minutes([(1301, 60, 0)])\n"
        with: ""
