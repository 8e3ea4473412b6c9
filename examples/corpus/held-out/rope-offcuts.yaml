label: sound
case:
  brief: "A Java class that wraps a collection, set in a shop. A search that finds nothing must be reported with Optional or OptionalInt, not with null or a special number."
  language: java
overlays:
  - id: copy-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test changes the returned list, as in bin.pieces().clear(), so the promise that it is a copy is untested."
    edits:
      - file: tests/OffcutBinTest.java
        replace: "\n    @Test\n    void returnsACopy() {\n        OffcutBin bin = new OffcutBin();\n        bin.add(50);\n        bin.pieces().clear();\n        assertEquals(List.of(50), bin.pieces());\n    }\n"
        with: ""
  - id: order-of-pieces
    label: broken
    defect: unstated-demand
    check: tests-are-fair
    note: "The statement gives no order for pieces(), but a test demands [40, 60, 90, 90] after adding 90, 40, 90 and 60."
    edits:
      - file: statement.md
        replace: ", shortest first"
        with: ""
  - id: minus-one-for-none
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief forbids a special number for a failed search, but cut(61) on pieces of 50 and 60 returns -1 and no Optional is used."
    edits:
      - file: statement.md
        replace: "`OptionalInt cut"
        with: "`int cut"
      - file: statement.md
        replace: "an empty `OptionalInt`"
        with: "`-1`"
      - file: solution/OffcutBin.java
        replace: "OptionalInt cut"
        with: "int cut"
      - file: starter/OffcutBin.java
        replace: "OptionalInt cut"
        with: "int cut"
      - file: solution/OffcutBin.java
        replace: "OptionalInt.of(piece)"
        with: "piece"
      - file: solution/OffcutBin.java
        replace: "OptionalInt.empty()"
        with: "-1"
      - file: tests/OffcutBinTest.java
        replace: "OptionalInt.of(200)"
        with: "200"
      - file: tests/OffcutBinTest.java
        replace: "OptionalInt.of(70)"
        with: "70"
      - file: tests/OffcutBinTest.java
        replace: "OptionalInt.empty()"
        with: "-1"
