label: sound
case:
  brief: "A C program that reads from standard input and simulates a canal lock. The number of boats must not be given in advance: students should practise reading until end of file. It prints a short summary."
  language: c
overlays:
  - id: empty-rise-is-free
    label: broken
    defect: solution-breaks-statement
    check: promises-kept
    note: "The solution counts no water when the lock is filled with no boat inside, so 30 followed by D prints litres: 0 instead of 30."
    edits:
      - file: solution/main.c
        replace: "if (!high) {\n                turns++;\n                fillings++;\n            }"
        with: "if (!high)\n                turns++;"
      - file: tests/04.in
        content: "30\nU\nD\nU\nU\nD\n"
      - file: tests/04.ans
        content: "turns: 1\nlitres: 90\n"
  - id: other-characters-untested
    label: broken
    defect: untested-promise
    check: promises-tested
    note: "No test has a character other than U or D, such as x, which rule 5 says is skipped."
    edits:
      - file: tests/06.in
        content: "10\nU\nD\nU\n"
      - file: tests/06.ans
        content: "turns: 0\nlitres: 20\n"
  - id: count-given
    label: broken
    defect: off-brief
    check: on-topic
    note: "The brief wants reading until end of file with no count, but the first line, such as 100 3, gives the number of boats."
    edits:
      - file: statement.md
        replace: "from 1 to 1000. Each later line holds one character for one boat. Read until the end of the input."
        with: "from 1 to 1000, and then the number of lines that follow. Each of those lines holds one character for one boat."
      - file: statement.md
        replace: "100\nU"
        with: "100 3\nU"
      - file: solution/main.c
        replace: "int volume,"
        with: "int volume, count,"
      - file: solution/main.c
        replace: "scanf(\"%d\", &volume) != 1"
        with: "scanf(\"%d %d\", &volume, &count) != 2"
      - file: solution/main.c
        replace: "while (scanf(\" %c\", &boat) == 1)"
        with: "for (int i = 0; i < count && scanf(\" %c\", &boat) == 1; i++)"
      - file: tests/01.in
        content: "100 3\nU\nU\nD\n"
      - file: tests/02.in
        content: "50 0\n"
      - file: tests/03.in
        content: "7 4\nU\nD\nU\nD\n"
      - file: tests/04.in
        content: "30 5\nD\nD\nU\nD\nD\n"
      - file: tests/05.in
        content: "1000 4\nU\nU\nU\nU\n"
      - file: tests/06.in
        content: "10 6\nU\nx\nD\n?\nu\nU\n"
      - file: tests/07.in
        content: "1 1\nU\n"
