# yaml-language-server: $schema=../../schemas/dataset.json
id: two-briefs
cases:
  - id: vowels
    brief: Write a first exercise on for loops, in which students count the vowels of a word.
    language: python
  - id: basket
    brief: Write an exercise on arrays of objects, in which students total a shopping basket.
    language: javascript
