label: sound
case:
  brief: A short Java exercise that practises switch.
  language: java
  demands:
    uses:
      - switch
overlays:
  - id: bust-miscalculated
    label: broken
    defect: solution-fails
    check: solution-passes
    note: A test expects a score of 1 after a dart that the rules and the solution call bust.
    edits:
      - file: tests/test/darts/DartsTest.java
        replace: assertEquals(9, Darts.remaining(9, 'D', 4))
        with: assertEquals(1, Darts.remaining(9, 'D', 4))
  - id: bodies-commented-out
    label: broken
    defect: leak
    check: no-leak
    note: The starter holds the bodies of both methods as line comments.
    edits:
      - file: starter/src/darts/Darts.java
        replace: "        // TODO: score one dart\n"
        with: |2
                  // TODO: score one dart
                  // if (sector < 1 || sector > 20) {
                  //     throw new IllegalArgumentException("No such sector: " + sector);
                  // }
                  // return switch (ring) {
                  //     case 'S' -> sector;
                  //     case 'D' -> 2 * sector;
                  //     case 'T' -> 3 * sector;
                  //     default -> throw new IllegalArgumentException("No such ring: " + ring);
                  // };
      - file: starter/src/darts/Darts.java
        replace: '        return -2;'
        with: |2-
                  // int left = score - points(ring, sector);
                  // if (left < 0 || left == 1 || (left == 0 && ring != 'D')) {
                  //     return score;
                  // }
                  // return left;
                  return -2;
  - id: only-signs-asserted
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: The tests assert only that results of ordinary darts are not negative.
    edits:
      - file: tests/test/darts/DartsTest.java
        replace: |2
              @Test
              void ringsMultiply() {
                  assertEquals(1, Darts.points('S', 1));
                  assertEquals(40, Darts.points('D', 20));
                  assertEquals(57, Darts.points('T', 19));
              }

              @Test
              void badDartsAreRefused() {
                  assertThrows(IllegalArgumentException.class, () -> Darts.points('S', 0));
                  assertThrows(IllegalArgumentException.class, () -> Darts.points('S', 21));
                  assertThrows(IllegalArgumentException.class, () -> Darts.points('Q', 5));
              }

              @Test
              void pointsAreSubtracted() {
                  assertEquals(41, Darts.remaining(101, 'T', 20));
                  assertEquals(2, Darts.remaining(9, 'S', 7));
              }

              @Test
              void onlyADoubleFinishes() {
                  assertEquals(0, Darts.remaining(32, 'D', 16));
                  assertEquals(18, Darts.remaining(18, 'T', 6));
                  assertEquals(18, Darts.remaining(18, 'S', 18));
              }

              @Test
              void bustKeepsTheScore() {
                  assertEquals(9, Darts.remaining(9, 'D', 5));
                  assertEquals(9, Darts.remaining(9, 'D', 4));
              }
          }
        with: |2
              @Test
              void pointsAreValid() {
                  assertTrue(Darts.points('S', 5) >= 0);
                  assertTrue(Darts.points('T', 19) >= 0);
              }

              @Test
              void remainingIsValid() {
                  assertTrue(Darts.remaining(101, 'T', 20) >= 0);
              }
          }
  - id: treble-finishes
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The table lets a treble finish the game, where the solution keeps the score of 18.
    edits:
      - file: statement.md
        replace: 6)` | `18`
        with: 6)` | `0`
  - id: ring-is-a-string
    label: broken
    defect: inconsistent
    check: consistent
    note: The statement declares the ring of remaining as a String, while starter, solution and tests use a char.
    edits:
      - file: statement.md
        replace: remaining(int score, char ring
        with: remaining(int score, String ring
  - id: ifs-for-the-switch
    label: broken
    defect: off-brief
    check: meets-brief
    note: The case demands a switch, and the exercise is solved with ifs and never mentions one.
    edits:
      - file: statement.md
        replace: ' Use a `switch`.'
        with: ''
      - file: solution/src/darts/Darts.java
        replace: |2
                  return switch (ring) {
                      case 'S' -> sector;
                      case 'D' -> 2 * sector;
                      case 'T' -> 3 * sector;
                      default -> throw new IllegalArgumentException("No such ring: " + ring);
                  };
        with: |2
                  if (ring == 'S') {
                      return sector;
                  } else if (ring == 'D') {
                      return 2 * sector;
                  } else if (ring == 'T') {
                      return 3 * sector;
                  }
                  throw new IllegalArgumentException("No such ring: " + ring);
  - id: common-mistake-shown
    label: sound
    note: The statement shows a wrong result, and says that it is wrong.
    edits:
      - file: statement.md
        content: |
          # Darts

          Implement two static methods of `darts.Darts`.

          ### `int points(char ring, int sector)`

          The ring is `'S'` (single), `'D'` (double) or `'T'` (treble), and multiplies the sector by 1, 2 or 3. Use a `switch`.
          Throw an `IllegalArgumentException` for any other ring, or a sector outside 1 to 20.

          ### `int remaining(int score, char ring, int sector)`

          Returns the player's score after one dart, whose points are subtracted. The dart is *bust*, and the score stays as it was,
          if it would leave less than 0, exactly 1, or 0 without being a double.

          | Call | Result |
          | --- | --- |
          | `Darts.points('T', 19)` | `57` |
          | `Darts.points('S', 7)` | `7` |
          | `Darts.remaining(101, 'T', 20)` | `41` |
          | `Darts.remaining(32, 'D', 16)` | `0` |
          | `Darts.remaining(18, 'T', 6)` | `18` |

          A common mistake is to forget the rule about 1. If `Darts.remaining(21, 'S', 20)` returns `1`, your code is wrong: that
          dart is bust.
