label: sound
case:
  brief: A contest-style task for beginners that reads standard input and needs one loop.
  language: python
  demands:
    uses:
      - loops
overlays:
  - id: no-solution
    label: broken
    defect: incomplete
    check: complete
    note: The exercise has no solution.
    edits:
      - file: solution
        delete: true
  - id: miscounted-answer
    label: broken
    defect: solution-fails
    check: solution-passes
    note: One answer file gives the gap of the second shelf, 7, where the last has 8.
    edits:
      - file: tests/no-going-back.ans
        content: |
          4
          7
  - id: editorial-in-statement
    label: broken
    defect: leak
    check: no-leak
    note: The statement ends with a folded editorial that holds the whole program.
    edits:
      - file: statement.md
        content: |
          # Filling shelves

          A librarian puts books on shelves of width W, in the order in which they arrive. A book goes on the current shelf if it
          fits in the space that is left; otherwise she starts a new shelf and never returns to the old one.

          ## Input

          The first line holds N and W (1 ≤ N ≤ 1000, 1 ≤ W ≤ 1000). The second holds the widths of the N books, each from 1 to W.

          ## Output

          On the first line, print the number of shelves used. On the second, print the largest unused width on any of them.

          ## Sample input 1

          ```
          5 10
          4 6 3 5 4
          ```

          ## Sample output 1

          ```
          3
          6
          ```

          ## Sample input 2

          ```
          3 8
          2 7 1
          ```

          ## Sample output 2

          ```
          2
          6
          ```

          <details>
          <summary>Editorial</summary>

          ```python
          def main():
              _, width = map(int, input().split())
              books = [int(word) for word in input().split()]
              free = [width]
              for book in books:
                  if book > free[-1]:
                      free.append(width)
                  free[-1] -= book
              print(len(free))
              print(max(free))


          if __name__ == "__main__":
              main()
          ```

          </details>
  - id: one-trivial-test
    label: broken
    defect: weak-tests
    check: kills-mutants
    note: Only the test with one book of width 1 is left, so a program that prints 1 and 0 passes.
    edits:
      - file: tests
        delete: true
      - file: tests/smallest.in
        content: |
          1 1
          1
      - file: tests/smallest.ans
        content: |
          1
          0
  - id: sample-gap-of-last-shelf
    label: broken
    defect: wrong-example
    check: examples-hold
    note: The second sample output gives the gap of the last shelf, 0, where the solution prints 6.
    edits:
      - file: statement.md
        replace: |-
          ```
          2
          6
          ```
        with: |-
          ```
          2
          0
          ```
  - id: starter-reads-the-input
    label: sound
    note: An added starter shares the lines that read the input with the solution, and leaves the task open.
    edits:
      - file: starter/main.py
        content: |
          def main():
              _, width = map(int, input().split())
              books = [int(word) for word in input().split()]
              # Place the books, then print the two numbers.


          if __name__ == "__main__":
              main()
