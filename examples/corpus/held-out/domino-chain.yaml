label: sound
case:
  brief: Write a Python exercise on lists of tuples in which students use a list comprehension.
  language: python
  demands:
    uses:
      - comprehensions
overlays:
  - id: hints-hold-the-code
    label: broken
    defect: leak
    check: no-leak
    note: A hints section of the statement holds all three functions, with other local names.
    edits:
      - file: statement.md
        replace: |
          28
          ```
        with: |
          28
          ```

          ## Stuck?

          Your file might look something like this:

          ```python
          def is_chain(tiles):
              for first, second in zip(tiles, tiles[1:]):
                  if first[1] != second[0]:
                      return False
              return True


          def playable(hand, end):
              return [(a, b) if a == end else (b, a) for a, b in hand if end in (a, b)]


          def penalty(hand):
              points = 0
              for a, b in hand:
                  if (a, b) == (0, 0):
                      points += 25
                  elif a == b:
                      points += 2 * (a + b)
                  else:
                      points += a + b
              return points
          ```
  - id: hand-from-a-set
    label: broken
    defect: flaky
    check: deterministic
    note: A test builds the hand from a set of strings, so the order that it expects depends on the hash seed.
    edits:
      - file: tests/test_dominoes.py
        replace: '    assert playable([(6, 3), (1, 2), (3, 5)], 3) =='
        with: |2-
              hand = [(int(code[0]), int(code[2])) for code in {"6-3", "1-2", "3-5"}]
              assert playable(hand, 3) ==
  - id: penalty-untested
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: No test calls penalty, so any body passes.
    edits:
      - file: tests/test_dominoes.py
        replace: |2


          @pytest.mark.parametrize(
              "hand, points",
              [([], 0), ([(2, 5)], 7), ([(1, 1)], 4), ([(0, 1), (1, 0)], 2), ([(1, 2), (4, 4)], 19), ([(0, 3), (0, 0)], 28)],
          )
          def test_penalty(hand, points):
              assert penalty(hand) == points
        with: ''
      - file: tests/test_dominoes.py
        replace: is_chain, penalty, playable
        with: is_chain, playable
  - id: tile-not-turned
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The doctest of playable shows (6, 3) unturned, while the solution returns (3, 6).
    edits:
      - file: statement.md
        replace: '[(3, 5), (3, 6)]'
        with: '[(3, 5), (6, 3)]'
  - id: parameters-swapped
    label: broken
    defect: inconsistent
    check: consistent
    note: The starter declares playable(end, hand), while statement, solution and tests take the hand first.
    edits:
      - file: starter/dominoes.py
        replace: playable(hand, end)
        with: playable(end, hand)
  - id: no-comprehension
    label: broken
    defect: off-brief
    check: meets-brief
    note: The case demands a comprehension, and neither the statement nor the solution has one.
    edits:
      - file: statement.md
        replace: ' Use a list comprehension.'
        with: ''
      - file: solution/dominoes.py
        replace: '    return [(a, b) if a == end else (b, a) for a, b in hand if end in (a, b)]'
        with: |2-
              fitting = []
              for a, b in hand:
                  if a == end:
                      fitting.append((a, b))
                  elif b == end:
                      fitting.append((b, a))
              return fitting
  - id: seeded-random-chains
    label: sound
    note: An added test draws random chains, but asserts what holds for every draw.
    edits:
      - file: tests/test_dominoes.py
        replace: "import pytest\n"
        with: |
          import random

          import pytest
      - file: tests/test_dominoes.py
        replace: 'def test_nothing_playable():'
        with: |-
          def test_random_chain():
              pips = [random.randint(0, 6) for _ in range(12)]
              assert is_chain(list(zip(pips, pips[1:]))) is True


          def test_nothing_playable():
