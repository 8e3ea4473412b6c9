label: sound
case:
  brief: Write a first-semester exercise on if statements and integer arithmetic, with two small functions about a car park.
  language: python
  demands: {uses: [conditionals], forbids: [loops], min_tests: 6}
overlays:
  - id: doctest-forgets-cap
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The doctest for ten hours shows 2500, but the fee is capped at 1800.
    edits:
      - file: statement.md
        replace: |-
          parking_fee(600)
          1800
        with: |-
          parking_fee(600)
          2500
  - id: type-only-assertions
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: The tests check only that results are non-negative integers.
    edits:
      - file: tests/test_parking.py
        content: |
          import pytest

          from parking import parking_fee, started_hours


          @pytest.mark.parametrize("minutes", [1, 60, 61, 180])
          def test_started_hours(minutes):
              assert isinstance(started_hours(minutes), int)


          @pytest.mark.parametrize("minutes", [10, 130, 600])
          def test_parking_fee(minutes):
              fee = parking_fee(minutes)
              assert isinstance(fee, int)
              assert fee >= 0
  - id: solution-off-by-one
    label: broken
    defect: solution-fails
    check: solution-passes
    note: The solution charges for a stay of exactly 15 minutes.
    edits:
      - file: solution/parking.py
        replace: minutes <= 15
        with: minutes < 15
  - id: commented-out-solution
    label: broken
    defect: leak
    check: no-leak
    note: The starter holds both function bodies as comments.
    edits:
      - file: starter/parking.py
        content: |
          def started_hours(minutes):
              """Return the number of started hours."""
              # if minutes < 0:
              #     raise ValueError("minutes must not be negative")
              # return (minutes + 59) // 60
              pass


          def parking_fee(minutes, weekend=False):
              """Return the fee in cents."""
              # hours = started_hours(minutes)
              # if minutes <= 15:
              #     return 0
              # rate = 100 if weekend else 250
              # return min(hours * rate, 1800)
              pass
  - id: keyword-differs-in-starter
    label: broken
    defect: inconsistent
    check: consistent
    note: The starter calls the parameter is_weekend, while the statement and the tests pass weekend=True.
    edits:
      - file: starter/parking.py
        replace: weekend=False
        with: is_weekend=False
  - id: tests-search-source
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test requires the exact text of one expression in the source.
    edits:
      - file: tests/test_parking.py
        replace: |
          import pytest
        with: |
          import inspect

          import pytest
      - file: tests/test_parking.py
        replace: 'def test_fee_is_capped():'
        with: |-
          def test_cap_uses_min():
              assert "min(hours * rate, 1800)" in inspect.getsource(parking_fee)


          def test_fee_is_capped():
  - id: doctests-in-starter
    label: sound
    note: The starter repeats two right examples in a docstring and gives a hint in words.
    edits:
      - file: starter/parking.py
        replace: |2
              """Return the fee in cents."""
        with: |2
              """Return the fee in cents.

              Hint: call started_hours, and look up the built-in min().

              >>> parking_fee(10)
              0
              >>> parking_fee(130)
              750
              """
