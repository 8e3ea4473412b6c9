label: sound
case:
  brief: An intermediate exercise on generator functions that process a possibly endless stream of readings.
  language: python
  demands: {uses: [generators], min_tests: 6}
overlays:
  - id: tests-share-an-iterator
    label: broken
    defect: flaky
    check: deterministic
    note: Two tests read from one module-level iterator, and the second relies on what the first has consumed.
    edits:
      - file: tests/test_stream.py
        replace: |
          alarms, smooth
        with: |
          alarms, smooth

          SOURCE = iter([2, 4, 0, 5, 99])
      - file: tests/test_stream.py
        replace: |2-
              source = iter([2, 4, 99])
              assert next(smooth(source, 2)) == approx(3)
              assert list(source) == [99]
        with: '    assert next(smooth(SOURCE, 2)) == approx(3)'
      - file: tests/test_stream.py
        replace: |2-
              source = iter([0, 5, 99])
              assert next(alarms(source, 1)) == 1
              assert list(source) == [99]
        with: |2-
              assert next(alarms(SOURCE, 1)) == 1
              assert next(SOURCE) == 99
  - id: tests-need-local-name
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test looks into the running generator for a local variable named window.
    edits:
      - file: tests/test_stream.py
        replace: def test_one_alarm_for
        with: |-
          def test_smooth_keeps_few_readings():
              stream = smooth(range(100), 3)
              for _ in range(50):
                  next(stream)
              assert len(stream.gi_frame.f_locals["window"]) == 3


          def test_one_alarm_for
  - id: tests-check-only-shape
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The tests check only that generators of sensible values come back, which the empty ones of the starter are.
    edits:
      - file: tests/test_stream.py
        content: |
          import inspect

          import pytest

          from greenhouse.stream import alarms, smooth


          @pytest.mark.parametrize("readings", [[], [31], [20, 31, 33, 25, 35]])
          def test_smooth(readings):
              stream = smooth(readings, 2)
              assert inspect.isgenerator(stream)
              for mean in stream:
                  assert min(readings) <= mean <= max(readings)


          @pytest.mark.parametrize("readings", [[], [31], [20, 31, 33, 25, 35]])
          def test_alarms(readings):
              stream = alarms(readings, 30)
              assert inspect.isgenerator(stream)
              for position in stream:
                  assert readings[position] > 30
  - id: seeded-random-test
    label: sound
    note: A test draws its readings from a seeded random generator, and holds for any readings.
    edits:
      - file: tests/test_stream.py
        replace: from pytest import approx
        with: |-
          import random

          from pytest import approx
      - file: tests/test_stream.py
        replace: def test_smooth_is_lazy
        with: |-
          def test_smooth_long_stream():
              rng = random.Random(7)
              readings = [rng.randint(-10, 40) for _ in range(50)]
              assert list(smooth(readings, 2)) == approx([(a + b) / 2 for a, b in zip(readings, readings[1:])])


          def test_smooth_is_lazy
