label: sound
case:
  brief: An introductory exercise on classes that raise exceptions.
  language: python
  demands:
    uses:
      - classes
      - exceptions
    min_tests: 5
overlays:
  - id: template-statement
    label: broken
    defect: incomplete
    check: complete
    note: The statement is an unfilled template of headings and placeholders.
    edits:
      - file: statement.md
        content: |
          # The Water Tank

          ## Your task

          [Insert task description here]

          ## Example

          {{examples}}

          ## Hints

          TBD
  - id: quarter-rounded-down
    label: broken
    defect: solution-fails
    check: solution-passes
    note: The solution rounds the quarter down, so 2 of 10 litres is not low and a test fails.
    edits:
      - file: solution/tank.py
        replace: self.level * 4 < self._capacity
        with: self.level < self._capacity // 4
  - id: starter-filled-in
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The starter keeps its TODO comments but has a working body under each.
    edits:
      - file: starter/tank.py
        content: |
          class Tank:
              def __init__(self, capacity):
                  # TODO: remember the capacity and start empty
                  self.size, self.level = capacity, 0

              def fill(self, litres):
                  # TODO
                  if litres < 0:
                      raise ValueError
                  wanted = self.level + litres
                  self.level = min(wanted, self.size)
                  return wanted - self.level

              def draw(self, litres):
                  # TODO
                  if not 0 <= litres <= self.level:
                      raise ValueError
                  self.level = self.level - litres
                  return self.level

              def is_low(self):
                  # TODO
                  return self.level / self.size < 0.25
  - id: one-tank-for-a-trip
    label: broken
    defect: flaky
    check: deterministic
    note: Two added tests share a tank, and the second passes only after the first has filled it.
    edits:
      - file: tests/test_tank.py
        replace: if __name__
        with: |-
          class TripTest(unittest.TestCase):
              @classmethod
              def setUpClass(cls):
                  cls.tank = Tank(100)

              def test_1_fill_before_leaving(self):
                  self.assertEqual(self.tank.fill(70), 0)

              def test_2_shower(self):
                  self.assertEqual(self.tank.draw(25), 45)


          if __name__
  - id: private-helper-called
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test calls the private helper _check_amount, so renaming it fails a right program.
    edits:
      - file: tests/test_tank.py
        replace: '    def test_low_below'
        with: |2-
              def test_amount_is_validated(self):
                  with self.assertRaises(ValueError):
                      self.tank._check_amount(-5)

              def test_low_below
  - id: unstated-attribute
    label: broken
    defect: inconsistent
    check: consistent
    note: The tests read an attribute total_spilled that neither statement nor starter names.
    edits:
      - file: solution/tank.py
        replace: "        self.level = 0\n"
        with: |2
                  self.level = 0
                  self.total_spilled = 0
      - file: solution/tank.py
        replace: '        return spilled'
        with: |2-
                  self.total_spilled += spilled
                  return spilled
      - file: tests/test_tank.py
        replace: "fill(45), 15)\n"
        with: |
          fill(45), 15)
                  self.assertEqual(self.tank.total_spilled, 15)
