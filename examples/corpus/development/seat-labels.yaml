label: sound
case:
  brief: 'An exercise on static methods, strings and exceptions: convert between seat numbers and seat labels.'
  language: java
  demands: {uses: [exceptions], min_tests: 6}
overlays:
  - id: table-row-wrong
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The table labels seat 10 as 3C, but it is 3B.
    edits:
      - file: statement.md
        replace: '`"3B"` |'
        with: '`"3C"` |'
  - id: window-untested
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: No test calls isWindow, which the student must write.
    edits:
      - file: tests/SeatsTest.java
        replace: |2
              @Test
              void outerSeatsAreAtAWindow() {
                  assertTrue(Seats.isWindow(1));
                  assertTrue(Seats.isWindow(8));
              }

              @Test
              void innerSeatsAreNot() {
                  assertFalse(Seats.isWindow(2));
                  assertFalse(Seats.isWindow(7));
              }
          }
        with: |2
              @Test
              void readsWhatItWrites() {
                  assertEquals(27, Seats.number(Seats.label(27)));
              }
          }
  - id: reflects-on-private-helper
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test finds a private helper of the solution by name, through reflection.
    edits:
      - file: tests/SeatsTest.java
        replace: |2-
              @Test
              void innerSeatsAreNot
        with: |2-
              @Test
              void computesTheColumn() throws Exception {
                  var method = Seats.class.getDeclaredMethod("columnOf", int.class);
                  method.setAccessible(true);
                  assertEquals(2, method.invoke(null, 7));
              }

              @Test
              void innerSeatsAreNot
  - id: statement-renames-method
    label: broken
    defect: inconsistent
    check: consistent
    note: The statement asks for isWindowSeat, while the code and the tests have isWindow.
    edits:
      - file: statement.md
        content: |
          # Seat labels

          A coach has four seats in each row, lettered `A` to `D`. The booking system numbers the seats from 1, row by row, but
          tickets show labels such as `3B`. Implement three static methods of the class `Seats`.

          1. `String label(int number)` gives the label of a seat. It throws an `IllegalArgumentException` if the number is below 1.
          2. `int number(String label)` does the reverse. The label is always a row of 1 or more followed by one character. It throws an
             `IllegalArgumentException` if that character is not one of `A` to `D`.
          3. `boolean isWindowSeat(int number)` tells whether the seat, numbered 1 or more, is at a window. Seats `A` and `D` are.

          ## Examples

          | Call | Result |
          | --- | --- |
          | `Seats.label(1)` | `"1A"` |
          | `Seats.label(10)` | `"3B"` |
          | `Seats.number("12D")` | `48` |
          | `Seats.isWindowSeat(5)` | `true` |
          | `Seats.isWindowSeat(6)` | `false` |
  - id: starter-is-solution
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The starter is a copy of the solution.
    edits:
      - file: starter/Seats.java
        copy: solution/Seats.java
  - id: placeholder-statement
    label: broken
    defect: incomplete
    check: complete
    note: The statement is an unfilled template.
    edits:
      - file: statement.md
        content: |
          # Seat labels

          ## Description

          TODO

          ## Examples

          TBD
