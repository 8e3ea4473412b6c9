label: sound
case:
  brief: "An exercise on ES classes about loading a ferry. The class must keep its state in private # fields and expose at least one getter property. Invalid arguments should throw."
  language: javascript
overlays:
  - id: exact-fit-refused
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The solution refuses an exact fit, so new Deck(1, 10).board(10) returns -1 instead of 0."
    edits:
      - file: solution/deck.js
        replace: "metres > most"
        with: "metres >= most"
      - file: tests/deck.test.js
        replace: "\n  test(\"fills a lane exactly\", () => {\n    const deck = new Deck(1, 10);\n    deck.board(4);\n    expect(deck.board(6)).toBe(0);\n    expect(deck.room).toBe(0);\n  });\n"
        with: ""
  - id: highest-lane-wins
    label: broken
    defect: statement-contradicts-tests
    check: promises-kept
    note: "The statement gives ties to the highest lane, but the solution and the tests put the first vehicle of new Deck(3, 10) in lane 0."
    edits:
      - file: statement.md
        replace: "the lowest number wins"
        with: "the highest number wins"
  - id: no-getter
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief asks for at least one getter property, but room() is an ordinary method and the class has no getter."
    edits:
      - file: statement.md
        replace: "The getter `room`"
        with: "The method `room()`"
      - file: statement.md
        replace: "deck.room;"
        with: "deck.room();"
      - file: solution/deck.js
        replace: "get room"
        with: "room"
      - file: starter/deck.js
        replace: "get room"
        with: "room"
      - file: tests/deck.test.js
        replace: ".room).toBe(30)"
        with: ".room()).toBe(30)"
      - file: tests/deck.test.js
        replace: ".room).toBe(21)"
        with: ".room()).toBe(21)"
      - file: tests/deck.test.js
        replace: ".room).toBe(0)"
        with: ".room()).toBe(0)"
      - file: tests/deck.test.js
        replace: ".room).toBe(20)"
        with: ".room()).toBe(20)"
