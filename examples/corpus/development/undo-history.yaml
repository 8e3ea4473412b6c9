label: sound
case:
  brief: An exercise on writing a generic class, tested with JUnit 4. Students must not use streams.
  language: java
  demands: {uses: [generics, classes], forbids: [streams], min_tests: 6}
overlays:
  - id: static-fixture
    label: broken
    defect: flaky
    check: deterministic
    note: The tests share one static history, and pass in the order of their names but fail in most others.
    edits:
      - file: tests/src/test/java/HistoryTest.java
        replace: |-
          import org.junit.Before;
          import org.junit.Test;

          public class
        with: |-
          import org.junit.Test;

          public class
      - file: tests/src/test/java/HistoryTest.java
        replace: "    private History<String> history;\n\n    @Before\n    public void makeHistory() {\n        history\
          \ = new History<>(2);\n    }\n\n    @Test\n    public void startsEmpty() {\n        assertEquals(0, history.size());\n\
          \        assertEquals(List.of(), history.newestFirst());\n    }\n\n    @Test(expected = IllegalArgumentException.class)\n\
          \    public void refusesCapacityZero() {\n        new History<String>(0);\n    }\n\n    @Test\n    public void\
          \ undoesTheNewestState() {\n        history.push(\"a\");\n        history.push(\"b\");\n        assertEquals(\"\
          b\", history.undo());\n        assertEquals(1, history.size());\n    }\n\n    @Test\n    public void forgetsTheOldestState()\
          \ {\n        history.push(\"a\");\n        history.push(\"b\");\n        history.push(\"c\");\n        assertEquals(List.of(\"\
          c\", \"b\"), history.newestFirst());\n    }\n\n    @Test(expected = NoSuchElementException.class)\n    public\
          \ void cannotUndoNothing() {\n        history.undo();\n    }\n\n    @Test\n    public void handsOutACopy() {\n\
          \        history.push(\"a\");\n        List<String> before = history.newestFirst();\n        history.push(\"b\"\
          );\n        assertEquals(List.of(\"a\"), before);\n    }\n\n"
        with: "    private static final History<String> history = new History<>(2);\n\n    @Test(expected = NoSuchElementException.class)\n\
          \    public void step1() {\n        history.undo();\n    }\n\n    @Test\n    public void step2() {\n        history.push(\"\
          a\");\n        history.push(\"b\");\n        assertEquals(2, history.size());\n    }\n\n    @Test\n    public\
          \ void step3() {\n        history.push(\"c\");\n        assertEquals(List.of(\"c\", \"b\"), history.newestFirst());\n\
          \    }\n\n    @Test\n    public void step4() {\n        assertEquals(\"c\", history.undo());\n        assertEquals(1,\
          \ history.size());\n    }\n\n    @Test(expected = IllegalArgumentException.class)\n    public void refusesCapacityZero()\
          \ {\n        new History<String>(0);\n    }\n\n"
  - id: uses-forbidden-stream
    label: broken
    defect: off-brief
    check: meets-brief
    note: The brief forbids streams, and the solution copies its list with one.
    edits:
      - file: solution/src/main/java/History.java
        replace: new ArrayList<>(states)
        with: states.stream().collect(Collectors.toList())
      - file: solution/src/main/java/History.java
        replace: |
          import java.util.ArrayList;
        with: ''
      - file: solution/src/main/java/History.java
        replace: |
          import java.util.NoSuchElementException;
        with: |
          import java.util.NoSuchElementException;
          import java.util.stream.Collectors;
  - id: tests-need-unlisted-method
    label: broken
    defect: inconsistent
    check: consistent
    note: A test calls the public method isFull, which neither the statement nor the starter gives.
    edits:
      - file: solution/src/main/java/History.java
        replace: private boolean isFull
        with: public boolean isFull
      - file: tests/src/test/java/HistoryTest.java
        replace: |2
                  assertEquals(List.of("c", "b"), history.newestFirst());
        with: |2
                  assertEquals(List.of("c", "b"), history.newestFirst());
                  assertEquals(true, history.isFull());
  - id: example-ignores-capacity
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The example shows a size of 3 for a history that holds two states.
    edits:
      - file: statement.md
        replace: // returns 2
        with: // returns 3
  - id: no-tests
    label: broken
    defect: incomplete
    check: complete
    note: The tests are missing.
    edits:
      - file: tests/src/test/java/HistoryTest.java
        delete: true
  - id: solution-in-statement
    label: broken
    defect: leak
    check: no-leak
    note: The statement ends with the reference solution.
    edits:
      - file: statement.md
        replace: |
          // returns "ab"
          ```
        with: |
          // returns "ab"
          ```

          ## Reference implementation

          ```java
          public class History<T> {
              private final LinkedList<T> states = new LinkedList<>();
              private final int capacity;

              public History(int capacity) {
                  if (capacity < 1) {
                      throw new IllegalArgumentException("capacity must be at least 1");
                  }
                  this.capacity = capacity;
              }

              public void push(T state) {
                  if (isFull()) {
                      states.removeLast();
                  }
                  states.addFirst(state);
              }

              public T undo() {
                  if (states.isEmpty()) {
                      throw new NoSuchElementException("nothing to undo");
                  }
                  return states.removeFirst();
              }

              public int size() {
                  return states.size();
              }

              public List<T> newestFirst() {
                  return new ArrayList<>(states);
              }

              private boolean isFull() {
                  return states.size() == capacity;
              }
          }
          ```
