label: sound
case:
  brief: An exercise in which students write a class that keeps objects in a list.
  language: java
  demands:
    uses:
      - classes
      - lists
overlays:
  - id: no-tests
    label: broken
    defect: incomplete
    check: complete
    note: The exercise has no tests.
    edits:
      - file: tests
        delete: true
  - id: solution-as-starter
    label: broken
    defect: starter-passes
    check: starter-fails
    note: The starter is a copy of the solution.
    edits:
      - file: starter/Spooler.java
        copy: solution/Spooler.java
  - id: static-spooler
    label: broken
    defect: flaky
    check: deterministic
    note: Two added tests share a static spooler, and the second needs the job that the first submits.
    edits:
      - file: tests/SpoolerTest.java
        replace: |2-
              @Test
              void sumsPages
        with: |2-
              private static final Spooler OFFICE = new Spooler();

              @Test
              void testStep1() {
                  OFFICE.submit(new Job("poster", 4));
                  assertThat(OFFICE.pendingPages()).isEqualTo(4);
              }

              @Test
              void testStep2() {
                  assertThat(OFFICE.print(4)).containsExactly("poster");
              }

              @Test
              void sumsPages
  - id: reflection-on-helper
    label: broken
    defect: brittle-tests
    check: accepts-rewrites
    note: A test invokes the private helper nextFits by reflection, so renaming it fails a right program.
    edits:
      - file: tests/SpoolerTest.java
        replace: |2-
              @Test
              void sumsPages
        with: |2-
              @Test
              void knowsWhetherTheNextJobFits() throws Exception {
                  var method = Spooler.class.getDeclaredMethod("nextFits", int.class);
                  method.setAccessible(true);
                  assertThat(method.invoke(busySpooler(), 2)).isEqualTo(true);
              }

              @Test
              void sumsPages
  - id: ticket-overtakes
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The output block lets the ticket overtake the report, which the solution does not.
    edits:
      - file: statement.md
        replace: |-
          [memo]
          10
        with: |-
          [memo, ticket]
          9
  - id: old-method-name
    label: broken
    defect: inconsistent
    check: consistent
    note: The requirements call the method enqueue, while everything else calls it submit.
    edits:
      - file: statement.md
        replace: void submit(
        with: void enqueue(
