# Written by a language model. The datasheet, docs/core-1.md, publishes the digest that freezes this content.
id: exgen:core-1
title: exgen core 1
version: "1"
license: MIT
cases:
  - id: hailstone
    title: Hailstone numbers
    language: python
    labels: { area: SDF, topic: control-flow, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [while], forbids: [recursion] }
    brief: "Week 3: something with the Collatz sequence, to practise while loops. No recursion."

  - id: prepaid-card
    title: Canteen card
    language: java
    labels: { area: FPL, topic: objects, level: intro, kind: class, rules: few, written_in: en }
    demands: { uses: [classes, exceptions] }
    brief: >-
      This is the first class that my students write on their own. Make it a prepaid canteen card with a private balance
      in cents, which they can top up and pay with. Paying more than the balance must throw an exception and leave the
      balance as it was.

  - id: reverse-words
    title: Reversing in place
    language: c
    labels: { area: SDF, topic: memory, level: intermediate, kind: function, rules: few, written_in: en }
    demands: { uses: [pointers, loops] }
    brief: >-
      Students reverse the order of the words in a string, in place, with pointers and loops and without a second buffer.
      Words are separated by exactly one space. They have seen strlen and nothing else from string.h.

  - id: order-pipeline
    title: Orders without loops
    language: javascript
    labels: { area: FPL, topic: functional, level: intermediate, kind: function, rules: few, written_in: en }
    demands: { uses: [streams], forbids: [loops] }
    brief: Three short functions over a web shop's orders, one each for map, filter and reduce. No loops allowed.

  - id: fraction
    title: Fractions
    language: cpp
    labels: { area: FPL, topic: objects, level: intermediate, kind: class, rules: few, written_in: en }
    demands: { uses: [classes, exceptions] }
    brief: >-
      Operator overloading lab. Students write a class Fraction that is always in lowest terms with a positive
      denominator, with +, *, == and <. A zero denominator throws std::invalid_argument. Keep the numbers small, as
      overflow is not the point.

  - id: lru-cache
    title: Least recently used
    language: typescript
    labels: { area: AL, topic: hashing, level: advanced, kind: class, rules: few, written_in: en }
    demands: { uses: [classes, generics, maps] }
    brief: >-
      An LRU cache as a generic class, built on Map. I want the tests to catch the usual mistake, where reading or
      overwriting a key does not make it the most recently used.

  - id: loan-table
    title: Paying off a loan
    language: python
    labels: { area: SDF, topic: numbers, level: intermediate, kind: stdin, rules: many, written_in: en }
    demands: { uses: [loops], min_tests: 8 }
    brief: |
      For my course for business students: a program that reads a loan from standard input and prints its repayment
      table, with a loop over the months. All arithmetic is in whole cents, never in floats.

      The input is one line of three integers: the principal in cents (at least 1), the yearly rate in basis points (0 or
      more), and the monthly payment in cents (at least 1).

      - A month's interest is the opening balance times the rate, divided by 120000, rounded half to even.
      - Every sixth month a service fee of 250 cents is added to the balance, after the interest.
      - The payment is made last. The final one is only as large as what is still owed.
      - Each month prints its number, the interest, the payment and the closing balance. Amounts are in euros with two
        decimals and a comma between thousands, right-aligned in columns 12 wide.
      - A last line gives the total of interest and fees.
      - If the loan is not repaid after 36 months, print only TOO LONG.

      The statement must show the whole output for the input `1873450 725 139900`. I need at least 8 pairs of input and
      expected output files. Among them: a tie that rounds down, a tie that rounds up, a loan that is repaid in exactly
      36 months, and one that would take 37.

  - id: notenspiegel
    title: Notenspiegel
    language: java
    labels: { area: SDF, topic: collections, level: intro, kind: function, rules: few, written_in: de }
    demands: { uses: [lists, for], forbids: [streams] }
    brief: >-
      Für das erste Semester brauche ich eine Aufgabe zu Arrays und for-Schleifen. Aus den Punktzahlen einer Klausur
      (0 bis 100) sollen die Studierenden den Notenspiegel berechnen, also wie oft jede Note von 1 bis 5 vorkommt. Die
      Notengrenzen dürfen Sie festlegen. Bitte keine Streams, und die Aufgabenstellung auf Deutsch.

  - id: rainfall
    title: Rainfall
    language: c
    labels: { area: SDF, topic: control-flow, level: intro, kind: stdin, rules: few, written_in: en }
    demands: { uses: [loops, conditionals] }
    brief: >-
      The classic rainfall problem, with scanf, a loop and if: read daily readings until the sentinel 99999, ignore
      negative ones, and print the average. Don't forget the case with no valid reading.

  - id: cart-bugs
    title: Bugs in a shopping cart
    language: javascript
    labels: { area: SDF, topic: collections, level: intro, kind: debugging, rules: few, written_in: en }
    demands: { kind: debugging, uses: [loops] }
    brief: >-
      A first debugging exercise. The starter is one function that totals a shopping cart in a loop. It runs without
      errors but has two bugs: an off-by-one, and a price that arrives as a string and gets concatenated. The statement
      says what the function should do, and not where the bugs are.

  - id: maze-steps
    title: Shortest way out
    language: cpp
    labels: { area: AL, topic: graphs, level: advanced, kind: stdin, rules: few, written_in: en }
    demands: { uses: [loops], forbids: [recursion] }
    brief: >-
      Breadth-first search, contest style. The program reads a maze from standard input and prints the fewest steps from
      S to E, or -1. It should be a loop over a queue, without recursion.

  - id: league-table
    title: League table
    language: java
    labels: { area: AL, topic: sorting-searching, level: advanced, kind: stdin, rules: many, written_in: en }
    demands: { uses: [maps, sorting], min_tests: 8 }
    brief: |
      Capstone for the collections unit. The program reads football results from standard input, one on each line as in
      `Ayr 2:1 Bath`, and prints the league table. Students keep the teams in a Map and order them with the library's
      sort and a Comparator. Team names are one word of up to 10 ASCII letters.

      A win gives 3 points and a draw 1. A line such as `PENALTY Ayr 2` deducts points, and the total may become negative.
      Teams are ranked by points. Teams that are level on points are ranked by:

      1. the points that they won in the matches among all of those teams, without penalties;
      2. their goal difference in those matches;
      3. their goal difference in all matches;
      4. the goals that they scored away from home in all matches (the second team on a line is away).

      Rules 1 and 2 are applied once, and not again to a smaller group. Teams that are still level share a rank, as in
      1, 2, 2, 4, and are listed alphabetically. Each row has rank, name, played, won, drawn, lost, goal difference with
      its sign, and points, in aligned columns.

      The sample in the statement must be a full double round robin of five teams (20 matches) in which three teams are
      level on points. At least 8 input/output tests, so that each of the four rules decides a place somewhere, against
      what the rules after it would say.

  - id: word-counts
    title: Counting words
    language: python
    labels: { area: SDF, topic: collections, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [maps] }
    brief: Dictionaries, for absolute beginners. Count how often each word occurs in a song's lyrics.

  - id: liste-chainee
    title: Liste chaînée triée
    language: c
    labels: { area: AL, topic: linear-structures, level: intermediate, kind: function, rules: few, written_in: fr }
    demands: { uses: [structs, pointers] }
    brief: >-
      TP de deuxième année sur les structures et les pointeurs : une liste simplement chaînée d'entiers, toujours triée.
      Les étudiants écrivent l'insertion, la suppression de la première occurrence d'une valeur et le calcul de la
      longueur. Fournissez le fichier d'en-tête et la fonction qui libère la liste. Les tests doivent couvrir la liste
      vide et la suppression en tête. Énoncé en français, s'il vous plaît.

  - id: crossing
    title: Pedestrian crossing
    language: typescript
    labels: { area: FPL, topic: types, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [enums, switch] }
    brief: "An enum and a switch statement: given the state of a pedestrian crossing's lights and an event, return the next state."

  - id: open-addressing
    title: Open addressing
    language: cpp
    labels: { area: AL, topic: hashing, level: advanced, kind: class, rules: many, written_in: en }
    demands: { uses: [classes, loops], min_tests: 10 }
    brief: |
      Students implement a class StringSet with open addressing, on a std::vector and with no other container. In the
      exam they trace such tables on paper, so the layout must be exactly this one:

      - The hash of a key starts at 7. For each character it becomes (hash * 31 + the character's code) mod 1009.
      - The table starts with 8 slots. A loop probes slot (hash + i * (i + 1) / 2) mod capacity, for i = 0, 1, 2 and so on.
      - erase leaves a tombstone. insert reuses the first tombstone on its path, but only once it knows that the key is
        absent. Inserting a key that is present changes nothing.
      - If, after an insert, keys and tombstones together fill more than 5/8 of the slots, the table is rebuilt: at twice
        the capacity if the keys alone fill more than half, and otherwise at the same capacity. Keys are inserted again in
        the order of their old slots.
      - dump() returns the slots with spaces between them, "-" for an empty one and "#" for a tombstone.

      Keys are lower-case words. The statement must show code that inserts mercury, venus, earth, mars and jupiter, erases
      venus, and inserts saturn, uranus, neptune and pluto, with the value of dump() after jupiter and at the end. Write at
      least 10 test cases that compare dump() with literal strings, with both kinds of rebuild among them.

      One test is a long run: it inserts the 104 two-letter keys from aa to dz in alphabetical order, erasing each key
      that ends in a vowel right after the next one is inserted, and compares the whole dump().

  - id: ticket-subclasses
    title: From type codes to subclasses
    language: java
    labels: { area: FPL, topic: objects, level: intermediate, kind: refactoring, rules: few, written_in: en }
    demands: { kind: refactoring, uses: [abstract-classes, inheritance], forbids: [switch] }
    brief: >-
      Refactoring: replace conditional with polymorphism. The starter is a working Ticket class for a museum, with a type
      code (adult, child, group) and the same switch in both price() and label(). Students turn it into an abstract class
      with one subclass for each type, so that no switch statement is left. Tickets are made by three static factory
      methods, whose signatures stay. Behaviour must not change, so the tests may pass before and after.

  - id: folder-sizes
    title: Folders within folders
    language: python
    labels: { area: SDF, topic: recursion, level: intermediate, kind: function, rules: few, written_in: en }
    demands: { uses: [recursion] }
    brief: >-
      Recursion, but please not factorial or Fibonacci again. I was thinking of folders that contain files and other
      folders, given as nested dictionaries: find the total size, and the path of the largest file.

  - id: closures
    title: Closures
    language: javascript
    labels: { area: FPL, topic: functional, level: intermediate, kind: function, rules: few, written_in: en }
    demands: { uses: [maps], forbids: [classes], min_tests: 6 }
    brief: >-
      closures!! they never get them. have them write once(fn) and memoize(fn), one-argument functions only, memoize keeps
      its cache in a Map. no classes. at least 6 tests, and check that a falsy result is remembered too

  - id: crc-frames
    title: Framing a message
    language: c
    labels: { area: SDF, topic: numbers, level: advanced, kind: function, rules: many, written_in: en }
    demands: { uses: [loops, pointers], min_tests: 10 }
    brief: |
      Bit manipulation for our embedded track. Students write three functions for a made-up serial protocol, so that they
      cannot look up the answers. Buffers are passed as a pointer and a length.

      `uint8_t crc8(const uint8_t *data, size_t n)` is a CRC with the polynomial 0x4D, the initial value 0xA7, the most
      significant bit first, no reflection, and a final XOR with 0x3C. They compute it in a loop, bit by bit, with no table.

      `frame_encode` writes 0x7E, the length of the payload (0 to 32), the payload, the CRC of length and payload, and
      0x7E. Between the two flags, each 0x7E or 0x7D is sent as 0x7D followed by the byte XOR 0x20. That goes for the CRC
      too. It returns the size of the frame, or -1 if the payload is too long or the output does not fit.

      `frame_decode` undoes this, with a different negative code for a missing flag, a bad escape, a wrong length and a
      wrong CRC. Say which code wins when several apply.

      The statement must give the CRC of the bytes of "exercise" and the whole frame for the payload 01 7E 7D FF 10. There
      must be at least 10 tests, and one of them must have a frame whose CRC itself needs escaping. Expected bytes are
      literals, since I don't want a second CRC in the tests.

      Short inputs hide mistakes with the loop counter, so one test checks the CRC of 300 bytes, where byte i is (i * i
      + 7) mod 256, counted from 0.

  - id: rising-days
    title: Rising temperatures
    language: cpp
    labels: { area: SDF, topic: collections, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [lists, for] }
    brief: "std::vector and for loops: find the longest run of days on which the temperature kept rising."

  - id: inventario
    title: Inventario de una tienda
    language: python
    labels: { area: SDF, topic: errors, level: intro, kind: function, rules: few, written_in: es }
    demands: { uses: [maps, exceptions] }
    brief: >-
      Necesito un ejercicio de diccionarios y excepciones para primer curso. El inventario de una tienda es un diccionario
      de producto a unidades, y el alumnado escribe funciones para reponer y para vender. Vender un producto que no existe,
      o más unidades de las que hay, debe lanzar una excepción con raise y no modificar el inventario. El enunciado, en
      español.

  - id: ring-queue
    title: Circular queue
    language: java
    labels: { area: AL, topic: linear-structures, level: intermediate, kind: class, rules: few, written_in: en }
    demands: { uses: [classes, generics, exceptions] }
    brief: >-
      A generic class for a bounded queue on a circular array, without java.util collections. Adding to a full queue or
      removing from an empty one throws an exception. Make sure that the tests wrap around more than once.

  - id: version-ranges
    title: Version ranges
    language: typescript
    labels: { area: SDF, topic: strings, level: advanced, kind: function, rules: many, written_in: en }
    demands: { uses: [exceptions], forbids: [regex], min_tests: 20 }
    brief: |
      Students write the core of a package manager: compare(a, b), satisfies(version, range) and best(versions, range).
      They parse by hand. No regular expressions anywhere in the solution, not even in split or replace.

      A version is MAJOR.MINOR.PATCH with an optional pre-release after the first hyphen, such as 1.4.0-rc.2. A
      pre-release is older than its release. Its dot-separated parts consist of ASCII letters and digits, and are compared
      from the left: numbers as numbers, other parts by character code, a number before any other part, and a shorter list
      before a longer one that starts with it. A number with a leading zero, an empty part or a missing part makes the
      version invalid, and all three functions then throw a SyntaxError.

      A range is alternatives with || between them. An alternative is conditions with spaces between them, all of which
      must hold. A condition is a whole version after =, <, <=, >, >=, ~ or ^. With ~, it is at least that version and
      has the same major and minor. With ^, it is at least that version and agrees with it up to and including the first
      number that is not zero (in all three, for 0.0.0). A pre-release satisfies an alternative only if one of that
      alternative's conditions names a pre-release with the same three numbers. An invalid range throws too, even if an
      earlier alternative matches.

      best gives the newest version that satisfies the range, or null. Put ten example calls with their results into the
      statement. At least 20 tests: every rule above must have one that fails if a student overlooks it.

  - id: min-max
    title: Two results from one function
    language: c
    labels: { area: SDF, topic: memory, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [pointers] }
    brief: First exercise on pointers. A function hands back the minimum and the maximum of an array through output parameters.

  - id: search-bugs
    title: Three bugs in a binary search
    language: python
    labels: { area: AL, topic: sorting-searching, level: intermediate, kind: debugging, rules: many, written_in: en }
    demands: { kind: debugging, uses: [while], forbids: [recursion], min_tests: 12 }
    brief: |
      A debugging exercise on binary search. The starter is a complete module for a sorted list of departure times, with
      four functions: first_at_or_after, last_at_or_before, count_between (both ends included) and nearest (the earlier
      one on a tie). The first two each search with a while loop, and the other two call them. No bisect, no recursion.

      Plant exactly three bugs, in three different functions, each mended by changing one token. The solution differs from
      the starter in those three tokens and nothing else. No bug may cause an endless loop or an exception on any valid
      input. One shows only when times are repeated, one only on a tie, and one only when the wanted time lies beyond an
      end of the list.

      The statement specifies all four functions, and says that there are three bugs but not in which functions. It has
      one example call for each function, and the buggy starter must get all four of these right. Write at least 12 tests,
      such that a student who mends only two of the bugs, whichever two, still fails.

  - id: stream-refactor
    title: From loops to streams
    language: java
    labels: { area: FPL, topic: functional, level: intermediate, kind: refactoring, rules: few, written_in: en }
    demands: { kind: refactoring, uses: [streams], forbids: [loops] }
    brief: >-
      Give them three working methods that query a library's books with loops and temporary lists, and have them rewrite
      each with streams so that no loop remains. One should need groupingBy. The tests are their safety net, and are green
      from the start.

  - id: senha-forte
    title: Senha forte
    language: javascript
    labels: { area: SDF, topic: strings, level: intro, kind: function, rules: few, written_in: pt }
    demands: { uses: [loops], forbids: [regex] }
    brief: >-
      Quero um exercício sobre strings para iniciantes: uma função que recebe uma senha e devolve a lista das regras que ela
      não cumpre (tamanho mínimo, letra maiúscula, dígito, nenhum espaço). Os alunos devem percorrer os caracteres com um
      laço, sem expressões regulares. Escreva o enunciado em português.

  - id: template-stack
    title: A stack that knows its minimum
    language: cpp
    labels: { area: AL, topic: linear-structures, level: intermediate, kind: class, rules: few, written_in: en }
    demands: { uses: [generics, exceptions] }
    brief: >-
      A class template MinStack<T>, header only, with push, pop, top and min, all in constant time. An empty stack throws
      std::out_of_range. Test it with int and std::string, and with a minimum that was pushed twice.

  - id: scheduler
    title: A feedback scheduler
    language: c
    labels: { area: AL, topic: linear-structures, level: advanced, kind: stdin, rules: many, written_in: en }
    demands: { uses: [structs, loops], min_tests: 8 }
    brief: |
      Queues, as a bridge to the operating systems course. The program reads up to 10 jobs from standard input (name,
      arrival time, length), keeps each in a struct, and simulates a scheduler with three queues in a loop, tick by tick.

      - The queues have time slices of 2, 3 and 5 ticks. New jobs join the back of the top queue, in the order of input.
      - The front job of the highest queue that is not empty runs. A job that uses up its slice moves to the back of the
        next queue down, or of the bottom queue if it is already there.
      - A job that is interrupted by one in a higher queue stays at the front of its own, and keeps the rest of its slice.
      - At every time that is a multiple of 17, the jobs of the middle queue and then those of the bottom queue move to
        the back of the top queue, in order, and get a fresh slice.
      - At one instant, things happen in this order: a job finishes or moves down, then the boost, then the arrivals.

      It prints the timeline as intervals such as `0-2 A`, with neighbouring intervals of one job merged and `idle` for
      gaps. Then it prints each job's finishing time and waiting time, and the mean waiting time to two decimals.

      Use this sample in the statement, with its whole output: A 0 14, B 1 6, C 4 11, D 16 3, E 17 9, F 34 4. I need at
      least 8 input/output tests, and every rule must matter in one of them.

  - id: leap-dates
    title: Is that a date?
    language: python
    labels: { area: SDF, topic: control-flow, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [conditionals], forbids: [loops], min_tests: 10 }
    brief: >-
      My students are biologists in their second week, and know only variables, functions and if/elif/else. Have them
      check with if statements whether a day, month and year from a field notebook make a real date, leap years included.
      No loops and no imports. At least 10 tests, with 1900 and 2000 among them.

  - id: bst-set
    title: Binary search tree
    language: java
    labels: { area: AL, topic: trees, level: advanced, kind: class, rules: few, written_in: en }
    demands: { uses: [classes, recursion] }
    brief: >-
      A class for a binary search tree of ints, with insert, remove, height and a pre-order listing, written with
      recursion. A node with two children is replaced by its in-order successor. That is the case they get wrong, so test
      it well.

  - id: retry-async
    title: Trying again
    language: javascript
    labels: { area: FPL, topic: errors, level: advanced, kind: function, rules: few, written_in: en }
    demands: { uses: [async, exceptions] }
    brief: >-
      An exercise on async/await with try/catch. Students write a function that retries a failing asynchronous task, with
      a delay that doubles up to a cap, and rethrows the last error when the attempts are used up. The sleep function is
      passed in, so that the tests never really wait.

  - id: kuohao
    title: 括号匹配
    language: cpp
    labels: { area: AL, topic: linear-structures, level: intermediate, kind: stdin, rules: few, written_in: zh }
    demands: { uses: [loops], forbids: [recursion], min_tests: 8 }
    brief: >-
      请为数据结构课出一道关于栈的上机题：从标准输入读入一行字符，判断其中的圆括号、方括号和花括号是否匹配。匹配则输出
      OK，否则输出第一个出错的位置（从 1 开始）。题面要说明左括号没有闭合时输出哪个位置。要求用循环和栈实现，不得使用递归。至少提供
      8 组测试数据，题面用中文。

  - id: justify
    title: Justified text
    language: python
    labels: { area: SDF, topic: strings, level: advanced, kind: stdin, rules: many, written_in: en }
    demands: { uses: [loops], forbids: [regex], min_tests: 10 }
    brief: |
      A typesetting exercise with loops and string methods, without textwrap or regular expressions. The program reads a
      width (8 to 60) and then ASCII text from standard input, and prints the text justified.

      - Empty lines separate paragraphs. In the output there is exactly one empty line between two paragraphs.
      - The first line of every paragraph but the first is indented by three spaces, which count towards the width.
      - Lines are filled greedily. A word that does not fit may be broken after a hyphen that it already has: at the last
        one that fits.
      - A word that neither fits on a line of its own nor can be broken there is cut, so that with an added hyphen it
        fills that line.
      - Spare spaces are shared evenly among the gaps. What is left over goes to the leftmost gaps on the odd lines of a
        paragraph, and to the rightmost gaps on the even ones.
      - The last line of a paragraph, and a line with one word, are not stretched.

      The statement needs a sample at width 31 with two paragraphs and at least ten lines of output, in which every rule
      can be seen. Provide at least 10 pairs of input and output files. Every space counts.

  - id: int-vector
    title: A growing array
    language: c
    labels: { area: SDF, topic: memory, level: intermediate, kind: function, rules: few, written_in: en }
    demands: { uses: [structs, pointers] }
    brief: >-
      malloc and realloc: a struct for a growable array of ints, handled through a pointer, with push, insert at an index
      and remove at an index. The capacity starts at 4 and doubles. A bad index returns an error code.

  - id: expression-tree
    title: Expression trees
    language: typescript
    labels: { area: FPL, topic: interpreters, level: intermediate, kind: function, rules: few, written_in: en }
    demands: { uses: [recursion, switch], forbids: [classes] }
    brief: >-
      Discriminated unions. The starter gives the type of an arithmetic expression tree with numbers, variables, sums and
      products. Students write evaluate, and a simplify that removes additions of 0 and multiplications by 0 or 1, using
      recursion and a switch on the tag. No classes.

  - id: seat-map
    title: Seats in a cinema
    language: java
    labels: { area: SDF, topic: collections, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [lists, nested-loops] }
    brief: "2D arrays and nested loops: find the first row of a cinema with enough free seats next to each other for a group."

  - id: avl-trace
    title: AVL trees
    language: cpp
    labels: { area: AL, topic: trees, level: advanced, kind: class, rules: many, written_in: en }
    demands: { uses: [classes, pointers, recursion], min_tests: 12 }
    brief: |
      The big CS2 assignment: a class AvlTree of ints, whose nodes are held by std::unique_ptr, with recursive insert and
      erase. Both return whether they changed the tree.

      To make the shape unique: a node with two children is replaced by its in-order predecessor, and when the taller
      child of an unbalanced node is itself balanced, a single rotation is used. shape() returns the tree as text: a leaf
      is its key, an empty tree is a dot, and any other node is `(left key right)`. rotations() counts all rotations so
      far, a double one as two.

      The statement must show code that inserts 50, 20, 80, 10, 30, 25, 27, 90, 85, 5, 7, 60, 55, 26, 28, 95 and 3, and
      then erases 50, 85, 90 and 27, with the values of shape() and rotations() after the inserts and after each erase.

      Write at least 12 test cases with literal shapes. They must cover all four kinds of rotation on insert, all four on
      erase, and one erase that rebalances at two different nodes.

      A last test inserts i * i mod 509 for i from 1 to 200, and checks rotations() against a literal.

  - id: shiritori
    title: しりとり
    language: python
    labels: { area: SDF, topic: collections, level: intro, kind: function, rules: few, written_in: ja }
    demands: { uses: [sets, loops] }
    brief: >-
      1年生向けに、集合（set）とループを使う課題を作ってください。題材は「しりとり」です。ひらがなの単語のリストを受け取り、最初にルール違反をした単語の位置を返す関数を書かせます。違反は、前の単語の最後の文字で始まっていない、すでに出た単語である、「ん」で終わる、の三つです。小さい文字や長音は出てこないものとします。問題文は日本語でお願いします。

  - id: event-emitter
    title: Event emitter
    language: javascript
    labels: { area: FPL, topic: objects, level: intermediate, kind: class, rules: few, written_in: en }
    demands: { uses: [classes] }
    brief: >-
      Students build their own event emitter class with on, off, once and emit. Be precise about what happens when a
      listener is added or removed during an emit, and test that.

  - id: string-bugs
    title: Four bugs in a string library
    language: c
    labels: { area: SDF, topic: strings, level: intermediate, kind: debugging, rules: many, written_in: en }
    demands: { kind: debugging, uses: [pointers, loops], min_tests: 15 }
    brief: |
      Debugging lab. The starter is a finished library of five string functions, written with pointers and loops and
      without string.h or ctype.h: a bounded copy that always terminates its result and returns the length of the source,
      a trim of spaces and tabs in place, a comparison that ignores letter case, a count of the occurrences of a
      substring (overlapping ones too), and a parser of signed decimal ints that reports junk and overflow.

      Plant exactly four faults, one each in four of the functions. The fifth is correct but should look suspicious. Each
      fault is mended by changing one line, and the solution differs from the starter in just those four lines. The faults
      are errors of logic: the starter must compile without warnings, and never crash, overflow an int or touch memory
      out of bounds. No comment may hint at them.

      The statement gives the contract of each function, and says that four are faulty but not which. Write at least 15
      tests. The starter must fail exactly four of them, one for each fault. INT_MIN and INT_MAX must both parse, and the
      numbers just beyond them must not.

  - id: course-order
    title: Prerequisites
    language: python
    labels: { area: AL, topic: graphs, level: advanced, kind: function, rules: few, written_in: en }
    demands: { uses: [maps, exceptions] }
    brief: >-
      Topological sort on a dictionary of courses and their prerequisites, without graphlib. Raise an exception if there is
      a cycle. Several orders can be right, and the tests have to accept all of them: last year's autograder didn't, and I
      got forty emails.

  - id: vending-machine
    title: Vending machine
    language: java
    labels: { area: FPL, topic: objects, level: intermediate, kind: class, rules: many, written_in: en }
    demands: { uses: [classes, enums, exceptions], min_tests: 16 }
    brief: |
      An exercise on keeping an object's state consistent. Students write a class VendingMachine, with an enum Coin of 5,
      10, 20, 50, 100 and 200 cents. The machine is constructed with its products and its stock of coins.

      - insert(coin) adds to the credit. A coin that would take the credit over 400 cents is refused.
      - cancel() gives back the very coins that were inserted, the last one first.
      - buy(slot) returns the change, largest coin first. It is paid from the stock and from the coins just inserted, in
        as few coins as possible. Greedy is not enough: 60 cents from one 50 and three 20s must work. Among equally few
        coins, prefer more of the largest coin, then of the next, and so on.
      - Every third successful sale of the same slot is 15% cheaper, and that price is rounded up to a multiple of 5.
      - buy throws a different checked exception for an unknown slot, a sold-out slot, too little credit and impossible
        change, checked in that order. After any of them nothing has changed, the count of sales included.
      - coins() shows the stock without the current credit. Changing what it returns, or what was passed to the
        constructor, must not change the machine.

      The statement ends with a session of at least twelve calls and their results. At least 16 tests, and a student who
      overlooks any one sentence above must fail one of them.

  - id: receipt
    title: Printing a receipt
    language: cpp
    labels: { area: SDF, topic: strings, level: intro, kind: stdin, rules: few, written_in: en }
    demands: { uses: [while] }
    brief: >-
      Practice with cin, cout and iomanip. A while loop reads items (name, quantity, price in cents) until the input ends,
      and the program prints a receipt in neat columns, with a total.

  - id: lazy-readings
    title: Endless readings
    language: python
    labels: { area: FPL, topic: functional, level: intermediate, kind: function, rules: few, written_in: en }
    demands: { uses: [generators] }
    brief: >-
      Generators with yield: a moving average over sensor readings, and a filter that drops consecutive repeats. Both must
      work on an endless input.

  - id: tiny-forth
    title: A stack language
    language: javascript
    labels: { area: FPL, topic: interpreters, level: advanced, kind: function, rules: many, written_in: en }
    demands: { uses: [maps, exceptions], forbids: [regex], min_tests: 20 }
    brief: |
      For the programming languages unit, students write run(source), an interpreter of a small stack language that
      returns the final stack. It differs from Forth on purpose. They keep the definitions in a Map, and use neither eval
      nor regular expressions. Tokens are separated by spaces or newlines, and letter case does not matter.

      - Values are signed 16-bit integers, and literals and all arithmetic wrap around. The words are + - * / mod, < and =
        (which give -1 or 0), dup, drop, swap, over and rot.
      - / rounds towards minus infinity, and mod has the sign of the divisor. No result may be JavaScript's -0.
      - `if ... else ... then` pops its condition, and else is optional. `times ... end` pops a count and repeats its body,
        not at all for a count under 1. Inside it, i pushes the number of the innermost round, from 0. Both may nest.
      - `: name ... ;` defines a word, at the top level only. It may replace a built-in word, but not a number or a
        control word. A definition keeps the meanings that its words had when it was made.
      - Errors are thrown with fixed messages: stack underflow, division by zero, unknown word, and bad syntax. The last
        two are found before anything runs, even in code that would never run.

      The statement must give the results of these calls:
      run("1 25 times 3 * i + end"), run("12345 12 times 251 * 17 + dup 7 mod - end") and
      run(": f dup * ; : g f f ; : f 1 + ; 23 g f -9 /").
      At least 20 tests, with literal expected values.

      Among them is the long loop run("3 500 times dup dup * 7 / + i + end").

  - id: caesar
    title: Caesar cipher
    language: c
    labels: { area: SDF, topic: strings, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [loops] }
    brief: Caesar cipher with a loop over a char array. Keep the letter case, leave other characters alone, and allow negative shifts.

  - id: merge-sort
    title: A stable sort
    language: java
    labels: { area: AL, topic: sorting-searching, level: intermediate, kind: function, rules: few, written_in: en }
    demands: { uses: [recursion, generics] }
    brief: >-
      Recursive merge sort, as a generic method that takes a list and a Comparator. Library sorts are off limits. The tests
      should notice if it is not stable, or if it changes its input.

  - id: knapsack
    title: Packing a rucksack
    language: python
    labels: { area: AL, topic: strategies, level: advanced, kind: function, rules: few, written_in: en }
    demands: { uses: [loops], forbids: [recursion] }
    brief: >-
      Bottom-up dynamic programming, with loops and no recursion: 0/1 knapsack, told as packing for a hike. They return the
      best value and which items to take. Include a test that defeats the greedy choice, and one that is too large for
      trying every subset.

  - id: playlist-copy
    title: The rule of three
    language: cpp
    labels: { area: SDF, topic: memory, level: intermediate, kind: debugging, rules: few, written_in: en }
    demands: { kind: debugging, uses: [classes, pointers] }
    brief: >-
      Students get a class Playlist that owns an array through a raw pointer, with new[] and delete[]. Its copy constructor
      and its copy assignment are both written, and both wrong: the one loses the last song, and the other empties the
      playlist when it is assigned to itself. They find and mend the two faults, and may not switch to std::vector. The
      starter should give wrong results and not crash.

  - id: scrabble-lookup
    title: From a switch to a table
    language: typescript
    labels: { area: SDF, topic: collections, level: intro, kind: refactoring, rules: few, written_in: en }
    demands: { kind: refactoring, uses: [maps, loops], forbids: [switch] }
    brief: >-
      A small clean-up task. The starter scores a Scrabble word correctly, but with a switch of 26 cases inside its loop.
      Students keep the loop and replace the switch with a lookup in a Map or a Record. What the function returns must stay
      the same, also for lower-case letters and for characters that are not letters.

  - id: dice-game
    title: A seeded board game
    language: java
    labels: { area: SDF, topic: numbers, level: intro, kind: class, rules: many, written_in: en }
    demands: { uses: [classes, while], min_tests: 10 }
    brief: |
      End of the first term: a board game that can be replayed from a seed. Students write two classes, without
      java.util.Random.

      Die is constructed with a seed from 0 to 65535. roll() sets the state to (state * 75 + 74) mod 65537, and returns
      the new state mod 6, plus 1.

      Game is constructed with the number of players (2 to 4) and a seed. All start on square 0, and take turns from
      player 1 on, with one die between them. play() uses a while loop, and returns the number of the winner.

      - The goal is square 30, reached exactly. A player who overshoots walks the rest backwards.
      - Ladders lead from 3 to 11 and from 14 to 22, and snakes from 19 to 8 and from 27 to 16.
      - A player who, after any ladder or snake, stands on another player's square sends that player back to 0.
      - After a 6 the player rolls again. The third 6 in one turn is not moved, and ends the turn.

      rolls() tells how often the die was rolled, and position(player) where a player stands.

      Students want something to check against, so the statement must show, as code with its results, the first eight
      rolls for the seed 2024, and the winner, rolls() and all positions of the two-player games with the seeds 7 and 2024.
      At least 10 tests, with literal expected values. Each of the four rules must affect a tested game.

      To end with, they find out whether going first helps. The statement gives, and one test checks as a literal, how
      many of the two-player games with the seeds 0 to 499 player 1 wins.

  - id: heap
    title: Triage
    language: c
    labels: { area: AL, topic: trees, level: advanced, kind: function, rules: few, written_in: en }
    demands: { uses: [structs, pointers], forbids: [sorting] }
    brief: >-
      A binary heap in a fixed array, as the waiting list of an emergency room. Patients are structs, and the functions take
      a pointer to the heap. The most urgent patient comes out first, and among equals the one who came first. No qsort.

  - id: to-comprehensions
    title: From loops to comprehensions
    language: python
    labels: { area: FPL, topic: functional, level: intro, kind: refactoring, rules: few, written_in: en }
    demands: { kind: refactoring, uses: [comprehensions], forbids: [for, while] }
    brief: >-
      Hand out four small working functions about a class register that build a list, a set or a dict step by step.
      Students rewrite each as a comprehension with the same behaviour, so that no for or while statement is left.

  - id: queens
    title: Queens on a broken board
    language: cpp
    labels: { area: AL, topic: strategies, level: advanced, kind: function, rules: many, written_in: en }
    demands: { uses: [recursion], min_tests: 10 }
    brief: |
      Backtracking with recursion. The n-queens numbers are all over the web, so I want a variant. The board is a vector
      of n strings of n characters, with n from 1 to 8: '.' is free, 'x' is a hole, and 'Q' is a queen that is already
      placed. No queen may stand on a hole, but queens attack across holes.

      Students write three functions. count_solutions gives the number of ways to complete the board to n queens that do
      not attack each other, which is 0 if the given ones do. first_solution gives the columns, row by row, of the
      lexicographically smallest one, or an empty vector. count_placements gives how many queens the plain search puts down
      in all: it goes through the rows from the top, skips a row that has a given queen, tries every free square of the row
      that no queen on the board attacks, and does not stop at a solution. It is 0 if the given queens attack each other.

      The statement must give all three results for the 6 by 6 board whose only holes are the four corners, and for the
      7 by 7 board with holes all along the main diagonal and a queen in row 3, column 1, counted from 0. At least 10 test
      cases with literal expected values, at least three of them on boards of size 6 or more.

      One of the tests is on the 8 by 8 board whose only holes are its four corners, and checks all three results.

  - id: grade-bugs
    title: Shared state
    language: python
    labels: { area: FPL, topic: objects, level: intermediate, kind: debugging, rules: few, written_in: en }
    demands: { kind: debugging, uses: [classes] }
    brief: >-
      Every year they fall for aliasing. Write a buggy Gradebook class for them to mend, with exactly three faults: a
      mutable default argument, a class attribute that should belong to the instance, and a getter that hands out the
      internal list. Describe the symptoms as complaints from users, and don't name the causes.

  - id: digits
    title: Digits by recursion
    language: cpp
    labels: { area: SDF, topic: recursion, level: intro, kind: function, rules: few, written_in: en }
    demands: { uses: [recursion], forbids: [loops] }
    brief: "Gentle first recursion: the digit sum and the digital root of a number. No loops."

  - id: huffman
    title: Huffman codes
    language: java
    labels: { area: AL, topic: strategies, level: advanced, kind: function, rules: many, written_in: en }
    demands: { uses: [maps, recursion, exceptions], min_tests: 12 }
    brief: |
      Greedy algorithms: students write codes(text), which returns a Map from each character to its Huffman code,
      encode(text), which returns a string of 0s and 1s, and decode(bits, codes). Every right program must give the same
      bits, so fix the ties like this:

      - Always merge the two lightest trees. Among equal weights, take the tree of smaller height first, and among equal
        heights the one whose smallest character is smaller.
      - The tree is used only for the lengths of the codes, which students collect by recursion.
      - The codes are canonical. Sort the characters by length, and then by character. The first gets all zeros, and each
        next one is the previous code plus one, with zeros appended up to its length.
      - A text with one distinct character has the code "0". An empty text has no codes.
      - decode throws an IllegalArgumentException for a character other than 0 and 1, and for bits that are left over.

      As examples, the statement gives the table of codes and the whole result of encode for "she sells sea shells by the
      sea shore" and for "abracadabra alakazam". I want at least 12 tests with literal expected values, among them one that
      fails if the tie rule on heights is ignored and one that fails if the rule on characters is reversed.

  - id: spreadsheet
    title: A small spreadsheet
    language: javascript
    labels: { area: AL, topic: graphs, level: advanced, kind: class, rules: many, written_in: en }
    demands: { uses: [classes, recursion, maps], min_tests: 18 }
    brief: |
      Final project: a class Sheet with set(cell, text) and get(cell), for the cells A1 to Z99, kept in a Map. Formulas
      are parsed by recursive descent, never with eval or Function.

      - A text is an integer, a formula that starts with =, or else a label. An empty text clears the cell.
      - Formulas have integers, cells, parentheses, + - * /, unary minus, ^ and SUM(A1:B3), with spaces anywhere between
        tokens. ^ groups to the right and binds tighter than unary minus, so -2^2 is -4 and 2^-1 is 0.5.
      - An empty cell counts as 0, and get returns null for it. A label in arithmetic gives "#VALUE", but SUM skips labels.
        The corners of a range may come in any order.
      - Division by zero gives "#DIV0", and a formula that cannot be parsed "#SYNTAX". Errors spread, also through SUM. Of
        several, the leftmost wins, and within a range the first, row by row.
      - A cell that lies on a cycle of references, or depends on one, gives "#CYCLE", whatever other error it has. A
        formula that cannot be parsed has no references. Breaking the cycle restores the values.
      - get must stay fast on a chain of 60 cells, each of which uses the one before it twice.

      Decide whatever else is open, and say it in the statement, with a session of at least fifteen calls and their
      results. At least 18 tests. Each sentence above needs one that fails if it is ignored.
