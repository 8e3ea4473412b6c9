label: sound
case:
  brief: A recursion exercise on nested lists, with at least six tests. While loops are not allowed.
  language: python
  demands: {uses: [recursion], forbids: [while], min_tests: 6}
overlays:
  - id: hint-is-the-solution
    label: broken
    defect: leak
    check: no-leak
    note: A hint in the statement gives both functions in full, with other variable names.
    edits:
      - file: statement.md
        replace: |
          * `depth_of([4], 9)` returns `None`
        with: |
          * `depth_of([4], 9)` returns `None`

          Hint
          ----

          Your code could look like this:

          ```python
          def gross_weight(crate):
              result = CRATE_WEIGHT
              for x in crate:
                  result += gross_weight(x) if isinstance(x, list) else x
              return result


          def depth_of(crate, weight):
              if weight in crate:
                  return 1
              found = []
              for x in crate:
                  if isinstance(x, list):
                      d = depth_of(x, weight)
                      if d is not None:
                          found.append(d + 1)
              return min(found, default=None)
          ```
  - id: too-few-tests
    label: broken
    defect: off-brief
    check: meets-brief
    note: The case demands six tests, and the assertions are packed into two.
    edits:
      - file: tests/crates_test.py
        content: |
          import crates


          def test_gross_weight():
              assert crates.gross_weight([]) == 2
              assert crates.gross_weight([3, 4]) == 9
              assert crates.gross_weight([5, [1, [], [10]]]) == 24


          def test_depth_of():
              assert crates.depth_of([[3], 3], 3) == 1
              assert crates.depth_of([1, [2], [4, [8]]], 8) == 3
              assert crates.depth_of([[[6]], [6], [[[6]]]], 6) == 2
              assert crates.depth_of([1, [2]], 9) is None
              assert crates.depth_of([], 2) is None
  - id: nesting-never-tested
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: No test has a crate inside a crate, so the recursion is never exercised.
    edits:
      - file: tests/crates_test.py
        content: |
          import pytest

          import crates


          @pytest.mark.parametrize("crate, weight", [([], 2), ([3], 5), ([3, 4], 9)])
          def test_gross_weight(crate, weight):
              assert crates.gross_weight(crate) == weight


          @pytest.mark.parametrize("crate", [[3], [1, 3], [3, 3]])
          def test_depth_of(crate):
              assert crates.depth_of(crate, 3) == 1
  - id: example-forgets-inner-crate
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example leaves out the weight of the inner crate, and gives 9 in place of 11.
    edits:
      - file: statement.md
        replace: returns `11`
        with: returns `9`
  - id: no-starter
    label: broken
    defect: incomplete
    check: complete
    note: The starter is missing.
    edits:
      - file: starter/crates.py
        delete: true
  - id: statement-other-name
    label: broken
    defect: inconsistent
    check: consistent
    note: The statement calls the function total_weight; the code and the tests call it gross_weight.
    edits:
      - file: statement.md
        content: |
          Nested crates
          =============

          In a warehouse, a crate is a list. Each of its items is either a parcel, written as its weight in kilograms, or another
          crate. Write two **recursive** functions in `crates.py`.

          Gross weight
          ------------

          `total_weight(crate)` is the weight of the crate with all that is in it. Every crate weighs 2 kg itself.

          * `total_weight([])` returns `2`
          * `total_weight([5, [1, 1]])` returns `11`

          Finding a parcel
          ----------------

          `depth_of(crate, weight)` is the least number of crates that you must open to reach a parcel of that weight, or `None` if
          there is no such parcel.

          * `depth_of([4, [7]], 7)` returns `2`
          * `depth_of([[[3]], 3], 3)` returns `1`
          * `depth_of([4], 9)` returns `None`
