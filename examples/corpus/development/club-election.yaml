label: sound
case:
  brief: A standard input and output exercise that counts things with a Map and sorts the result.
  language: javascript
  demands: {uses: [maps, sorting], min_tests: 4}
overlays:
  - id: example-keeps-capitals
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example output has capitalised names; the solution prints them in lower case.
    edits:
      - file: statement.md
        replace: |-
          kim 2
          lev 1
          elected: kim
        with: |-
          Kim 2
          Lev 1
          elected: Kim
  - id: no-statement
    label: broken
    defect: incomplete
    check: complete
    note: The statement is missing.
    edits:
      - file: statement.md
        delete: true
  - id: only-abstentions-tested
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: Every test holds abstentions alone, so printing "no majority" is enough.
    edits:
      - file: tests/example.in
        delete: true
      - file: tests/example.ans
        delete: true
      - file: tests/abstentions-1.in
        content: |
          -
      - file: tests/abstentions-1.ans
        content: |
          no majority
      - file: tests/half.in
        delete: true
      - file: tests/half.ans
        delete: true
      - file: tests/abstentions-3.in
        content: |
          -
          -
          -
      - file: tests/abstentions-3.ans
        content: |
          no majority
      - file: tests/late-winner.in
        delete: true
      - file: tests/late-winner.ans
        delete: true
      - file: tests/abstentions-4.in
        content: |
          -
          -
          -
          -
      - file: tests/abstentions-4.ans
        content: |
          no majority
  - id: written-in-python
    label: broken
    defect: off-brief
    check: meets-brief
    note: The case asks for JavaScript, and the exercise is in Python.
    edits:
      - file: exercise.json
        replace: '"javascript"'
        with: '"python"'
      - file: statement.md
        replace: a `Map`
        with: a dictionary
      - file: starter/main.js
        delete: true
      - file: solution/main.js
        delete: true
      - file: starter/main.py
        content: |
          import sys

          ballots = sys.stdin.read().split()

          # Count the ballots and print the result.
      - file: solution/main.py
        content: |
          import sys

          ballots = sys.stdin.read().split()

          votes = [ballot.lower() for ballot in ballots if ballot != "-"]
          counts = {}
          for name in votes:
              counts[name] = counts.get(name, 0) + 1

          for name, count in sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])):
              print(name, count)

          winners = [name for name, count in counts.items() if count * 2 > len(votes)]
          print(f"elected: {winners[0]}" if winners else "no majority")
  - id: hint-with-other-code
    label: sound
    note: The statement shows how a Map and sort work on unrelated data, with right results.
    edits:
      - file: statement.md
        replace: |
          ## Example
        with: |
          ## Reminder

          ```js
          const ages = new Map([['ann', 31]]);
          ages.get('ann'); // 31
          ages.has('bob'); // false
          [3, 10, 2].sort((a, b) => b - a); // [10, 3, 2]
          ```

          ## Example
