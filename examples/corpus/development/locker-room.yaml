label: sound
case:
  brief: An exercise in which students write one class with state and raise exceptions. Test it with unittest.
  language: python
  demands: {uses: [classes, exceptions], min_tests: 6}
overlays:
  - id: tests-share-a-room
    label: broken
    defect: flaky
    check: deterministic
    note: The tests share one room that setUpClass makes, and pass only in the order in which they are written.
    edits:
      - file: tests/test_lockers.py
        replace: "    def setUp(self):\n        self.room = LockerRoom(2)\n\n    def test_new_room_is_free(self):\n    \
          \    self.assertEqual(self.room.free_count(), 2)\n\n    def test_lockers_are_given_in_order(self):\n        self.assertEqual(self.room.assign(\"\
          Ida\"), 1)\n        self.assertEqual(self.room.assign(\"Omar\"), 2)\n        self.assertEqual(self.room.free_count(),\
          \ 0)\n\n    def test_guest_keeps_the_locker(self):\n        self.room.assign(\"Ida\")\n        self.room.assign(\"\
          Omar\")\n        self.assertEqual(self.room.assign(\"Ida\"), 1)\n\n    def test_full_room(self):\n        self.room.assign(\"\
          Ida\")\n        self.room.assign(\"Omar\")\n        with self.assertRaises(RoomFullError):\n            self.room.assign(\"\
          Wen\")\n\n    def test_released_locker_is_used_again(self):\n        self.room.assign(\"Ida\")\n        self.room.assign(\"\
          Omar\")\n        self.room.release(\"Ida\")\n        self.assertEqual(self.room.free_count(), 1)\n        self.assertEqual(self.room.assign(\"\
          Wen\"), 1)\n\n"
        with: "    @classmethod\n    def setUpClass(cls):\n        cls.room = LockerRoom(2)\n\n    def test_1_new_room_is_free(self):\n\
          \        self.assertEqual(self.room.free_count(), 2)\n\n    def test_2_lockers_are_given_in_order(self):\n   \
          \     self.assertEqual(self.room.assign(\"Ida\"), 1)\n        self.assertEqual(self.room.assign(\"Omar\"), 2)\n\
          \n    def test_3_full_room(self):\n        self.assertEqual(self.room.assign(\"Ida\"), 1)\n        with self.assertRaises(RoomFullError):\n\
          \            self.room.assign(\"Wen\")\n\n    def test_4_released_locker_is_used_again(self):\n        self.room.release(\"\
          Ida\")\n        self.assertEqual(self.room.free_count(), 1)\n        self.assertEqual(self.room.assign(\"Wen\"\
          ), 1)\n\n"
      - file: tests/test_lockers.py
        replace: |2-
                  self.room.assign("Ida")
                  self.assertEqual(LockerRoom(5)
        with: |2-
                  LockerRoom(5).assign("Ida")
                  self.assertEqual(LockerRoom(5)
  - id: tests-private-method
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test calls a private helper method of the solution.
    edits:
      - file: tests/test_lockers.py
        replace: '    def test_unknown_guest'
        with: |2-
              def test_lowest_free(self):
                  self.room.assign("Ida")
                  self.assertEqual(self.room._lowest_free(), 2)

              def test_unknown_guest
  - id: exception-never-named
    label: broken
    defect: inconsistent
    check: consistent
    note: The tests import RoomFullError, which neither the statement nor the starter gives.
    edits:
      - file: statement.md
        replace: |-
          raise `RoomFullError`, which is
             already defined for you.
        with: raise an exception.
      - file: starter/lockers.py
        replace: "class RoomFullError(Exception):\n    \"\"\"No locker is free.\"\"\"\n\n\n"
        with: ''
  - id: session-ignores-reuse
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example gives Wen locker 3, although locker 1 has been freed.
    edits:
      - file: statement.md
        replace: '("Wen"))   # 1'
        with: '("Wen"))   # 3'
  - id: test-name-repeated
    label: broken
    defect: solution-fails
    check: solution-passes
    note: Two tests have one name, so the first never runs.
    edits:
      - file: tests/test_lockers.py
        replace: def test_guest_keeps_the_locker
        with: def test_full_room
  - id: starter-other-private-names
    label: sound
    note: The starter suggests a private attribute that the solution does not have; no test touches it.
    edits:
      - file: starter/lockers.py
        replace: |2-
              def __init__(self, size):
                  pass
        with: |2-
              def __init__(self, size):
                  # One possible representation. You may choose another.
                  self._slots = [None] * size
