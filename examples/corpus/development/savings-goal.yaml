label: sound
case:
  brief: Write an exercise on while loops that reads from standard input and prints its answer. No recursion.
  language: python
  demands: {uses: [while], forbids: [recursion], min_tests: 5}
overlays:
  - id: sample-forgets-interest
    label: broken
    defect: wrong-example
    check: examples-hold
    note: 'The first sample output leaves out the interest: 0 is left over in place of 7.'
    edits:
      - file: statement.md
        replace: 'Left over: 7'
        with: 'Left over: 0'
  - id: for-instead-of-while
    label: broken
    defect: off-brief
    check: meets-brief
    note: The brief asks for while loops, but the exercise teaches and uses a for loop.
    edits:
      - file: statement.md
        replace: '`while` loop'
        with: '`for` loop'
      - file: solution/main.py
        replace: |2
              months = 0
              while balance < price:
                  balance += balance // 100
                  balance += deposit
                  months += 1
        with: |2
              for months in itertools.count(1):
                  balance += balance // 100
                  balance += deposit
                  if balance >= price:
                      break
      - file: solution/main.py
        replace: 'def main():'
        with: |-
          import itertools


          def main():
  - id: no-solution
    label: broken
    defect: incomplete
    check: complete
    note: The solution is missing.
    edits:
      - file: solution/main.py
        delete: true
  - id: loop-never-tested
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: In every test the starting balance is enough, so the loop never runs.
    edits:
      - file: tests/sample.in
        delete: true
      - file: tests/sample.ans
        delete: true
      - file: tests/enough-400.in
        content: |
          400 50 350
      - file: tests/enough-400.ans
        content: |
          Buy it now
      - file: tests/exact.in
        delete: true
      - file: tests/exact.ans
        delete: true
      - file: tests/enough-1000.in
        content: |
          1000 20 100
      - file: tests/enough-1000.ans
        content: |
          Buy it now
      - file: tests/rounding.in
        delete: true
      - file: tests/rounding.ans
        delete: true
      - file: tests/enough-103.in
        content: |
          103 1 102
      - file: tests/enough-103.ans
        content: |
          Buy it now
      - file: tests/large.in
        delete: true
      - file: tests/large.ans
        delete: true
      - file: tests/enough-60000.in
        content: |
          60000 1000 53000
      - file: tests/enough-60000.ans
        content: |
          Buy it now
