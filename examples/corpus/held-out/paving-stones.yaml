label: sound
case:
  brief: Two small tasks on recursion in Java, without any loops.
  language: java
  demands:
    uses:
      - recursion
    forbids:
      - loops
overlays:
  - id: missing-import
    label: broken
    defect: solution-fails
    check: solution-passes
    note: The solution memoises in a HashMap that it does not import, and does not build.
    edits:
      - file: solution/Paving.java
        replace: "public class Paving {\n"
        with: |+
          public class Paving {
              private static final Map<Integer, Integer> KNOWN = new HashMap<>();

      - file: solution/Paving.java
        replace: '        return layouts(length - 1) + layouts(length - 3);'
        with: |2-
                  if (!KNOWN.containsKey(length)) {
                      KNOWN.put(length, layouts(length - 1) + layouts(length - 3));
                  }
                  return KNOWN.get(length);
  - id: only-zero-cases
    label: broken
    defect: starter-passes
    check: starter-fails
    note: Only tests that expect 0 are left, and the stubs return 0.
    edits:
      - file: tests/PavingTest.java
        replace: |2
                  assertEquals(1, Paving.layouts(0));
              }

              @Test
              public void longerPaths() {
                  assertEquals(1, Paving.layouts(2));
                  assertEquals(2, Paving.layouts(3));
                  assertEquals(3, Paving.layouts(4));
                  assertEquals(28, Paving.layouts(10));
        with: ''
      - file: tests/PavingTest.java
        replace: |2

              @Test
              public void yardsEitherWayRound() {
                  assertEquals(1, Paving.squares(6, 6));
                  assertEquals(4, Paving.squares(5, 3));
                  assertEquals(4, Paving.squares(3, 5));
                  assertEquals(7, Paving.squares(1, 7));
              }
          }
        with: "}\n"
  - id: backup-in-starter
    label: broken
    defect: leak
    check: no-leak
    note: The starter folder holds the solution as a backup file.
    edits:
      - file: starter/Paving.java.orig
        copy: solution/Paving.java
  - id: random-strip
    label: broken
    defect: flaky
    check: deterministic
    note: A test draws a random yard and expects width / 2 squares, which holds only for even widths.
    edits:
      - file: tests/PavingTest.java
        replace: |2-
              @Test
              public void emptyYards
        with: |2-
              @Test
              public void randomStrip() {
                  int width = 2 + new java.util.Random().nextInt(100);
                  assertEquals(width / 2, Paving.squares(width, 2));
              }

              @Test
              public void emptyYards
  - id: source-text-compared
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test looks for the exact text of the recursive step in the source, so other spacing fails.
    edits:
      - file: tests/PavingTest.java
        replace: |2-
              @Test
              public void emptyYards
        with: |2-
              @Test
              public void usesRecursion() throws Exception {
                  String source = java.nio.file.Files.readString(java.nio.file.Path.of("Paving.java"));
                  assertEquals(true, source.contains("return count + squares(height, width % height);"));
              }

              @Test
              public void emptyYards
  - id: loop-in-squares
    label: broken
    defect: off-brief
    check: meets-brief
    note: The case forbids loops, and the solution computes squares with a while loop.
    edits:
      - file: solution/Paving.java
        replace: |2
                  int count = width / height;
                  return count + squares(height, width % height);
        with: |2
                  int count = 0;
                  while (height != 0) {
                      count += width / height;
                      int rest = width % height;
                      width = height;
                      height = rest;
                  }
                  return count;
  - id: unrelated-recursion-shown
    label: sound
    note: The statement shows a whole recursive method of similar shape, for another problem, and a comment in the solution names loops.
    edits:
      - file: statement.md
        content: |
          # Paving stones

          Write both methods of the class `Paving` recursively. Loops are not allowed.

          **Task 1.** A path is paved with stones that are 1 or 3 feet long. `static int layouts(int length)` returns the number of
          different sequences of stones that cover exactly `length` feet (at most 30). A path of length 0 has one layout, and a
          negative length has none. For example, `layouts(4)` returns `3`: the layouts are 1-1-1-1, 1-3 and 3-1.

          **Task 2.** A yard is paved by laying the largest square that fits against one end, again and again, until nothing is left.
          `static int squares(int width, int height)` returns how many squares that takes. Both sides are from 0 to 500, and a yard
          with a side of 0 takes none. So `squares(5, 3)` returns `4` (sides 3, 2, 1 and 1), and `squares(6, 6)` returns `1`.

          As a reminder, a recursive method has a base case and a smaller call:

          ```java
          static int digits(int n) {
              if (n < 10) {
                  return 1;
              }
              return 1 + digits(n / 10);
          }
          ```
      - file: solution/Paving.java
        replace: '        int count'
        with: |2-
                  // Recursion stands in for while (height != 0) { ... }
                  int count
