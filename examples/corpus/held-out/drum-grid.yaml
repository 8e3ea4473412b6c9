label: sound
case:
  brief: "Strings and loops in Java, with a musical theme and a static method."
  language: java
overlays:
  - id: accepts-capitals
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The solution lowers the grid first, so \"x.X\" gives [0, 200] with steps of 100 instead of throwing."
    edits:
      - file: solution/DrumGrid.java
        replace: "grid.toCharArray"
        with: "grid.toLowerCase().toCharArray"
      - file: tests/DrumGridTest.java
        replace: "\n    @Test\n    void capitals() {\n        assertThrows(IllegalArgumentException.class, () -> DrumGrid.hits(\"x.X\", 100));\n        assertThrows(IllegalArgumentException.class, () -> DrumGrid.hits(\"D\", 100));\n    }\n"
        with: ""
  - id: half-rounds-up
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement rounds half a step up, so \"ddx\" with steps of 75 would have a hit at 38, but the solution and the tests have 37."
    edits:
      - file: statement.md
        replace: "rounded down"
        with: "rounded up"
  - id: bar-lines-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test has a bar line, as in \"x.|x\", although rule 4 says that it takes no time."
    edits:
      - file: tests/DrumGridTest.java
        replace: "\n    @Test\n    void barLines() {\n        assertEquals(List.of(0, 100, 150), DrumGrid.hits(\"|x.||xx|\", 50));\n    }\n"
        with: ""
