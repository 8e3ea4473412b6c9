# yaml-language-server: $schema=../../schemas/dataset.json
id: first-briefs
cases:
  - id: sum
    title: Sum of a list
    brief: Write an exercise on for loops, in which students add up a list of numbers.
    language: javascript
    # What every good answer has. The checks see it, and systems do not. There is also "forbids".
    demands: { uses: [for] }
  - id: largest
    title: Largest number
    brief: Write an exercise on comparisons, in which students find the largest number of a list.
    language: javascript
    demands: { uses: [conditionals] }
  - id: evens
    title: Count the even numbers
    brief: Write an exercise on conditions, in which students count the even numbers of a list.
    language: javascript
    demands: { uses: [conditionals] }
