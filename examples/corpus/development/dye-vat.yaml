label: sound
case:
  brief: "Encapsulation and exceptions: one small Java class whose methods guard its state."
  language: java
overlays:
  - id: guard-ignores-minimum
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The guard ignores the 30 ml minimum, so new DyeVat(29).dip(2) leaves the level at -1 instead of throwing."
    edits:
      - file: solution/DyeVat.java
        replace: "needed > level"
        with: "3 * grams > level"
      - file: tests/DyeVatTest.java
        replace: "\n    @Test\n    void tooLittleForSmallSkein() {\n        DyeVat vat = new DyeVat(29);\n        assertThrows(IllegalStateException.class, () -> vat.dip(2));\n        assertEquals(29, vat.level());\n    }\n"
        with: ""
  - id: failed-dip-empties
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement says that a failed dip empties the vat, but the solution and the tests keep the level at 100 after dip(34) on a vat of 100."
    edits:
      - file: statement.md
        replace: "and the level stays as it was"
        with: "and the level drops to 0"
  - id: top-up-zero
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "The statement asks only dip to reject zero or less, but a test demands that topUp(0) throws IllegalArgumentException."
    edits:
      - file: statement.md
        replace: "Both `dip` and `topUp` throw"
        with: "`dip` throws"
